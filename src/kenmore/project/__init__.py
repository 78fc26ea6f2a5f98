"""A teaching project: its store, its loop and its audits."""
