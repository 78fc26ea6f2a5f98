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

# The workbench writes PICKED in this column, beside each label that it asked for.
HOW_CHOSEN, PICKED, ANSWERS_PICKED = "how chosen", "picked", "answers picked"

EVENTS = "events"
EVENT_TYPE = {"event type", "type of event", "incident type"}
MAYBE_EVENT_TYPE = {"type", "event", "kind"}

# A column with one of these words in its name is about the document, even if the text repeats it.
ABOUT_THE_DOCUMENT = set(
    "abstract annotator author authors byline categories category comment comments country date "
    "dateline desk doi evidence excerpt file filename headline id input journal keyword keywords "
    "language link mesh month note notes outlet pattern patterns precedent precedents publication "
    "published publisher query quote region review reviewer section sentence snippet source "
    "summary tag tags term terms title topic topics url year".split()
)

# The table that `extract` writes has these on either side of its roles.
BEFORE_ROLES = ("type", "status", "score")
AFTER_ROLES = ("sentence", "patterns", "precedent")
FOR_REVIEW = "for review"
SLOT = "template: "  # Before the name of each slot, which may be that of a role too.
_ROLE = "role: "


@lru_cache(maxsize=1024, typed=True)
def simplified(name: Any) -> str:
    """A column's name without its case, punctuation and stray spaces."""
    return " ".join(re.findall(r"[^\W_]+", str(name).casefold()))


def column_for(role: str) -> str:
    """A role's column in a table of events, marked if another column has its name."""
    taken = ("id", "text", *BEFORE_ROLES, *AFTER_ROLES, FOR_REVIEW)
    return _ROLE + role if role.casefold() in taken else role


def role_in(column: str) -> str:
    return column.removeprefix(_ROLE)
