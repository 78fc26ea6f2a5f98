import io
import sys
from itertools import count, islice

import numpy as np
import pytest

from kenmore.corpus import Document, from_texts, read
from kenmore.errors import DataError

MUC_TEXTS = """DEV-MUC3-9001 (SITE)

   A BRIDGE WAS
BOMBED.  NOBODY WAS HURT.

   POLICE CAME.

DEV-MUC3-9002

   IT RAINED.
"""
MUC_KEYS = """;;; a comment
0.  MESSAGE: ID          DEV-MUC3-9001 (SITE)
1.  MESSAGE: TEMPLATE    1 (OPTIONAL)

0.  MESSAGE: ID          DEV-MUC3-9002
1.  MESSAGE: TEMPLATE    *
"""


def test_a_text_file_is_one_document(save):
    text = "Summary\r\nThe plan, report, and budget came late.\r\n"
    assert [(d.id, d.text) for d in read(save("a.txt", text, "utf-8-sig"))] == [("a.txt", text)]
    with pytest.raises(DataError, match="plain text, with no labels"):
        read("a.txt", labelled=True)


def test_prose_on_standard_input_is_one_document(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"One, two.\nThree, four.\n")))
    assert [document.text for document in read("-")] == ["One, two.\nThree, four.\n"]


def test_subfolders_label_their_files(save):
    for name in ("yes/b.txt", "no/2024/a.txt", "loose.txt", "no/scan.pdf", ".git/HEAD"):
        save(f"news/{name}", "Some news.")
    corpus = read("news", labelled=True)
    assert [(document.id, document.labels) for document in corpus] == [
        ("loose.txt", None),
        ("no/2024/a.txt", ("no",)),
        ("yes/b.txt", ("yes",)),
    ]
    assert "scan.pdf" in corpus.notes[-1]
    assert {document.labels for document in read("news")} == {None}
    with pytest.raises(DataError, match="no subfolders"):
        read("news/yes", labelled=True)


@pytest.mark.parametrize("data", ["muc", ["muc/keys.v2", "muc/texts"]])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_muc_keys_label_unwrapped_muc_texts(save, data, line_end):
    save("muc/texts", MUC_TEXTS.replace("\n", line_end))
    save("muc/keys.v2", MUC_KEYS.replace("\n", line_end))
    assert [(d.id, d.text, d.labels) for d in read(data, labelled=True)] == [
        ("DEV-MUC3-9001", "A BRIDGE WAS BOMBED. NOBODY WAS HURT.\n\nPOLICE CAME.", (1,)),
        ("DEV-MUC3-9002", "IT RAINED.", (0,)),
    ]


def test_muc_texts_and_keys_need_each_other(save):
    with pytest.raises(DataError, match="key file too"):
        read(save("texts", MUC_TEXTS), labelled=True)
    with pytest.raises(DataError, match="text files too"):
        read(save("keys", MUC_KEYS))
    with pytest.raises(DataError, match="both hold keys"):
        read(["texts", "keys", save("more-keys", MUC_KEYS)], labelled=True)


def test_an_endless_stream_of_rows_is_read_lazily():
    corpus = read({"text": f"Text {number}"} for number in count(1))
    assert [d.text for d in islice(corpus, 300)] == [f"Text {n}" for n in range(1, 301)]


def test_documents_pass_through():
    documents = [Document("a", "One", ("yes",))]
    assert list(read(documents)) == list(read(iter(documents))) == documents


def test_a_data_frame_gives_python_values():
    class Frame:
        columns = ("id", "text", "label")

        def itertuples(self, index, name):
            return [(np.float64(7), "One", np.int64(1)), (np.float64(8), np.nan, np.nan)]

    first, second = read(Frame(), labelled=True)
    assert (first.id, first.labels, type(first.labels[0])) == ("7", (1,), int)
    assert (second.text, second.labels) == ("", None)


def test_texts_are_numbered_and_their_labels_are_not_split():
    corpus = from_texts(np.array(["a", "b", "c", "d"]), [np.bool_(True), np.nan, "x; y", ["x", 2]])
    assert [(d.id, d.labels) for d in corpus] == [
        ("1", (True,)),
        ("2", None),
        ("3", ("x; y",)),
        ("4", ("x", 2)),
    ]


@pytest.mark.parametrize(
    ("texts", "labels", "message"),
    [(["a"], [1, 0], "1 texts but 2"), (["a", None], None, "text 2 is None"), ("a", None, "list")],
)
def test_unusable_texts_are_refused(texts, labels, message):
    with pytest.raises(DataError, match=message):
        from_texts(texts, labels)
