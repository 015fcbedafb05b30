"""Whatever the bytes, a reader gives its result or a message of our own. FUZZ_ROUNDS=5000 runs longer."""

import base64
import json
import os
import random
import re

import pytest

from classroom.errors import Refused
from classroom.library import files
from classroom.library.pictures import clean_picture
from classroom.roster.names import read_names
from classroom.roster.questions import Interview
from classroom.roster.sheets import ask_encoding, read_file
from classroom.rubrics.reading import read_rubric
from documents import AuthorFinder, BadInput, Pupil, format_of, read_essays, unpack
from documents.capped import ReaderFault
from tests import costly_files as make

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 40))
TABLE = [["First name", "Last name", "text"], ["Zoë", "de la Cruz, Jr.", "Dogs run."], ["Al", "Ray", "Hi."]]
ODD_PIECES = [
    *(one.encode() for one in ['"', ",", "\n", "\r", "\t", ";", " ", "-", "<", ">", "[", "{", "(", ")", "/"]),
    *(one.encode() for one in ["\0", "\u0301", "\u00ad", "\u200b", "\u2028", "\ufeff", "😀", "²", "\\ud800"]),
    *(b"\xff", b"\xff\xfe", b"\xe9", b"&#0;", b"&#xd800;", b"null", b"[]", b"{}", b"Jr.", b"1."),
]
ODD_NUMBERS = [b"0", b"-1", b"0.00001", b"1e999", b"nan", b"d800", b"65536", b"4294967296", b"9" * 40, b""]
_PIECE = re.compile(rb"<[^<>]*>|\"[^\"]*\"|\w+|\s+|.", re.DOTALL)
_NUMBER = re.compile(rb"\d+(?:\.\d+)?")

_RUNS = (
    '<w:p><w:pPr><w:framePr w:dropCap="drop"/></w:pPr><w:r><w:rPr><w:rFonts w:ascii="Symbol"/></w:rPr>'
    '<w:t>m</w:t><w:sym w:font="Wingdings" w:char="0074"/><w:tab/></w:r></w:p>'
)
_DOCX = make.docx(f"{_RUNS}<w:tbl><w:tr><w:tc>{make.paragraph('Al Ray: dogs run.')}</w:tc></w:tr></w:tbl>")
_PRINTED = (
    b"BT /F 40 Tf 30 760 Td (M) Tj ET "
    + make.printed(b"y dog has a ques5on for the fam-", b"ily, and a sta5on.", b"1. Dogs \\262 run.")
    + b"BT /F 7 Tf 1 0 0 1 60 50 Tm 0.7 g 3 Ts (1 A note.) Tj 0 -20 Td (Page 1) Tj ET"
)
_RECEIPT = (
    "Name: Al Ray (al)\nAssignment: Pets\nDate: 1\nSubmission Field:\n<p>Dogs &#38; cats.</p>\nComments:\n"
)
_PNG = make.picture("PNG", 9, 9, "P", transparency=0)
_PROMPT = {"kind": "prompt", "title": "Pets", "text": "Describe your pet.", "points": ["Its name"]}
_PICTURE = {"description": "A dog", "data": base64.b64encode(_PNG).decode()}
_ROWS = [make.row(number, *cells) for number, cells in enumerate(TABLE, 1)]
_CSV = "\r\n".join(",".join(f'"{cell}"' for cell in cells) for cells in TABLE)
TABLES = {
    "csv": _CSV.encode(),
    "old csv": _CSV.replace('","', ";").replace('"', "").encode("cp1252"),
    "utf-16": _CSV.encode("utf-16"),
    "xlsx": make.xlsx(_ROWS),
    "sparse xlsx": make.xlsx([*_ROWS, '<row r="9000"><c r="XFD9000" s="0"><v>1.5</v></c></row>']),
    "ods": make.ods(*(make.ods_row(*cells) for cells in TABLE)),
    "xls": make.xls({(at, to): cell for at, cells in enumerate(TABLE) for to, cell in enumerate(cells)}),
}
ESSAYS = {
    "docx": _DOCX,
    "odt": make.open_document("text", '<text:p>Dogs<text:s text:c="2"/><text:span>run.</text:span></text:p>'),
    "pdf": make.pdf(_PRINTED, pages=2, is_packed=False),
    "zip": make.packed({"é/a_2024-01-01-01-01-01.txt": _RECEIPT, "b.zip": make.packed({"c.docx": _DOCX})}),
    "receipt": _RECEIPT.encode(),
    "jsonl": b'{"name": "Al Ray", "text": "Dogs run.", "n": 1}\n[{"name": "Bo", "text": "Hi."}]',
}


