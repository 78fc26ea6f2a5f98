"""A command over any number of documents: streamed to a file, in parallel, and resumable."""
