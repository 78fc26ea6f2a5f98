"""MayTag: a word's part of speech, semantic features and concepts, from cases (chapter 5)."""
