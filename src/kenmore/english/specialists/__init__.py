"""Dates, money, percentages, counts and places, in canonical form."""

from kenmore.english.specialists.datelines import dateline_date, read_date
from kenmore.english.specialists.values import Hint, value_of

__all__ = ["Hint", "dateline_date", "read_date", "value_of"]
