"""The text of a DOCX, as it reads with every tracked change accepted."""

import email
import email.policy
import io
import posixpath
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote

from documents.archives import part_sizes
from documents.capped import run_capped
from documents.encodings import decode_text
from documents.limits import MAX_ESSAY_CHARS
from documents.problems import Cause, Unreadable
from documents.symbols import in_font, symbol

MAX_XML_BYTES = 30 * 1024**2
MAX_XML_TAGS = 800_000  # the longest essay, formatted word by word, has a quarter of this
MAX_PARAGRAPHS = 50_000  # with the empty ones, and each cell of a table
MAX_RAW_CHARS = 10 * MAX_ESSAY_CHARS  # before white space is trimmed
# Fallback is a second copy of a text box, for old programs; rt is a reading aid above a word.
_LEFT_OUT = {"del", "moveFrom", "Fallback", "pPr", "rPr", "rt"}
_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_OFF = {"0", "false", "off"}
_UNREAD = {"chart": "a chart", "relIds": "a SmartArt diagram", "contentPart": "handwriting"}
_HTML_BLOCKS = ("p", "div", "br", "li", "td", "h1", "h2", "h3", "h4", "h5", "h6")


@dataclass(frozen=True)
class Contents:
    paragraphs: list[str]
    headers: list[str]
    unread: list[str] = field(default_factory=list)  # such as "a chart"


def read_docx(data: bytes, name: str) -> tuple[list[str], list[str]]:
    """The paragraphs of the body, and those of the page headers."""
    contents = docx_contents(data, name)
    return contents.paragraphs, contents.headers


def docx_contents(data: bytes, name: str, *, is_inserted: bool = False) -> Contents:
    return Contents(*run_capped(_docx_contents, data, name, is_inserted, name=name))


def _docx_contents(data: bytes, name: str, is_inserted: bool) -> tuple[list[str], list[str], list[str]]:
    try:
        with open_package(data, name) as archive:
            package = _Package(archive, name, is_inserted)
            body = within_limits(package.paragraphs(package.xml(package.main)), name)
            unread = list(dict.fromkeys(package.unread))
            tops = map(package.xml, package.linked("header"))
            headers = within_limits((text for top in tops for text in package.paragraphs(top)), name)
    except (Unreadable, MemoryError):
        raise
    except Exception as error:  # whatever the zip and XML readers raise
        raise Unreadable(name, Cause.DAMAGED) from error
    if not "".join(body).strip() and (package.linked("image") or unread):
        raise Unreadable(name, Cause.SCANNED)
    return body, headers, unread


def within_limits(paragraphs: Iterable[str], name: str) -> list[str]:
    kept, length = [], 0
    for text in paragraphs:
        kept.append(text)
        if (length := length + len(text)) > MAX_RAW_CHARS:
            raise Unreadable(name, Cause.TOO_LONG)
        if len(kept) > MAX_PARAGRAPHS:
            raise Unreadable(name, Cause.TOO_COSTLY if length <= MAX_ESSAY_CHARS else Cause.TOO_LONG)
    return kept


def open_package(data: bytes, name: str) -> zipfile.ZipFile:
    sizes = part_sizes(data, name)
    if sum(size for part, size in sizes.items() if part.endswith((".xml", ".rels"))) > MAX_XML_BYTES:
        raise Unreadable(name, Cause.TOO_LONG)
    return zipfile.ZipFile(io.BytesIO(data))


