"""The Python API: training, the saved model, evaluation and parsing."""
