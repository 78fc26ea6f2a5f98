"""Write cli.md and api.md from the help texts and the docstrings. `make docs` runs this.

Signatures and docstrings are read from the source, because their form at run time differs between
versions of Python and NumPy.
"""

import ast
import inspect
import re
import sys
from functools import cache, reduce
from pathlib import Path
from typing import Literal, get_args, get_origin, get_type_hints

from typer.main import get_command

import kenmore
from kenmore.cli import app

NOTICE = "<!-- Written by `make docs`. Change the source, not this page. -->"
WIDTH = 100

# Working parts that a public class happens to expose. A member that gives one is left out.
INTERNAL_TYPES = set(
    "Analysis Clerk Columns Comparison Domain Extractor Filter MayTag Reader Verdicts".split()
)
# Members that only Kenmore's own layers call.
INTERNAL_MEMBERS = set(
    "CaseBase.allowed CaseBase.ballots CaseBase.column CaseBase.rows Classes.labels "
    "Classes.targets Corpus.add Corpus.add_table Corpus.note Model.fingerprints Model.notes "
    "Model.report Resolver.answer Resolver.bases Resolver.guesses Resolver.learn Resolver.solve "
    "Task.matters Task.named Task.token_at Words.fail".split()
)
# Public attributes that only `__init__` declares.
ATTRIBUTES = {"Corpus": "notes paths", "Lessons": "answers", "Parse": "id text date"}
# The result types are listed by the layers that define them.
TOPICS = {
    "Results of models and taggers": ("model", "runs"),
    "Results of triage": ("triage", "autoslog"),
    "Results of extraction": ("extraction",),
    "Results of parsing": ("circus", "resolvers"),
    "Results of reading": ("corpus",),
    "Results of the case engine": ("cases",),
    "Results of projects and lessons": ("project",),
}


def commands(group=None, prefix="kenmore"):
    """Each command, by the words that run it."""
    found = {}
    for name, command in (group or get_command(app)).commands.items():
        name = f"{prefix} {name}"
        found |= commands(command, name) if hasattr(command, "commands") else {name: command}
    return found


def cli_page():
    every = commands()
    parts = [
        f"# Command line\n\n{NOTICE}",
        "`--help` after any command prints its part of this page, and `kenmore --version` the "
        "version.\nResults go to standard output and messages to standard error. The exit status "
        "is 1 for a\nproblem with a file or a value, and 2 for a command line that cannot be read.",
        _table(
            ["Command", "What it does"],
            [(f"[`{n}`](#{n.replace(' ', '-')})", _prose(c.help)) for n, c in every.items()],
        ),
    ]
    for name, command in every.items():
        parts += [f"## {name}", _prose(command.help), f"```text\n{_usage(name, command)}\n```"]
        if command.params:
            rows = [_parameter(command, parameter) for parameter in command.params]
            parts.append(_table(["Argument or option", "Default", "Meaning"], rows))
    return "\n\n".join(parts) + "\n"


def _usage(name, command):
    shown = [p for p in command.params if p.required or not _is_option(p)]
    words = [_spelling(p, p.opts[-1:]) if p.required else f"[{_spelling(p)}]" for p in shown]
    return " ".join([name, *words, *["[OPTIONS]"] * (len(shown) < len(command.params))])


def _parameter(command, parameter):
    meaning = [_prose(parameter.help)]
    hint = get_type_hints(command.callback)[parameter.name]
    if get_origin(hint) is Literal:
        meaning.append(f"One of {', '.join(f'`{choice}`' for choice in get_args(hint))}.")
    default = "" if parameter.default is None or parameter.default is False else parameter.default
    if parameter.envvar:
        default = f"${parameter.envvar}"
    default = "Required" if parameter.required else f"`{default}`" if default != "" else ""
    return f"`{_spelling(parameter)}`", default, " ".join(meaning)


def _spelling(parameter, flags=None):
    value = parameter.metavar or parameter.name.upper()
    if not _is_option(parameter):
        return value + "..." * (parameter.nargs == -1)
    return ", ".join(flags or parameter.opts) + ("" if parameter.is_flag else f" {value}")


