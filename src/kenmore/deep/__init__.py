"""The optional close reader: a fine-tuned encoder. Only its training and export need torch."""
