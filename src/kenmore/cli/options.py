"""The arguments and options that commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

_COLUMNS = "Reading the data"

Data = Annotated[
    list[str],
    Argument(
        help="CSV, TSV, Excel, JSON Lines, Parquet, RIS, text or MUC files, folders, or - for "
        "standard input."
    ),
]
ModelFile = Annotated[Path, Argument(metavar="MODEL", help="A file that `kenmore train` wrote.")]
ModelOrDomain = Annotated[
    str,
    Argument(
        metavar="MODEL",
        help="A file that `kenmore train` wrote, or a domain with a template: a name or a .toml.",
    ),
]
Output = Annotated[
    str | None,
    Option(
        "--output",
        "-o",
        help="A .jsonl, .csv, .tsv or .xlsx file, or - for JSON Lines on standard output.",
    ),
]
_PARTS = "A * in its name gives a file for each input file."
Results = Annotated[
    str | None,
    Option(
        "--output",
        "-o",
        help=f"A .jsonl, .csv, .tsv or .xlsx file, or - for standard output. {_PARTS}",
    ),
]
EventOutput = Annotated[
    str | None,
    Option(
        "--output",
        "-o",
        help=f"A .jsonl, .csv, .tsv, .xlsx, .html or .muc file, or - for standard output. {_PARTS}",
    ),
]
Text = Annotated[
    list[str] | None,
    Option(
        "--text",
        metavar="COLUMN",
        help="A column of text. Repeat it to join several.",
        rich_help_panel=_COLUMNS,
    ),
]
LabelColumn = Annotated[
    list[str] | None,
    Option(
        "--label",
        metavar="COLUMN",
        help="The column of labels, or none. Repeat it for a yes/no column for each class.",
        rich_help_panel=_COLUMNS,
    ),
]
RoleColumn = Annotated[
    list[str] | None,
    Option(
        "--role",
        metavar="COLUMN",
        help="A column of answers. Repeat it for each role, or give none to use no answers.",
        rich_help_panel=_COLUMNS,
    ),
]
Id = Annotated[
    str | None,
    Option("--id", metavar="COLUMN", help="The column of ids.", rich_help_panel=_COLUMNS),
]
Encoding = Annotated[
    str | None,
    Option(help="The text encoding, if it is not found correctly.", rich_help_panel=_COLUMNS),
]
Evidence = Annotated[int, Option(min=0, help="The most sentences of evidence for a decision.")]
Jobs = Annotated[int, Option("--jobs", "-j", help="The number of processes, or 0 for all cores.")]
Scheduler = Annotated[
    str | None,
    Option(metavar="ADDRESS", help="A Dask cluster to do the work. It needs the cluster extra."),
]
Domain = Annotated[
    str | None,
    Option(metavar="NAME|FILE", help="A bundled domain, or a TOML file of concept nodes."),
]
Host = Annotated[str, Option(help="The address to listen on. Any but loopback needs a token.")]
Token = Annotated[
    str | None,
    Option(envvar="KENMORE_TOKEN", help="What clients must send. One is made if it is needed."),
]
