"""Kenmore's tasks: ambiguities that a case base settles, by handing answers to the parser."""
