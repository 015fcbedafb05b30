"""Files as word processors and archivers write them."""

import io
import zipfile

import docx
from docx.oxml import parse_xml
from fpdf import FPDF
from PIL import Image

NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)


def saved(document):
    stream = io.BytesIO()
    document.save(stream)
    return stream.getvalue()


def docx_of(*paragraphs, xml="", header=""):
    document = docx.Document()
    for text in paragraphs:
        document.add_paragraph(text)
    for element in list(parse_xml(f"<w:body {NAMESPACES}>{xml}</w:body>")):
        document.element.body.sectPr.addprevious(element)
    if header:
        document.sections[0].header.paragraphs[0].text = header
    return saved(document)


def pdf_of(
    *paragraphs, columns=1, gap=4, indent=0, align="L", leading=6, header="", password=None, scanned_pages=0
):
    class Printed(FPDF):
        def header(self):
            if header:
                self.text(25, 12, header)
                self.text(100, 287, f"Page {self.page_no()}")

    pdf = Printed()
    pdf.set_margin(25)
    pdf.set_font("times", size=12)
    if password is not None:
        pdf.set_encryption(owner_password="owner", user_password=password)
    if paragraphs:
        pdf.add_page()
        with pdf.text_columns(ncols=columns, text_align=align, line_height=leading / pdf.font_size) as column:
            for text in paragraphs:
                with column.paragraph(bottom_margin=gap, first_line_indent=indent) as paragraph:
                    paragraph.write(text)
    for _ in range(scanned_pages):
        pdf.add_page()
        pdf.image(Image.new("L", (21, 30), 200), 0, 0, pdf.w, pdf.h)
    return bytes(pdf.output())


def zip_of(files):
    """A name given as bytes is stored as it is, with no mark of its encoding."""
    stream, stand_ins = io.BytesIO(), {}
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            if isinstance(name, bytes):
                stand_ins[stand_in := f"{len(stand_ins)}".ljust(len(name), "#")] = name
                name = stand_in
            archive.writestr(name, data)
    packed = stream.getvalue()
    for stand_in, name in stand_ins.items():
        packed = packed.replace(stand_in.encode(), name)
    return packed
