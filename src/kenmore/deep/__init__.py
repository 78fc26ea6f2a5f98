"""The optional close reader: a fine-tuned encoder. Only `tuning` and `export` need torch."""