def parse_xml(data: bytes, name: str = "The file") -> Any:
    from lxml import etree

    if data.count(b"<") > MAX_XML_TAGS:
        raise Unreadable(name, Cause.TOO_COSTLY)
    try:
        return etree.fromstring(data, etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError as error:
        if error.code == etree.ErrorTypes.ERR_NO_MEMORY:
            raise MemoryError from error
        raise


class _Package:
    """Opens only the parts that have text, so that a broken link to any other does no harm."""

    def __init__(self, archive: zipfile.ZipFile, name: str, is_inserted: bool) -> None:
        self.archive, self.name, self.is_inserted = archive, name, is_inserted
        self.parts = {part.lower(): part for part in archive.namelist()}
        starts = [part for kind, part in self._links_of("").values() if kind == "officeDocument"]
        self.main = starts[0] if starts else "word/document.xml"
        self.links = self._links_of(self.main)
        self.unread: list[str] = []
        self.bytes_left = MAX_XML_BYTES  # one part may be linked to any number of times

    def read(self, part: str) -> bytes:
        return self.archive.read(self.parts[part])

    def xml(self, part: str) -> Any:
        return parse_xml(self.read(part), self.name)

    def linked(self, wanted: str) -> list[str]:
        return list(dict.fromkeys(part for kind, part in self.links.values() if kind == wanted))

    def _links_of(self, part: str) -> dict[str, tuple[str, str]]:
        folder, file = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{file}.rels")
        links = {}
        for link in self.xml(listing).iterchildren("{*}Relationship") if listing in self.parts else ():
            target = unquote(link.get("Target", "")).replace("\\", "/").lower()
            target = posixpath.normpath(posixpath.join(folder, target)).lstrip("/")
            if target in self.parts:
                links[link.get("Id")] = link.get("Type", "").rpartition("/")[2], target
        return links

    def paragraphs(self, root: Any) -> Iterator[str]:
        """python-docx's own `text` misses tracked insertions, text boxes and form fields, hence this walk."""
        carried = ""
        for tag, paragraph in _blocks(root):
            if tag == "altChunk":
                yield from self._inserted(paragraph)
                continue
            boxes: list[Any] = []
            carried += "".join(self._pieces(paragraph, boxes))
            if not _runs_on(paragraph):
                yield carried
                carried = ""
            for box in boxes:
                yield from self.paragraphs(box)
        yield carried

    def _pieces(self, element: Any, boxes: list[Any]) -> Iterator[str]:
        for tag, child in _shown_children(element):
            if tag == "t":
                yield in_font(child.text or "", _attribute(element.find("{*}rPr/{*}rFonts"), "ascii"))
            elif tag in _SIGNS:
                yield _SIGNS[tag]
            elif tag in ("sym", "symEx"):
                yield symbol(_attribute(child, "char"), _attribute(child, "font"))
            elif tag == "txbxContent":
                boxes.append(child)
            elif tag == "OLEObject" and child.get("ProgID", "").startswith("Equation"):
                self.unread.append("an equation")
            elif tag in ("OLEObject", "objectEmbed", "subDoc"):
                raise Unreadable(self.name, Cause.EMBEDDED)
            elif tag in _UNREAD:
                self.unread.append(_UNREAD[tag])
            else:
                yield from self._pieces(child, boxes)

    def _inserted(self, chunk: Any) -> list[str]:
        """Web editors put the whole text in a file of its own, which Word merges on opening."""
        _, part = self.links.get(_attribute(chunk, "id"), ("", ""))
        data = self.read(part) if part and not self.is_inserted else b""
        is_docx = data.startswith(b"PK\x03\x04")
        self.bytes_left -= sum(part_sizes(data, self.name).values()) if is_docx else len(data)
        if self.bytes_left < 0:
            raise Unreadable(self.name, Cause.TOO_LONG)
        if is_docx:
            contents = docx_contents(data, self.name, is_inserted=True)
            self.unread += contents.unread
            return contents.paragraphs
        if data and part.endswith((".mht", ".mhtml")):
            page = email.message_from_bytes(data, policy=email.policy.default).get_body(("html",))
            if page is not None and isinstance(html := page.get_payload(decode=True), bytes):
                return _html_paragraphs(decode_text(html, self.name))
        if data and part.endswith((".htm", ".html", ".xhtml")):
            return _html_paragraphs(decode_text(data, self.name))
        if data and part.endswith(".txt"):
            return decode_text(data, self.name).splitlines()
        raise Unreadable(self.name, Cause.EMBEDDED)


def _html_paragraphs(html: str) -> list[str]:
    from lxml import etree

    root = etree.fromstring(html.encode(), etree.HTMLParser(encoding="utf-8", remove_comments=True))
    etree.strip_elements(root, "head", "script", "style", with_tail=False)
    for block in root.iter(*_HTML_BLOCKS):
        block.text, block.tail = f"\u2029{block.text or ''}", f"\u2029{block.tail or ''}"
    return [" ".join(text.split()) for text in "".join(root.itertext()).split("\u2029")]


def _runs_on(paragraph: Any) -> bool:
    """Its end was deleted, or it is a drop cap: Word gives that one letter a paragraph of its own."""
    is_drop_cap = _attribute(paragraph.find("{*}pPr/{*}framePr"), "dropCap") in ("drop", "margin")
    return is_drop_cap or paragraph.find("{*}pPr/{*}rPr/{*}del") is not None


def _blocks(element: Any) -> Iterator[tuple[str, Any]]:
    for tag, child in _shown_children(element):
        if tag in ("p", "altChunk"):
            yield tag, child
        else:
            yield from _blocks(child)


def _attribute(element: Any, name: str) -> str:
    """In any namespace, since Strict Open XML has its own."""
    attributes = () if element is None else element.attrib.items()
    return next((value for key, value in attributes if key.endswith(f"}}{name}")), "")


def _shown_children(element: Any) -> Iterator[tuple[str, Any]]:
    for child in element.iterchildren("{*}*"):
        tag = child.tag.rpartition("}")[2]
        if tag not in _LEFT_OUT and not _is_unseen(tag, child):
            yield tag, child


def _is_unseen(tag: str, element: Any) -> bool:
    """Hidden text, a deleted table row, or a form field's "Click here to enter text"."""
    path = {"r": "{*}rPr/{*}vanish", "tr": "{*}trPr/{*}del", "sdt": "{*}sdtPr/{*}showingPlcHdr"}.get(tag)
    switch = element.find(path) if path else None
    return switch is not None and _attribute(switch, "val") not in _OFF
