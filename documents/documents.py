"""Essays from the files that they were written in."""

import re
from collections.abc import Collection
from dataclasses import astuple, dataclass
from typing import Any

from documents.archives import part_sizes
from documents.capped import read_capped
from documents.columns import Columns
from documents.encodings import decode_text
from documents.errors import BadInput
from documents.formats import WORKBOOKS, Format, format_of
from documents.limits import MAX_ESSAY_CHARS, MAX_SHEET_COLUMNS, MAX_UPLOAD_BYTES
from documents.open_document import odt_contents
from documents.pdf import read_pdf
from documents.problems import MAX_PILE_ESSAYS, Cause, Unreadable
from documents.receipts import read_receipt
from documents.sheets import HEADER_SEARCH_ROWS
from documents.tables import read_uploaded_rows
from documents.word import MAX_RAW_CHARS, Contents, docx_contents
from documents.words import WORD, normalised, plain

BINARY_SHARE = 0.05  # of control characters; a paste from a word processor leaves only a few
MAX_HEADER_CHARS = 500
MAX_NAME_CHARS = 200
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\ufeff]")
_LINE_END = re.compile(r"\r{0,2}\n|[\r\v\f\x85\u2028\u2029]")
_NAME_COLUMNS = ("first_name", "name", "last_name")
_PEOPLE = ("pupil", "student", "learner", "child", "author", "writer", "your", "full")
_HEADINGS = {
    "name": [*(f"{who}{rest}" for who in _PEOPLE for rest in (" name", "'s name", "")), "names", "username"],
    "text": ["writing", "story", "submission", "work", "your essay", "your answer", "texts", "essays"],
}


@dataclass(frozen=True)
class Document:
    """One essay, or the problem that stands in its place."""

    source: str  # the file's name, and which row of a spreadsheet
    text: str = ""
    author: str | None = None  # a spreadsheet's name cell; None for other files
    header: str = ""  # printed at the top of each page, where pupils often put their name
    problem: str = ""
    unread: str = ""  # what the file has besides this text, such as "a chart"


def read_essays(data: bytes, name: str) -> list[Document]:
    """One for a document and one a row for a spreadsheet. A ZIP goes to `archives.unpack` instead."""
    if len(data) > MAX_UPLOAD_BYTES:
        raise Unreadable(name, Cause.TOO_BIG)
    kind = format_of(data, name)
    if kind in WORKBOOKS or (kind == "text" and read_capped(_is_text_table, data, name, name=name)):
        found = read_capped(_spreadsheet_essays, data, name, name=name, cause=Cause.TOO_MANY_CELLS)
        return [Document(*fields) for fields in found]
    return [read_document(data, name)]


def read_document(
    data: bytes, name: str, formats: Collection[Format] = ("docx", "odt", "pdf", "text")
) -> Document:
    if len(data) > MAX_UPLOAD_BYTES:
        raise Unreadable(name, Cause.TOO_BIG)
    return Document(*read_capped(_document_fields, data, name, list(formats), name=name))


def _document_fields(data: bytes, name: str, formats: Collection[Format]) -> tuple[Any, ...]:
    return astuple(_read_document(data, name, formats))


def _spreadsheet_essays(data: bytes, name: str) -> list[tuple[Any, ...]]:
    if data.startswith(b"PK"):
        part_sizes(data, name)
    return [astuple(one) for one in _read_spreadsheet(data, name)]


def _is_text_table(data: bytes, name: str) -> bool:
    return _is_table(_plain_text(data, name), name)


def _read_document(data: bytes, name: str, formats: Collection[Format]) -> Document:
    kind = format_of(data, name)
    if kind not in formats:
        raise Unreadable(name, Cause.OTHER_FORMAT)
    if kind == "text":
        if len(text := _plain_text(data, name)) > MAX_RAW_CHARS:
            raise Unreadable(name, Cause.TOO_LONG)
        if receipt := read_receipt(text, name):
            if not receipt.typed:
                raise Unreadable(name, Cause.RECEIPT)
            return Document(name, _essay_text(receipt.typed, name), header=receipt.pupil)
        return Document(name, _essay_text(text, name))
    if kind == "pdf":
        contents = Contents(*read_pdf(data, name))
    else:
        contents = (odt_contents if kind == "odt" else docx_contents)(data, name)
    text = "\n\n".join(filter(None, map(str.strip, contents.paragraphs)))
    header = _tidy("\n".join(contents.headers))[:MAX_HEADER_CHARS]
    return Document(name, _essay_text(text, name), header=header, unread=" and ".join(contents.unread))


def _plain_text(data: bytes, name: str) -> str:
    promises_more = name.lower().endswith((".docx", ".odt", ".ods", ".pdf", ".xlsx", ".zip"))
    not_text = Cause.DAMAGED if promises_more else Cause.OTHER_FORMAT
    try:
        text = decode_text(data, name)
    except BadInput as error:
        raise Unreadable(name, not_text if promises_more or 0 in data else Cause.GARBLED) from error
    sample = text[:10_000]
    if len(_CONTROL.findall(sample)) > max(BINARY_SHARE * len(sample), 3):
        raise Unreadable(name, not_text)
    return text


def _tidy(text: str) -> str:
    lines = (_CONTROL.sub("", line).replace("\u00a0", " ").rstrip() for line in _LINE_END.split(text))
    return normalised("NFC", "\n".join(lines)).strip()


def _essay_text(text: str, name: str) -> str:
    if len(text) > MAX_RAW_CHARS or len(text := _tidy(text)) > MAX_ESSAY_CHARS:
        raise Unreadable(name, Cause.TOO_LONG)
    if not WORD.search(text):
        raise Unreadable(name, Cause.EMPTY)
    return text


def _is_table(text: str, name: str) -> bool:
    """By its headings. A .csv without them is still no essay, and is told which it needs."""
    columns = Columns(["text"], _NAME_COLUMNS, _HEADINGS)
    for line in text[:20_000].splitlines()[:HEADER_SEARCH_ROWS]:
        cells = re.split(r"[,;\t|]", line)
        found = columns.find(cells[:MAX_SHEET_COLUMNS])
        if "text" in found and len(found) > 1 and not line.rstrip().endswith("."):
            return True
    return name.lower().endswith((".csv", ".tsv", ".jsonl"))


def _read_spreadsheet(data: bytes, name: str) -> list[Document]:
    rows = read_uploaded_rows(
        data, name, ["text"], _NAME_COLUMNS, aliases=_HEADINGS, most_rows=MAX_PILE_ESSAYS
    )
    if not rows:
        raise BadInput(f"{name} has no essays under its headings. Give each essay a row.")
    authors = [
        plain(" ".join(row[column][:MAX_NAME_CHARS] for column in _NAME_COLUMNS))[:MAX_NAME_CHARS]
        for row in rows
    ]
    if not any(authors):
        raise BadInput(f"{name} has no pupils' names. Put them in a column headed name.")
    documents = []
    for number, (row, author) in enumerate(zip(rows, authors, strict=True), start=1):
        source = f"{name}, essay {number}" + (f" ({author})" if author else "")
        try:
            documents.append(Document(source, _essay_text(row["text"], source), author))
        except Unreadable as error:
            problem = f"{source} has no text. Fill in its cell." if error.cause == Cause.EMPTY else str(error)
            documents.append(Document(source, problem=problem))
    return documents
