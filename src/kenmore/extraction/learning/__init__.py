"""Linear models over hashed features. They know nothing of language."""
