"""From answers to an extractor, and from documents to events."""
