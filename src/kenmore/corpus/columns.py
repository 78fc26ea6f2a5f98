"""Which columns of a table hold the text, the labels, the ids and the answers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from kenmore.corpus import names, roles
from kenmore.corpus.answers import holds_events
from kenmore.corpus.document import Columns
from kenmore.corpus.labels import NO, YES, labels_in_row, meaning
from kenmore.corpus.names import simplified
from kenmore.corpus.values import is_blank, listed
from kenmore.errors import DataError, OptionError

_PROSE_WORDS = 3
_LABEL_WORDS = 5
NONE = ("none",)  # Given for the labels or the roles, it means that there are none.


class Layout(NamedTuple):
    """How a table is read. Answers are in `columns.roles`, or else perhaps in `events`."""

    columns: Columns
    event_type: str | None = None
    events: str | None = None
    passed_over: tuple[str, ...] = ()  # Columns that might have been answers, but seem not to be.
    how_chosen: str | None = None


@dataclass(frozen=True)
class Sample:
    """The first rows of a table."""

    table: str
    rows: Sequence[Mapping[str, Any]]

    @cached_property
    def header(self) -> list[str]:
        return list(dict.fromkeys(name for row in self.rows for name in row))

    @property
    def how_chosen(self) -> str | None:
        return next(iter(_called({names.HOW_CHOSEN}, self.header)), None)

    def choose(self, asked: Columns, labelled: bool, usual: Columns | None = None) -> Layout:
        """The columns asked for, or else the `usual` ones if they are here, or the evident ones."""
        usual, header = usual or Columns(()), self.header
        text = self._named(asked.text or _present(usual.text, header), "--text")
        id = None if asked.id is None else self._match(asked.id, "--id")
        labels, answers = [], []
        if labelled and asked.labels != NONE:
            labels = self._named(asked.labels or _present(usual.labels, header), "--label")
        if labelled and asked.roles != NONE:
            answers = self._named(asked.roles, "--role") or roles.as_written(header)

        taken = (*text, *labels, id, *answers, names.EVENTS, *roles.beside_written(header))
        free = [name for name in header if name not in (*taken, self.how_chosen)]
        id, fixed_text = id or self._find_id(free), bool(text)
        text = text or self._find_text([name for name in free if name != id])
        layout = Layout(Columns(tuple(text), tuple(labels), id, tuple(answers)))
        if not labelled:
            return layout
        free = [name for name in free if name not in (id, *text)]
        sought = not labels and asked.labels != NONE
        named = self._named_labels(free) if sought else []
        if asked.roles != NONE:
            rest = [name for name in free if name not in named]
            layout = self._with_answers(layout, rest, labels or named, usual.roles)
            layout = layout if fixed_text or labels or named else self._without_false_title(layout)
        if sought:
            found = named or self._guess_labels(layout, free, roles_given=bool(answers))
            layout = self._with_label(layout, found)
        return layout

    def _with_answers(
        self, layout: Layout, free: list[str], labels: list[str], usual: Sequence[str]
    ) -> Layout:
        columns = layout.columns
        if not columns.roles:
            for name in _called({names.EVENTS}, self.header):
                if any(map(holds_events, self._values(name))):
                    return layout._replace(events=name)
            labels = labels or [*filter(self._holds_yes_and_no, free)]
            quoting = roles.quoting(self.rows, columns.text, free)
            likely = [name for name in quoting if not roles.is_about(name)]
            likely = [name for name in likely if roles.follows_labels(self.rows, name, labels)]
            known = _called({simplified(role) for role in usual}, free)
            found = [name for name in free if name in known or name in likely]
            columns = replace(columns, roles=tuple(found))
            kind = roles.find_type(self.rows, columns, self.header)
            others = [n for n in free if n not in (*labels, kind) and self._values(n)]
            unused = (name for name in (others if found else quoting) if name not in found)
            layout = Layout(columns, passed_over=tuple(unused))
        return layout._replace(event_type=roles.find_type(self.rows, columns, self.header))

    def _without_false_title(self, layout: Layout) -> Layout:
        columns = layout.columns
        title, *body = columns.text
        if columns.roles and body and roles.is_no_title(self.rows, title, body[0]):
            columns = replace(columns, text=tuple(body), roles=(title, *columns.roles))
        return layout._replace(columns=columns)

    def _guess_labels(self, layout: Layout, free: list[str], roles_given: bool) -> list[str]:
        """Beside answers, labels are optional, so a doubtful guess is no guess."""
        filled = [name for name in free if self._values(name)]
        yes_and_no = [*filter(self._holds_yes_and_no, filled)]
        hinted = _called(names.MAYBE_LABEL, filled)
        found = [name for name in filled if name in hinted or name in yes_and_no]
        if not hinted and not roles_given:
            found = [*filter(self._holds_classes, filled)]
        answers = layout.columns.roles
        if not layout.events and not answers:
            return found
        if len(found) == 1 and not self._unique(found[0]):
            # One of two columns that quote the text may be labels too, but one of three is not.
            (name,) = found
            sparse = len(self._values(name)) < max(
                len(self._values(other)) for other in [name, *answers]
            )
            is_role = name in answers and (
                len(answers) > 2 or sparse or not self._holds_classes(name)
            )
            is_about = not hinted and roles.is_about(name) and len(answers) != 1
            if not is_role and not is_about:
                return found
        return yes_and_no if len(yes_and_no) == 1 else []

    def _with_label(self, layout: Layout, found: list[str]) -> Layout:
        columns = layout.columns
        if len(found) == 1:
            if [*columns.roles] == found:
                return Layout(replace(columns, labels=tuple(found), roles=()))
            unused = tuple(name for name in layout.passed_over if name not in found)
            return layout._replace(
                columns=replace(columns, labels=tuple(found)), passed_over=unused
            )
        if not found and (layout.events or columns.roles):
            return layout
        pass_label = f"Pass --label with one of {listed(self.header)}"
        if found:
            raise OptionError(
                f"{self.table}: the labels could be in {listed(found)}.", f"{pass_label}."
            )
        raise DataError(
            f"{self.table}: no column looks like labels. {pass_label}, or --role for answers."
        )

    def _named(self, wanted: Sequence[str], option: str) -> list[str]:
        return [self._match(name, option) for name in wanted]

    def _match(self, wanted: str, option: str) -> str:
        header = self.header
        if option == "--role" and names.column_for(wanted) in header:
            return names.column_for(wanted)
        alike = [wanted] if wanted in header else _called({simplified(wanted)}, header)
        if len(alike) != 1:
            raise OptionError(
                f'{self.table} has no column "{wanted}".', f"Give {option} one of {listed(header)}."
            )
        return alike[0]

    def _find_id(self, free: list[str]) -> str | None:
        known = (name for usual in names.ID for name in _called({usual}, free))
        others = (name for name in free if simplified(name).endswith(" id") and self._unique(name))
        return next(known, None) or next(others, None)

    def _find_text(self, free: list[str]) -> list[str]:
        words = {name: self._mean_words(name) for name in free}
        prose = sorted((n for n in free if words[n] >= _PROSE_WORDS), key=lambda n: -words[n])
        titles = (_called(names.TITLE, free) or _called(names.MAYBE_TITLE, prose))[:1]
        bodies = _called(names.BODY, free) or _called(names.MAYBE_BODY, prose)
        if bodies:
            return [*titles, max(_called({"text"}, bodies) or bodies, key=words.__getitem__)]

        # Beside a title, only a much longer column is its body, and not its authors or source.
        prose = [name for name in prose if all(words[name] > 2 * words[t] for t in titles)]
        rivals = [name for name in prose if 2 * words[name] > words[prose[0]]]
        if not titles and not rivals:
            raise OptionError(
                f"{self.table}: no column looks like text.",
                f"Pass --text with one of {listed(self.header)}.",
            )
        if len(rivals) > 1:
            raise OptionError(
                f"{self.table}: the text could be in {listed(rivals)}.",
                "Choose with --text, which can be repeated.",
            )
        if not titles:
            self._require_header(self.header, rivals[0])
        return titles + rivals

    def _require_header(self, header: list[str], text: str) -> None:
        reads_as_text = len(text.split()) > _LABEL_WORDS and not text.endswith(("?", ":"))
        if reads_as_text or any(name.isdecimal() or name in self._values(name) for name in header):
            raise OptionError(
                f"{self.table}: the first row ({listed(header)}) looks like a document.",
                "Add a row of column names above it or, if it is one, pass --text.",
            )

    def _named_labels(self, free: list[str]) -> list[str]:
        filled = [name for name in free if self._values(name)]
        found = _called(names.LABEL, filled)
        found += [
            name
            for name in filled
            if name not in found
            and {"label", "relevant"} & {*simplified(name).split()}
            and self._holds_classes(name)
        ]
        return found or _called(names.LABEL, free)[:1]

    def _values(self, name: str) -> list[Any]:
        return [value for row in self.rows if not is_blank(value := row.get(name))]

    def _unique(self, name: str) -> bool:
        return len(set(map(str, self._values(name)))) == len(self.rows)

    def _mean_words(self, name: str) -> float:
        texts = [value for value in self._values(name) if isinstance(value, str)]
        return sum(text.strip().count(" ") + 1 for text in texts) / max(len(texts), 1)

    def _meanings(self, name: str) -> list[str]:
        try:
            cells = [labels_in_row(row, [name], self.table) for row in self.rows]
        except DataError:
            return []
        return [meaning(label) for labels in cells for label in labels or ()]

    def _holds_yes_and_no(self, name: str) -> bool:
        return {YES, NO} <= (distinct := set(self._meanings(name))) and len(distinct) <= 3

    def _holds_classes(self, name: str) -> bool:
        if self._mean_words(name) > _LABEL_WORDS:
            return False
        labels = self._meanings(name)
        return 2 <= len(set(labels)) <= min(max(2, len(labels) // 2), 50)


def describe(layout: Layout) -> str:
    columns = layout.columns
    parts = [f"text from {listed(columns.text)}"]
    if columns.labels:
        parts.append(f"labels from {listed(columns.labels)}")
    if answers := columns.roles or [*filter(None, [layout.events])]:
        parts.append(f"answers from {listed(answers)}")
    if layout.event_type:
        parts.append(f'event types from "{layout.event_type}"')
    parts.append("rows numbered from 1" if columns.id is None else f'ids from "{columns.id}"')
    return ", ".join(parts)


def advise(layout: Layout) -> str | None:
    """What to tell someone whose columns of answers were guessed."""
    doubts = layout.passed_over
    if not layout.columns.roles and all(map(roles.is_about, doubts)):
        return None
    left = f" Not taken as answers: {listed(doubts)}." if doubts else ""
    return f"To choose the columns of answers, give --role for each, or --role none.{left}"


def _called(usual: set[str], header: Iterable[str]) -> list[str]:
    return [name for name in header if simplified(name) in usual]


def _present(wanted: Sequence[str], header: list[str]) -> list[str]:
    """The names, if the header has each of them once; otherwise none."""
    return [*wanted] if all(len(_called({simplified(n)}, header)) == 1 for n in wanted) else []
