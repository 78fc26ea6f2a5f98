"""What people call the columns that matter."""

import re
from functools import lru_cache
from typing import Any

TITLE = {"title", "headline", "article title", "document title"}
BODY = {"text", "body", "abstract", "content", "full text", "fulltext", "abstract note"}
LABEL = {"label", "labels", "class", "relevant", "relevance", "include", "included", "decision"}
ID = ("id", "doc id", "docid", "document id", "record id", "uid", "uuid", "ref", "pmid", "key")

# These have other uses too, so the column's content must bear them out.
MAYBE_TITLE = {"subject", "heading"}
MAYBE_BODY = {"article", "story", "narrative", "description", "summary", "message", "sentence"}
MAYBE_BODY |= {"document", "report", "review", "comment", "body text", "article text"}
MAYBE_LABEL = {"category", "categories", "classes", "topic", "topics", "tag", "tags", "target"}

# An extractor's answers.
RESERVED = {"events"}


@lru_cache(maxsize=1024, typed=True)
def simplified(name: Any) -> str:
    """A column's name without its case, punctuation and stray spaces."""
    return " ".join(re.findall(r"[^\W_]+", str(name).casefold()))
