import io
import random
import struct

import docx
import pytest
from openpyxl import Workbook
from PIL import Image

from documents.archives import unpack
from documents.documents import read_essays
from documents.formats import format_of
from documents.problems import Cause, Unreadable
from documents.reflow import Line, reflow
from scoring.errors import BadInput
from tests.documents import docx_of, pdf_of, saved, zip_of
from tests.texts import FOCUSED_ESSAY, ON_TOPIC

OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)


def text_of(data, name="essay"):
    [document] = read_essays(data, name)
    return document.text


def cause_of(read, data, name="essay"):
    with pytest.raises(Unreadable, match=name) as raised:
        read(data, name)
    return raised.value.cause


def run(text, tag="t"):
    return f'<w:r><w:{tag} xml:space="preserve">{text}</w:{tag}></w:r>'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_in_any_encoding(encoding, line_end):
    text = "Zoë’s café is “nice”.\n\nJosé Núñez likes it."
    assert text_of(text.replace("\n", f" {line_end}").replace(" is", "\u00a0is").encode(encoding)) == text


def test_the_content_decides_and_not_the_name():
    for data in (docx_of(FOCUSED_ESSAY), pdf_of(FOCUSED_ESSAY), FOCUSED_ESSAY.encode()):
        assert {text_of(data, name) for name in ("a.txt", "a.pdf", "a.doc", "a")} == {FOCUSED_ESSAY}


def test_a_docx_reads_as_with_its_changes_accepted():
    box = f"<w:txbxContent><w:p>{run('In a box.')}</w:p></w:txbxContent>"
    xml = (
        f"<w:p>{run('I like ')}<w:del>{run('cats', 'delText')}</w:del><w:ins>{run('dogs')}</w:ins>"
        f"<w:moveFrom>{run(' Moved.')}</w:moveFrom><w:hyperlink>{run(' a lot.')}</w:hyperlink>"
        f"{run('PAGE', 'instrText')}<w:r><w:rPr><w:vanish/></w:rPr><w:t>Hidden</w:t></w:r></w:p><w:p/>"
        f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('Joined ')}</w:p><w:p>{run('up.')}</w:p>"
        f"<w:tbl><w:tr><w:tc><w:p>{run('In a cell.')}</w:p></w:tc></w:tr></w:tbl>"
        f"<w:p><w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
        f"</mc:AlternateContent></w:r><w:moveTo>{run('Moved.')}</w:moveTo></w:p>"
    )
    [document] = read_essays(docx_of(xml=xml, header="Zoë Test"), "a.docx")
    assert document.text == "I like dogs a lot.\n\nJoined up.\n\nIn a cell.\n\nMoved.\n\nIn a box."
    assert document.header == "Zoë Test"


@pytest.mark.parametrize(
    "layout",
    [
        {},
        {"columns": 2, "gap": 0, "indent": 12},
        {"align": "J"},
        {"gap": 0, "indent": 12},
        {"gap": 0, "indent": 12, "leading": 10},
    ],
)
def test_a_pdf_gives_back_its_paragraphs_across_lines_and_pages(layout):
    shuffle = random.Random(1)
    paragraphs = ["My Pets", *(" ".join(shuffle.choices(ON_TOPIC, k=9)) for _ in range(12))]
    [document] = read_essays(pdf_of(*paragraphs, header="Zoë Test, Year 5", **layout), "a.pdf")
    assert document.text.split("\n\n") == paragraphs
    assert "Zoë Test" in document.header


def test_a_hyphen_at_a_line_end_stays_only_in_a_compound():
    printed = ["Every fam-", "ily likes an ice-", "cold drink."]
    lines = [Line(text, 70, 520, 700 - 14 * row, 12, 595) for row, text in enumerate(printed)]
    assert reflow([lines])[0] == ["Every family likes an ice-cold drink."]


def test_a_pdf_that_only_forbids_editing_is_read():
    assert text_of(pdf_of(FOCUSED_ESSAY, password="")) == FOCUSED_ESSAY


def photo():
    stream = io.BytesIO()
    Image.new("L", (9, 9)).save(stream, "JPEG")
    return stream.getvalue()