def _is_option(parameter):
    return parameter.param_type_name == "option"


def api_page():
    public = [getattr(kenmore, name) for name in sorted(kenmore.__all__)]
    functions = [item for item in public if not inspect.isclass(item)]
    errors = [item for item in public if inspect.isclass(item) and issubclass(item, Exception)]
    classes = [item for item in public if item not in functions + errors]
    parts = _parts(kenmore.Project)
    results = _results([*functions, *classes, *parts.values()])
    names = [item.__name__ for item in functions + classes]
    sections = [
        f"# Python API\n\n{NOTICE}",
        "All that `import kenmore` offers, and then the types that its calls return, which you "
        "need not\nimport. [Python](python.md) has examples. `Array` is a NumPy array.",
        _wrapped([f"[`{name}`](#kenmore{name.lower()})" for name in names]),
        "## Functions",
        *(_function(function) for function in functions),
        "## Classes",
        *(_class(cls, f"kenmore.{cls.__name__}") for cls in classes),
        "## Errors",
        _table(["Error", "Is a", "Meaning"], [_error(error) for error in errors]),
        "## The parts of a project",
        *(_class(cls, f"Project.{name}") for name, cls in parts.items()),
    ]
    topic_of = {layer: topic for topic, layers in TOPICS.items() for layer in layers}
    for topic in TOPICS:
        own = [cls for cls in results if topic_of[cls.__module__.split(".")[1]] == topic]
        sections += [f"## {topic}", *(_class(cls, cls.__name__) for cls in own)]
    return "\n\n".join(sections) + "\n"


def _function(function):
    node = _node(function)
    parts = f"### kenmore.{node.name}", _code(node.name, node), ast.get_docstring(node)
    return "\n\n".join(filter(None, parts))


def _class(cls, title):
    node = _node(cls)
    parts = [f"### {title}"]
    if title.startswith("kenmore.") and (start := _initializer(node)):
        parts.append(_code(node.name, start))
    lines = inspect.getsource(cls).splitlines()
    members = [_member(member, lines) for member in _members(cls)]
    parts += [
        ast.get_docstring(node),
        _wrapped([*_attributes(cls), *(member for member, meaning in members if not meaning)]),
        "\n".join(f"- {member}. {meaning}" for member, meaning in members if meaning),
    ]
    return "\n\n".join(filter(None, parts))


def _member(node, lines):
    if isinstance(node, ast.AnnAssign):
        comment = lines[node.end_lineno - 1].partition("  # ")[2]
        return f"`{_name(node)}: {_annotation(node.annotation)}`", _prose(comment)
    if {"property", "cached_property"} & _decorators(node):
        signature = f"{node.name}: {_annotation(node.returns)}"
    else:
        signature = f"{node.name}({', '.join(_arguments(node))}){_returns(node)}"
    return f"`{signature}`", _prose(ast.get_docstring(node) or "")


def _attributes(cls):
    return [f"`{name}`" for name in ATTRIBUTES.get(cls.__name__, "").split()]


def _error(error):
    bases = ", ".join(f"`{base.__name__}`" for base in error.__bases__)
    return f"`kenmore.{error.__name__}`", bases, _prose(ast.get_docstring(_node(error)))


def _members(cls):
    """The public fields, properties and methods, in the order of the source."""
    exported = getattr(kenmore, cls.__name__, None) is cls
    return [
        node
        for node in _node(cls).body
        if isinstance(node, ast.FunctionDef | ast.AnnAssign)
        and not _name(node).startswith("_")
        and f"{cls.__name__}.{_name(node)}" not in INTERNAL_MEMBERS
        and not _given(node) & INTERNAL_TYPES
        and "overload" not in _decorators(node)
        and (exported or not {"classmethod", "staticmethod"} & _decorators(node))
    ]


def _parts(cls):
    """The class of each public attribute that `__init__` builds."""
    built = re.findall(r"self\.([a-z]\w*) = ([A-Z]\w*)\(", inspect.getsource(cls.__init__))
    return {name: getattr(sys.modules[cls.__module__], kind) for name, kind in built}


