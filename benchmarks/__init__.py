"""Kenmore beside its peers. Each module is a command that takes the data folder."""
