"""The project file's tables. A released step is never edited: a change is one more step."""

APPLICATION = 0x4B454E4D  # "KENM", in SQLite's header.

_FORMAT_1 = """
CREATE TABLE documents (
    number INTEGER PRIMARY KEY,  -- From 0, with no gaps: a document's row in every array.
    fingerprint BLOB NOT NULL UNIQUE,
    id TEXT NOT NULL,
    fields TEXT NOT NULL,  -- The user's other columns, as JSON.
    text TEXT NOT NULL
);
CREATE VIRTUAL TABLE words USING fts5(
    text, content=documents, content_rowid=number, tokenize='porter unicode61'
);
CREATE TABLE journal (
    step INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    subject NOT NULL,  -- A document's number, or a name.
    value TEXT NOT NULL,  -- JSON.
    imported INTEGER NOT NULL
);
CREATE INDEX subjects ON journal (kind, subject, step);
CREATE TABLE revision (number INTEGER NOT NULL);  -- Goes up with whatever a model should learn.
INSERT INTO revision VALUES (0);
CREATE TABLE rounds (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    revision INTEGER NOT NULL,
    report TEXT NOT NULL,
    opinions BLOB NOT NULL,
    model BLOB
);
CREATE TABLE history (labels INTEGER PRIMARY KEY, scores BLOB NOT NULL);
CREATE TABLE audits (
    number INTEGER PRIMARY KEY,
    precision REAL NOT NULL,
    risk REAL NOT NULL,
    threshold REAL NOT NULL,
    draw BLOB NOT NULL,
    model BLOB NOT NULL
);
"""

STEPS = [_FORMAT_1]
"""Each takes a file to the next format, from an empty one. The present format is their count."""
