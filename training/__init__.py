"""Builds the bundled English data from public corpora: `python -m training --help`."""