def photo_in_a_docx():
    document = docx.Document()
    document.add_picture(io.BytesIO(photo()))
    return saved(document)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", Cause.EMPTY),
        (lambda: b" \r\n", Cause.EMPTY),
        (docx_of, Cause.EMPTY),
        (lambda: docx_of("Dogs.")[:9000], Cause.DAMAGED),
        (lambda: zip_of({"word/document.xml": "<w:"}), Cause.DAMAGED),
        (lambda: pdf_of("Dogs.")[:200], Cause.DAMAGED),
        (lambda: pdf_of("Dogs.", password="secret"), Cause.LOCKED),
        (lambda: OFFICE + "EncryptedPackage".encode("utf-16-le"), Cause.LOCKED),
        (lambda: OFFICE + "WordDocument".encode("utf-16-le"), Cause.OLD_WORD),
        (lambda: pdf_of(scanned_pages=2), Cause.SCANNED),
        (lambda: pdf_of(FOCUSED_ESSAY, scanned_pages=1), Cause.PARTLY_SCANNED),
        (photo, Cause.SCANNED),
        (photo_in_a_docx, Cause.SCANNED),
        (lambda: zip_of({"mimetype": "", "content.xml": ""}), Cause.OPEN_DOCUMENT),
        (lambda: zip_of({"Index/Document.iwa": ""}), Cause.PAGES),
        (lambda: rb"{\rtf1 Dogs.}", Cause.RICH_TEXT),
        (lambda: b'{"doc_id": "1"}', Cause.LINK),
        (lambda: random.Random(1).randbytes(5000), Cause.OTHER_FORMAT),
        (lambda: b"word " * 20_001, Cause.TOO_LONG),
        (lambda: bytes(20 * 2**20 + 1), Cause.TOO_BIG),
    ],
)
def test_a_bad_file_is_named_with_its_cause(make, cause):
    assert cause_of(read_essays, make()) == cause


def test_spreadsheets():
    workbook = Workbook()
    for row in (
        ["Year 5"],
        ["Surname", "First name", "Essay"],
        ["Test", "Zoë", "Dogs.\nCats."],
        ["Test", "Carl"],
    ):
        workbook.active.append(row)
    typed = 'Pupil\'s name;Text\r\nZoë Test;"Dogs.\r\nCats."\r\nCarl Test;\r\n'.encode("cp1252")
    for data in (saved(workbook), typed):
        zoe, carl = read_essays(data, "class.txt")
        assert (zoe.author, zoe.text) == ("Zoë Test", "Dogs.\nCats.")
        assert "(Carl Test) has no text" in carl.problem
    with pytest.raises(BadInput, match="no column called text"):
        read_essays(b"who,what\nZoe,Dogs.", "class.csv")
    with pytest.raises(BadInput, match="limit is 1,000"):
        read_essays(b"name,text\n" + b"Zoe,Dogs.\n" * 1001, "class.csv")


def test_a_zip_without_its_litter():
    litter = ["__MACOSX/5B/._a.txt", "5B/.DS_Store", "5B/~$a.docx", "Thumbs.db", "5B/desktop.ini", "5B/"]
    files = {
        "5B\\a.txt": "A",
        "b.zip": zip_of({"c.txt": "C"}),
        "d.pages/Index.zip": "",
        "d.pages/preview.jpg": "",
    }
    members = unpack(zip_of(dict.fromkeys(litter, "") | files), "pile.zip")
    assert [(one.path, one.data, one.problem) for one in members] == [
        ("5B/a.txt", b"A", None),
        ("b.zip/c.txt", b"C", None),
        ("d.pages", b"", Cause.PAGES),
    ]
    assert cause_of(unpack, zip_of(dict.fromkeys(litter, ""))) == Cause.NO_FILES


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Zoë Núñez", "cp850"), ("Zoë Núñez", "cp1252"), ("Zoë", "utf-8"), ("Иван", "cp866"), ("李明", "gbk")],
)
def test_names_in_a_zip_that_does_not_state_their_encoding(name, encoding):
    [member] = unpack(zip_of({f"{name}.txt".encode(encoding): "A"}), "pile.zip", "Zoë Núñez Иван 李明")
    assert member.path == f"{name}.txt"


def with_entry_field(packed, offset, value):
    """Changes the first file's entry in the ZIP's directory."""
    at = packed.index(b"PK\x01\x02") + offset
    return packed[:at] + value + packed[at + len(value) :]


def test_a_locked_or_damaged_member_leaves_the_rest():
    packed = zip_of({"a.txt": "A", "b.txt": "B"})
    for offset, cause in ((8, Cause.LOCKED), (16, Cause.DAMAGED)):  # its flags; its checksum
        members = unpack(with_entry_field(packed, offset, b"\x01\x00"), "pile.zip")
        assert [(one.problem, one.data) for one in members] == [(cause, b""), (None, b"B")]


def test_the_limits_count_what_is_really_unpacked():
    huge = zip_of({"word/document.xml": bytes(100 * 2**20 + 1)})
    understated = with_entry_field(huge, 24, struct.pack("<I", 10))
    assert format_of(understated, "essay") == "docx"
    assert cause_of(read_essays, understated) == cause_of(unpack, understated) == Cause.UNPACKS_TOO_BIG
    assert cause_of(unpack, zip_of({f"{number}.txt": "A" for number in range(1001)})) == Cause.TOO_MANY
