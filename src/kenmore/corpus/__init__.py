"""Files to documents, and results to files."""

from kenmore.corpus.classes import Classes
from kenmore.corpus.corpus import Corpus
from kenmore.corpus.document import Columns, Document, Label
from kenmore.corpus.reading import from_texts, read
from kenmore.corpus.saving import atomic, check_output
from kenmore.corpus.writing import write

__all__ = [
    "Classes",
    "Columns",
    "Corpus",
    "Document",
    "Label",
    "atomic",
    "check_output",
    "from_texts",
    "read",
    "write",
]