def mutated(data, dice):
    """Mostly inside a package, whose checksums would turn away nearly every change to its bytes."""
    if data.startswith(b"PK") and dice.random() < 0.7:
        parts = make.parts_of(data)
        part = dice.choice([one for one in parts if "theme" not in one and "docProps" not in one])
        return make.packed(parts | {part: mutated(parts[part], dice)})
    for _ in range(dice.randint(1, 4)):
        pieces = _PIECE.findall(data) or [b""]
        at, numbers = dice.randrange(len(pieces)), list(_NUMBER.finditer(data))
        match dice.randrange(6):
            case 0 if numbers:
                start, end = dice.choice(numbers).span()
                pieces = [data[:start], dice.choice(ODD_NUMBERS), data[end:]]
            case 1:
                pieces[at] = dice.randbytes(len(pieces[at]))
            case 2:
                del pieces[at : at + dice.choice([1, 1, 3, 300])]
            case 3:
                pieces[at] = dice.choice(pieces) * dice.choice([1, 2, 50])
            case _:
                pieces[at : at + dice.randrange(2)] = [dice.choice(ODD_PIECES)]
        data = b"".join(pieces)
    return data


def as_essays(data):
    packed = [one.data for one in unpack(data, "It")] if format_of(data, "It") == "zip" else [data]
    for document in (document for one in packed for document in read_essays(one, "It")):
        (document.source + document.text + document.header + document.problem).encode()
        AuthorFinder([Pupil(1, "Al", "Ray")]).suggest(document)


def as_roster(data):
    read_names(read_file(data, "It", ask_encoding(data, Interview({}))), Interview({}))


def survives(reader, sample):
    reader(sample)
    for seed in range(ROUNDS):
        try:
            reader(mutated(sample, random.Random(seed)))
        except (BadInput, Refused) as error:
            cause = error
            while cause := cause.__cause__:
                assert not isinstance(cause, ReaderFault), f"seed {seed}: {cause}"
        except Exception as error:
            raise AssertionError(f"seed {seed}") from error


@pytest.mark.parametrize("kind", ESSAYS | TABLES)
def test_essays(kind):
    survives(as_essays, (ESSAYS | TABLES)[kind])


@pytest.mark.parametrize(
    "sample", [TABLES["csv"], TABLES["old csv"], b"1. Ray, Al Jr.\nDUPONT Ana de Bo\n2 boys"]
)
def test_rosters(sample):
    survives(as_roster, sample)


def test_rubrics():
    survives(lambda data: read_rubric(data, "It"), b"Criterion,Weak (1),Good (2.5),Weight\nIdeas,Few,Many,2")


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "WEBP"])
def test_pictures(kind):
    survives(clean_picture, make.picture(kind, 20, 10))


def test_library_files(school):
    exercise = {"kind": "exercise", "title": "Owls", "sentences": [{"text": "Owls hunt mice at night."}]}
    library = {"format": files.FORMAT, "version": 2, "items": [_PROMPT | {"pictures": [_PICTURE]}, exercise]}
    survives(lambda data: files.import_items(school.teacher, data, "It"), json.dumps(library).encode())
