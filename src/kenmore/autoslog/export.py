"""Learned patterns as the concept nodes of a domain file."""

import json
import re
import textwrap
import tomllib
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from kenmore.autoslog.patterns import Form
from kenmore.autoslog.wording import Recipe
from kenmore.circus.domains.domain import Domain

Table = dict[str, Any]

_ACTIVE, _PASSIVE = {"voice": "active"}, {"voice": "passive"}
_INFINITIVE, _LINKED = _ACTIVE | {"form": "infinitive"}, {"part": "noun", "governor": "be"}
# Each form's enabling conditions, and the buffer of its one slot.
_NODES: dict[int, tuple[Table, str]] = {
    Form.SUBJECT_OF_PASSIVE: (_PASSIVE, "subject"),
    Form.SUBJECT_OF_ACTIVE: (_ACTIVE, "subject"),
    Form.SUBJECT_OF_VERB_INFINITIVE: (_INFINITIVE, "subject"),
    Form.SUBJECT_OF_AUXILIARY_NOUN: (_LINKED | {"part": ["noun", "adjective"]}, "subject"),
    Form.OBJECT_OF_PASSIVE: (_PASSIVE, "object"),
    Form.OBJECT_OF_ACTIVE: (_ACTIVE | {"form": "plain"}, "object"),
    Form.OBJECT_OF_INFINITIVE: (_INFINITIVE, "object"),
    Form.OBJECT_OF_VERB_INFINITIVE: (_INFINITIVE, "object"),
    Form.OBJECT_OF_GERUND: (_ACTIVE | {"form": "gerund"}, "object"),
    Form.OBJECT_OF_NOUN_AUXILIARY: (_LINKED, "predicate"),
    Form.PREPOSITION_AFTER_NOUN: ({"part": "noun"}, ""),
    Form.PREPOSITION_AFTER_ACTIVE: (_ACTIVE, ""),
    Form.PREPOSITION_AFTER_PASSIVE: (_PASSIVE, ""),
}
_STATUS = re.compile(r" \((negated|uncertain)\)$")
_HEADING = """\
# Learned patterns, best first. Delete the nodes that you do not want, rename concepts and slots as
# you like, and pass this file to --domain. The comments quote training documents.
"""


def node_of(recipe: Recipe, wording: str, label: object, domain: Domain) -> Table:
    if domain.definitions.nodes:
        return {**_tables(domain.source)["node"][recipe.source], "triggers": [recipe.trigger]}
    conditions, buffer = _NODES[recipe.source]
    node: Table = {"name": _STATUS.sub("", wording), "concept": str(label)}
    node |= {"triggers": [recipe.trigger], **conditions}
    if buffer and recipe.partner:
        node["governor"] = recipe.partner
    slot = {"": "prepositional", "predicate": "object"}.get(buffer, buffer)
    return node | {"slots": {slot: buffer or f"pp:{recipe.partner}"}, "needs": slot}


def domain_file(domain: Domain, nodes: Iterable[tuple[Table, str]]) -> str:
    """The domain's own cases, classes and slots, then each node under its comment, once."""
    parts, seen, tables, nodes = [_HEADING], set(), _tables(domain.source), list(nodes)
    if domain.cases:
        parts.append(_lines({"cases": domain.cases}))
        if "concept" in domain.taught.tags:  # Its cases must stay valid when nodes are deleted.
            concepts = [*domain.definitions.concepts, *(node["concept"] for node, _ in nodes)]
            tables = tables | {"concepts": dict.fromkeys(concepts, "") | tables.get("concepts", {})}
    for name, table in tables.items():
        if isinstance(table, dict) and name != "template":  # That may name deleted nodes.
            parts.append(f"[{name}]\n{_lines(table)}")
    for node, comment in nodes:
        identity = _lines({key: node[key] for key in node if key != "name"})
        if identity not in seen:
            seen.add(identity)
            printable = "".join(c if c.isprintable() else " " for c in comment)
            parts.append(f"# {textwrap.shorten(printable, 200)}\n[[node]]\n{_lines(node)}")
    return "\n".join(parts)


@lru_cache(maxsize=1)
def _tables(source: str) -> Table:
    return tomllib.loads(source)


def _lines(table: Table) -> str:
    return "".join(f"{_pair(*pair)}\n" for pair in table.items())


def _pair(key: str, value: Any) -> str:
    """JSON's strings, lists and booleans are TOML's too."""
    name = key if re.fullmatch(r"[\w-]+", key, re.ASCII) else json.dumps(key, ensure_ascii=False)
    if isinstance(value, dict):
        return f"{name} = {{ {', '.join(_pair(*pair) for pair in value.items())} }}"
    return f"{name} = {json.dumps(value, ensure_ascii=False)}".replace("\x7f", r"\u007f")
