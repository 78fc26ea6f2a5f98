"""Tokens, sentences, lemmas and word classes."""
