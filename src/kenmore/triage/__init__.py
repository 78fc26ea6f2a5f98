"""From documents to decisions: the vote, and the three classic methods."""
