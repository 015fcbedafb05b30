"""The text of a DOCX, as it reads with every tracked change accepted."""

import io
from collections.abc import Iterator
from typing import Any

from documents.archives import part_sizes
from documents.problems import Cause, Unreadable

MAX_XML_BYTES = 30 * 1024**2  # the longest essay, formatted letter by letter; parsing takes ten times this
# Fallback is a second copy of a text box, for old programs; rt is a reading aid above a word.
_LEFT_OUT = {"del", "moveFrom", "Fallback", "pPr", "rPr", "rt"}
_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_OFF = {"0", "false", "off"}


def read_docx(data: bytes, name: str) -> tuple[list[str], list[str]]:
    """The paragraphs of the body, and those of the page headers."""
    from docx.opc.package import OpcPackage
    from docx.oxml.parser import parse_xml

    sizes = part_sizes(data, name)
    if sum(size for part, size in sizes.items() if part.endswith((".xml", ".rels"))) > MAX_XML_BYTES:
        raise Unreadable(name, Cause.TOO_LONG)
    try:
        [document] = _related(OpcPackage.open(io.BytesIO(data)), "officeDocument")
        body = list(_paragraphs(parse_xml(document.blob)))
        headers = [
            text for part in _related(document, "header") for text in _paragraphs(parse_xml(part.blob))
        ]
    except Exception as error:  # python-docx passes on whatever its zip and XML readers raise
        raise Unreadable(name, Cause.DAMAGED) from error
    if not "".join(body).strip() and _related(document, "image"):
        raise Unreadable(name, Cause.SCANNED)
    return body, headers


def _related(source: Any, kind: str) -> list[Any]:
    links = source.rels.values()
    return [link.target_part for link in links if link.reltype.endswith(f"/{kind}") and not link.is_external]


def _paragraphs(root: Any) -> Iterator[str]:
    """python-docx's own `text` misses tracked insertions, text boxes and form fields, hence this walk."""
    carried = ""
    for paragraph in _outermost_paragraphs(root):
        boxes: list[Any] = []
        carried += "".join(_pieces(paragraph, boxes))
        if paragraph.find("{*}pPr/{*}rPr/{*}del") is None:  # else its end was deleted, and the next joins on
            yield carried
            carried = ""
        for box in boxes:
            yield from _paragraphs(box)
    yield carried


def _outermost_paragraphs(element: Any) -> Iterator[Any]:
    for tag, child in _shown_children(element):
        if tag == "p":
            yield child
        else:
            yield from _outermost_paragraphs(child)


def _pieces(element: Any, boxes: list[Any]) -> Iterator[str]:
    for tag, child in _shown_children(element):
        if tag == "t":
            yield child.text or ""
        elif tag in _SIGNS:
            yield _SIGNS[tag]
        elif tag == "txbxContent":
            boxes.append(child)
        else:
            yield from _pieces(child, boxes)


def _shown_children(element: Any) -> Iterator[tuple[str, Any]]:
    for child in element.iterchildren("{*}*"):
        tag = child.tag.rpartition("}")[2]
        if tag not in _LEFT_OUT and not _is_unseen(tag, child):
            yield tag, child


def _is_unseen(tag: str, element: Any) -> bool:
    """Hidden text, a deleted table row, or a form field's "Click here to enter text"."""
    path = {"r": "{*}rPr/{*}vanish", "tr": "{*}trPr/{*}del", "sdt": "{*}sdtPr/{*}showingPlcHdr"}.get(tag)
    switch = element.find(path) if path else None
    return switch is not None and not any(
        key.endswith("}val") and value in _OFF for key, value in switch.attrib.items()
    )