def _results(documented):
    """Kenmore's other classes that these give, directly or through one another."""
    found = list(documented)
    for item in found:
        module = sys.modules[item.__module__]
        for node in _members(item) if inspect.isclass(item) else [_node(item)]:
            for name in sorted(_given(node)):
                hint = reduce(
                    lambda owner, part: getattr(owner, part, None), name.split("."), module
                )
                found += [cls for cls in _classes_in(hint) if cls not in found]
    return sorted(found[len(documented) :], key=lambda cls: (cls.__name__, cls.__module__))


def _classes_in(hint):
    if arguments := get_args(hint):
        return [cls for argument in arguments for cls in _classes_in(argument)]
    return [hint] if inspect.isclass(hint) and hint.__module__.startswith("kenmore.") else []


def _given(node):
    """The names in the type of a field or a result."""
    hint = node.annotation if isinstance(node, ast.AnnAssign) else node.returns
    return set(re.findall(r"\w[\w.]*", _annotation(hint)))


@cache
def _node(item):
    """An item's source, with the value of each default that is the name of a plain constant."""
    node = ast.parse(inspect.getsource(item)).body[0]
    scope = vars(sys.modules[item.__module__])

    def spelled(default):
        value = scope.get(default.id) if isinstance(default, ast.Name) else None
        return ast.Constant(value) if type(value) in (int, float, str) else default

    for part in ast.walk(node):
        if isinstance(part, ast.arguments):
            part.defaults = [spelled(default) for default in part.defaults]
            part.kw_defaults = [spelled(default) for default in part.kw_defaults]
    return node


def _initializer(node):
    return next((n for n in node.body if getattr(n, "name", "") == "__init__"), None)


def _name(node):
    return node.target.id if isinstance(node, ast.AnnAssign) else node.name


def _decorators(node):
    return {ast.unparse(decorator) for decorator in getattr(node, "decorator_list", ())}


def _code(name, node):
    arguments, returns = _arguments(node, typed=True), _returns(node)
    line = f"{name}({', '.join(arguments)}){returns}"
    if len(line) > WIDTH:
        line = "\n".join([f"{name}(", *(f"    {item}," for item in arguments), f"){returns}"])
    return f"```py\n{line}\n```"


def _arguments(node, typed=False):
    def spell(argument, default):
        text = f"{argument.arg}: {_annotation(argument.annotation)}" if typed else argument.arg
        return f"{text}{' = ' if typed else '='}{ast.unparse(default)}" if default else text

    given = node.args
    defaults = [None] * (len(given.args) - len(given.defaults)) + given.defaults
    pairs = zip(given.args, defaults, strict=True)
    return [
        *(spell(name, default) for name, default in pairs if name.arg not in ("self", "cls")),
        *([f"*{given.vararg.arg}"] if given.vararg else ["*"] * bool(given.kwonlyargs)),
        *map(spell, given.kwonlyargs, given.kw_defaults),
        *([f"**{given.kwarg.arg}"] if given.kwarg else []),
    ]


def _returns(node):
    hint = _annotation(node.returns)
    return "" if hint == "None" else f" -> {hint}"


def _annotation(node):
    text = ast.unparse(node)
    return text if "Literal[" in text else text.replace("'", "")


def _wrapped(items):
    lines = [""]
    for item in items:
        if lines[-1] and len(lines[-1]) + len(item) >= WIDTH:
            lines.append("")
        lines[-1] += f"{item}, "
    return "\n".join(line.rstrip() for line in lines).removesuffix(",")


def _prose(text):
    """On one line, with no word in angle brackets that Markdown would take for a tag."""
    pieces = " ".join(text.split()).split("`")
    pieces[::2] = [piece.replace("<", "&lt;") for piece in pieces[::2]]
    return "`".join(pieces)


def _table(heading, rows):
    lines = [heading, ["---"] * len(heading), *rows]
    escaped = ([cell.replace("|", r"\|") for cell in line] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in escaped)


PAGES = {"cli.md": cli_page, "api.md": api_page}

if __name__ == "__main__":
    for name, page in PAGES.items():
        Path(__file__).with_name(name).write_text(page(), "utf-8", newline="\n")
