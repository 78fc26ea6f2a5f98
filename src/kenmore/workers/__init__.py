"""The same work on many batches, in order: here, on this machine's cores, or on a cluster."""

from kenmore.workers.team import ALONE, Team

__all__ = ["ALONE", "Team"]
