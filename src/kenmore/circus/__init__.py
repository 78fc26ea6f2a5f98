"""CIRCUS: left-to-right analysis of a sentence into phrases and clauses."""
