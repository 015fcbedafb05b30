"""Essays and tables as word processors, PDF viewers and school systems really save them."""

import pytest
from fpdf import FPDF
from openpyxl import Workbook

from documents import Cause, Unreadable, read_essays, read_uploaded_rows, unpack
from documents.ligatures import restore_ligatures
from scoring.text.sentences import split_sentences
from tests.documents import NAMESPACES, pdf_of, saved, zip_of
from tests.texts import ON_TOPIC

LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
OPEN = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "text", "table")
)
FULL_LINE = "We walked along the river for most of the morning, and on the way we counted all of the"


def read(data):
    [document] = read_essays(data, "essay")
    return document


def cause_of(data):
    with pytest.raises(Unreadable) as raised:
        read(data)
    return raised.value.cause


def printed(*pages):
    """Each line is its left, its distance from the top, its type size and its text."""
    pdf = FPDF(unit="pt")
    for lines in pages:
        pdf.add_page()
        for left, top, size, text in lines:
            pdf.set_font("times", size=size)
            pdf.text(left, top, text)
    return bytes(pdf.output())


def worksheet(annotation, more=""):
    drawn = "BT /F 12 Tf 72 700 Td (Which pet is best?) Tj 0 -200 Td (Say why.) Tj ET"
    typed = "BT /F 12 Tf 2 60 Td (A goat is best.) Tj ET"
    fonts = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    objects = [
        f"<</Type/Catalog/Pages 2 0 R/AcroForm<</Fields[{7 if more else 5} 0 R]>>>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R{fonts}/Annots[5 0 R]>>",
        f"<</Length {len(drawn)}>>stream\n{drawn}\nendstream",
        f"<</Type/Annot/Rect[72 600 472 680]{annotation}>>",
        f"<</Subtype/Form/BBox[0 0 400 80]{fonts}/Length {len(typed)}>>stream\n{typed}\nendstream",
        f"<<{more}>>",
    ]
    body = "".join(f"{number} 0 obj\n{one}\nendobj\n" for number, one in enumerate(objects, 1))
    return f"%PDF-1.7\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()


@pytest.mark.parametrize(
    "data",
    [
        worksheet("/Subtype/FreeText/Contents(A goat is best.)/AP<</N 6 0 R>>"),
        worksheet("/Subtype/FreeText/Contents(A goat is best.)"),
        worksheet("/Subtype/Widget/FT/Tx/T(a)/V(A goat is best.)/AP<</N 6 0 R>>"),
        worksheet("/Subtype/Widget/Parent 7 0 R", "/FT/Tx/T(a)/V(A goat is best.)/Kids[5 0 R]"),
    ],
)
def test_an_answer_typed_on_a_worksheet_follows_its_question(data):
    assert read(data).text == "Which pet is best?\n\nA goat is best.\n\nSay why."


def test_a_box_with_only_a_drawing_is_read_and_a_sticky_note_is_not():
    assert "A goat is best." in read(worksheet("/Subtype/FreeText/AP<</N 6 0 R>>")).text
    assert "goat" not in read(worksheet("/Subtype/Text/Contents(A goat is best.)")).text


def test_a_long_header_stays_out_of_the_sentences():
    header = "Zoë Test, Class 5B, Mr Example, second draft of the spring essay about our town."
    text = " ".join(ON_TOPIC * 25)
    document = read(pdf_of(text, header=header))
    assert (document.text.split(), header in document.header) == (text.split(), True)


@pytest.mark.parametrize("note", [[(72, 760, 9, "1 A book of birds, page 4.")], []])
def test_a_footnote_and_its_number_are_left_out_but_a_power_stays(note):
    first = [(72, 100, 12, "It is 5 km"), (118, 96, 7, "1"), (124, 100, 12, FULL_LINE[10:]), *note]
    text = read(printed(first, [(72, 100, 12, "ducks that we saw.")])).text
    assert text == f"It is 5 km{'' if note else '¹'} {FULL_LINE[10:]} ducks that we saw."


@pytest.mark.parametrize(
    ("letter", "rest", "start"),
    [("T", "hen ", "Then "), ("I", "think ", "I think "), ("I", "t was ", "It was ")],
)
@pytest.mark.parametrize("order", [1, -1])
def test_a_drop_cap_in_a_pdf(letter, rest, start, order):
    cap = [(100 - (27 if letter == "T" else 15), 128, 44, letter)]
    lines = [(102, 100, 12, rest + FULL_LINE.lower()), (102, 114, 12, "ducks that we saw.")]
    one, other = [cap, lines][::order]
    assert read(printed(one + other)).text == f"{start}{FULL_LINE.lower()} ducks that we saw."


@pytest.mark.parametrize(("angle", "grey"), [(45, 0), (0, 200)])
def test_a_watermark_is_no_essay(angle, grey):
    pdf = FPDF(unit="pt")
    pdf.add_page()
    pdf.set_font("times", size=50)
    pdf.set_text_color(grey)
    with pdf.rotation(angle, 100, 500):
        pdf.text(100, 500, "Hill Top School")
    assert cause_of(bytes(pdf.output())) == Cause.EMPTY


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ("The sta5on had 5 trains in mo5on.", "The station had 5 trains in motion."),
        ("On the staOon, no acOon.", "On the station, no action."),
        ("A li\ufffdle \ufffdsh is beƩer.", "A little fish is better."),
        ("My iPhone and my helLo.The end,said h2o.", "My iPhone and my helLo.The end,said h2o."),
        ("I like the sta5on.", "I like the sta5on."),
    ],
)
def test_misnamed_ligatures_are_restored_and_a_pupils_slips_stay(given, meant):
    assert restore_ligatures([given]) == [meant]


