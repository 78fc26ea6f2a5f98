"""Which noun phrases of a document are mentions of one thing."""
