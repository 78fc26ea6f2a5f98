"""AutoSlog: propose a pattern for every noun phrase, and rank the patterns by relevance."""