def word_file(body, links=(), **parts):
    listed = "".join(f'<Relationship Id="{kind}" Type="{LINKS}/{kind}" Target="{to}"/>' for kind, to in links)
    spaces = f'{NAMESPACES} xmlns:r="{LINKS}" xmlns:x="urn:other"'
    return zip_of(
        {
            "word/document.xml": f"<w:document {spaces}><w:body>{body}</w:body></w:document>",
            "word/_rels/document.xml.rels": f"<Relationships>{listed}</Relationships>",
        }
        | {f"word/part.{ending}": data for ending, data in parts.items()}
    )


def paragraph(*inside, style=""):
    runs = (one if one.startswith("<") else f"<w:t>{one}</w:t>" for one in inside)
    return f"<w:p><w:pPr>{style}</w:pPr>{''.join(f'<w:r>{run}</w:r>' for run in runs)}</w:p>"


def test_a_docx_with_broken_links_symbols_and_a_drop_cap():
    body = paragraph("W", style='<w:framePr w:dropCap="margin"/>') + paragraph(
        "e like ",
        '<w:sym w:font="Symbol" w:char="F070"/><w:sym w:font="Wingdings" w:char="F04A"/>',
        '<x:symEx x:font="Segoe UI Emoji" x:char="1F410"/><w:sym w:font="Other" w:char="F021"/>',
    )
    links = [("image", "../NULL"), ("header", "gone.xml")]
    assert read(word_file(body, links)).text == "We like π☺🐐□"


def test_embedded_content_is_read_or_named():
    body = paragraph("Goats.") + '<w:altChunk r:id="aFChunk"/>'
    for ending, data in {
        "html": "<p>They <b>climb</b>.</p>",
        "docx": word_file(paragraph("They climb.")),
    }.items():
        file = word_file(body, [("aFChunk", f"part.{ending}")], **{ending: data})
        assert read(file).text == "Goats.\n\nThey climb."
    assert cause_of(word_file(body, [("aFChunk", "part.rtf")], rtf=r"{\rtf1 x}")) == Cause.EMBEDDED
    assert cause_of(word_file(paragraph("Goats.", '<x:OLEObject ProgID="Word.Document"/>'))) == Cause.EMBEDDED
    assert read(word_file(paragraph("Goats.", "<x:chart/>"))).unread == "a chart"


def open_document(kind, body, manifest=""):
    content = f"<office:body><office:{kind}>{body}</office:{kind}></office:body>"
    return zip_of(
        {
            "mimetype": f"application/vnd.oasis.opendocument.{kind}",
            "content.xml": f"<office:document-content {OPEN}>{content}</office:document-content>",
            "META-INF/manifest.xml": f"<manifest>{manifest}</manifest>",
        }
    )


def test_an_odt():
    body = (
        "<text:tracked-changes><text:p>Gone.</text:p></text:tracked-changes><text:h>Goats</text:h>"
        "<text:list><text:list-item><text:p>They<text:s/><text:span>climb</text:span>"
        "<text:note><text:p>A note.</text:p></text:note> well."
        "<office:annotation><text:p>Good!</text:p></office:annotation></text:p></text:list-item></text:list>"
    )
    assert read(open_document("text", body)).text == "Goats\n\nThey climb well."
    assert cause_of(open_document("text", body, "<encryption-data/>")) == Cause.LOCKED


def test_an_ods():
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    row = f"<table:table-row>{cell * 2}</table:table-row>"
    table = f'<table:table table:name="A">{row * 2}</table:table>'.format("Name", "Essay", "Zoë", "Goats.")
    document = read(open_document("spreadsheet", table))
    assert (document.author, document.text) == ("Zoë", "Goats.")


def test_a_stray_cell_in_the_far_corner_does_no_harm():
    book = Workbook()
    book.active["A1"], book.active["A2"] = "name", "Zoë"
    clean = read_uploaded_rows(saved(book), "far.xlsx", ["name"])
    book.active["XFD1048576"] = "x"
    assert read_uploaded_rows(saved(book), "far.xlsx", ["name"]) == clean and len(clean) == 1


def receipt(pupil, typed, file=""):
    return (
        f"Name: {pupil} (u1)\nAssignment: Goats\nDate Submitted: Friday\nCurrent Grade: None\n\n"
        f"Submission Field:\n{typed}\n\nComments:\nNone.\n\nFiles:\n\tFilename: {file}"
    )


def test_blackboards_receipt_names_the_pupil_and_is_no_essay():
    nothing = "There is no student submission text data for this assignment."
    one, other = (f"Goats_u{number}_attempt_2030-01-02-03-04-05" for number in (1, 2))
    files = {
        f"{one}.txt": receipt("Zoë Test", nothing, f"{one}_mine.txt"),
        f"{one}_mine.txt": "Goats climb.",
        f"{other}.txt": receipt("Carl Test", "<p>Goats eat hay &amp; grass.</p>"),
    }
    attached, typed = unpack(zip_of(files), "download.zip")
    assert attached.path == f"Zoë Test/{one}_mine.txt"
    assert (read(typed.data).header, read(typed.data).text) == ("Carl Test", "Goats eat hay & grass.")
    assert cause_of(receipt("Zoë Test", nothing).encode()) == Cause.RECEIPT


@pytest.mark.parametrize(
    "sentences",
    [
        ["It was . . . gone.", "I cried . . .", "Then I slept."],
        ['"Get down!" roared Dad.', "I got down."],
        ['"Get down!" Dad roared.', '"It is high." said the old man.', '"I know." I whispered.'],
        ['"Get down."', "She said it twice."],
        ['"It is a goat."', "Everyone laughed."],
        ['"It is a goat."', 'Mum said, "No."'],
    ],
)
def test_spaced_dots_and_who_spoke(sentences):
    assert [one.text for one in split_sentences(" ".join(sentences))] == sentences
