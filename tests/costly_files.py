"""Small files that cost a careless reader gigabytes or minutes, and real ones that look like them."""

import io
import struct
import zipfile
import zlib
from string import ascii_uppercase

from openpyxl import Workbook
from PIL import Image

HEAP = "pet a" + "\u0301\u0316" * 100_000
LAST_ROW = 1_048_576
MB = 2**20
_WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
_SHEET = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_OPEN = " ".join(
    f'xmlns:{one}="urn:oasis:names:tc:opendocument:xmlns:{one}:1.0"' for one in ("office", "text", "table")
)
LAUGHS = '<!DOCTYPE d [<!ENTITY e0 "ha ha">{}]>'.format(
    "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(9))
)


def packed(parts, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", method) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return stream.getvalue()


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def with_false_sizes(data):
    """Its directory says that every part unpacks to ten bytes."""
    data, at = bytearray(data), 0
    while (at := data.find(b"PK\x01\x02", at + 1)) > 0:
        data[at + 24 : at + 28] = struct.pack("<I", 10)
    return bytes(data)


def docx(body, prologue=""):
    document = f"{prologue}<w:document {_WORD}><w:body>{body}</w:body></w:document>"
    return packed({"[Content_Types].xml": "<Types/>", "word/document.xml": document})


def paragraph(text):
    return f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>"


def open_document(kind, body, prologue=""):
    content = (
        f"{prologue}<office:document-content {_OPEN}><office:body><office:{kind}>{body}"
        f"</office:{kind}></office:body></office:document-content>"
    )
    media_type = f"application/vnd.oasis.opendocument.{kind}"
    return packed({"mimetype": media_type, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def ods_row(*texts, down=1, across=1):
    cell = f'<table:table-cell table:number-columns-repeated="{across}"'
    cells = (
        f'{cell} office:value-type="string"><text:p>{text}</text:p></table:table-cell>'
        if text
        else f"{cell}/>"
        for text in texts
    )
    return f'<table:table-row table:number-rows-repeated="{down}">{"".join(cells)}</table:table-row>'


def ods(*rows):
    return open_document("spreadsheet", f'<table:table table:name="Class">{"".join(rows)}</table:table>')


def xlsx(rows, strings=""):
    Workbook().save(stream := io.BytesIO())
    own = {
        "xl/worksheets/sheet1.xml": f"<worksheet {_SHEET}><sheetData>{''.join(rows)}</sheetData></worksheet>",
        "xl/sharedStrings.xml": f"<sst {_SHEET}>{strings}</sst>",
    }
    return packed(parts_of(stream.getvalue()) | own)


def cell(place, text):
    return f'<c r="{place}" t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'


def row(number, *texts, more=""):
    cells = (cell(f"{column}{number}", text) for column, text in zip(ascii_uppercase, texts, strict=False))
    return f'<row r="{number}">{"".join(cells)}{more.format(number)}</row>'


def roster_rows(count, more=""):
    """`more` ends each row, whose number stands for {0}."""
    pupils = (row(number, "Anna", f"Example{number}", more=more) for number in range(2, count + 2))
    return [row(1, "First name", "Last name", more=more), *pupils]


def blank_rows(first):
    """As Excel saves two columns that were given a border down to the last row."""
    blank = '<row r="{0}" spans="1:2" x14ac:dyDescent="0.25"><c r="A{0}" s="0"/><c r="B{0}" s="0"/></row>'
    return map(blank.format, range(first, LAST_ROW + 1))


def xls(cells):
    """An Excel 97 workbook of one sheet, from {(row, column): text}, both counted from 0."""

    def record(kind, layout="", *values, text=b""):
        body = struct.pack(f"<{layout}", *values) + text
        return struct.pack("<HH", kind, len(body)) + body

    def opening(kind):
        return record(0x809, "HHHHII", 0x600, kind, 0, 0, 0, 0)

    labels = (
        record(0x204, "HHHHB", *place, 0, len(text), 1, text=text.encode("utf-16-le"))
        for place, text in cells.items()
    )
    book = opening(5) + record(0x85, "IBBBB", 41, 0, 0, 5, 0, text=b"Class") + record(0xA)
    book += opening(0x10) + b"".join(labels) + record(0xA)
    sectors, end = max(-(-len(book) // 512), 8), 0xFFFFFFFE

    def entry(name, kind, child, start, size):
        name = f"{name}\0".encode("utf-16-le")
        return struct.pack("<64sHBBiii36xIQ", name, len(name), kind, 1, -1, -1, child, start, size)

    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack(
        "<16x5H6x10I", 0x3E, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, end, 0, end, 0, 0
    )
    chain = [0xFFFFFFFD, end, *range(3, sectors + 2), end]
    directory = entry("Root Entry", 5, 1, end, 0) + entry("Workbook", 2, -1, 2, sectors * 512)
    return (
        header.ljust(512, b"\xff")
        + struct.pack(f"<{len(chain)}I", *chain).ljust(512, b"\xff")
        + directory.ljust(512, b"\0")
        + book.ljust(sectors * 512, b"\0")
    )


def pdf(drawing, pages=1, forms=(), *, is_packed=True):
    """Every page has the same drawing. It and the forms may draw form 0 with `/X0 Do`, and so on."""

    def stream(content, keys=b""):
        if is_packed:
            content, keys = zlib.compress(content), keys + b"/Filter/FlateDecode"
        return b"<<%b/Length %d>>\nstream\n%b\nendstream" % (keys, len(content), content)

    named = b"".join(b"/X%d %d 0 R" % (at, 5 + at) for at in range(len(forms)))
    kids = b" ".join(b"%d 0 R" % (5 + len(forms) + at) for at in range(pages))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Count %d/Kids[%b]>>" % (pages, kids),
        b"<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>/XObject<<%b>>>>" % named,
        stream(drawing),
        *(stream(form, b"/Subtype/Form/BBox[0 0 595 842]/Resources 3 0 R") for form in forms),
        *[b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources 3 0 R/Contents 4 0 R>>"] * pages,
    ]
    body = b"".join(b"%d 0 obj\n%b\nendobj\n" % pair for pair in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer\n<</Root 1 0 R>>\n%%EOF"


def printed(*lines):
    return b"BT /F 11 Tf 14 TL 60 780 Td %b ET\n" % b" ".join(b"(%b) '" % line for line in lines)


def picture(kind, width, height, mode="RGB", **options):
    Image.new(mode, (width, height), "teal").save(stream := io.BytesIO(), kind, **options)
    return stream.getvalue()


def jpeg_of_many_scans(scans):
    """A progressive JPEG is gone over once for each scan, however little the scan holds."""
    data = picture("JPEG", 5_000, 5_000, "L", progressive=True)
    return data[:-2] + data[data.rindex(b"\xff\xda") : -2] * scans + data[-2:]
