"""The text of an ODT, as it reads with every tracked change accepted."""

from collections.abc import Iterator
from typing import Any

from documents.capped import run_capped
from documents.problems import Cause, Unreadable
from documents.word import Contents, open_package, parse_xml, within_limits

MOST_SPACES = 100  # in a row; the file only gives their number
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_LEFT_OUT = {"tracked-changes", "annotation", "note", "ruby-text", "placeholder", "hidden-text", "number"}
_SIGNS = {"tab": "\t", "line-break": "\n"}


def odt_contents(data: bytes, name: str) -> Contents:
    return Contents(*run_capped(_odt_contents, data, name, name=name))


def _odt_contents(data: bytes, name: str) -> tuple[list[str], list[str], list[str]]:
    try:
        with open_package(data, name) as archive:
            root = parse_xml(archive.read("content.xml"), name)
            has_styles = "styles.xml" in archive.namelist()
            styles = parse_xml(archive.read("styles.xml"), name) if has_styles else root
        hidden = {
            value
            for style in root.iterfind("{*}automatic-styles/{*}style")
            if style.find(f"*[@{_TEXT}display='none']") is not None
            for key, value in style.attrib.items()
            if key.endswith("}name")
        }
        body = root.find("{*}body")
        paragraphs = within_limits(_paragraphs(body, hidden), name)
        tops = styles.iter("{*}header", "{*}header-first", "{*}header-left")
        headers = within_limits((text for top in tops for text in _paragraphs(top, set())), name)
    except (Unreadable, MemoryError):
        raise
    except Exception as error:  # whatever the zip and XML readers raise
        raise Unreadable(name, Cause.DAMAGED) from error
    if body.find(".//{*}object-ole") is not None:
        raise Unreadable(name, Cause.EMBEDDED)
    if not "".join(paragraphs).strip() and body.find(".//{*}image") is not None:
        raise Unreadable(name, Cause.SCANNED)
    has_object = body.find(".//{*}object") is not None
    return paragraphs, headers, ["a chart or a formula"] if has_object else []


def _tag(element: Any, hidden: set[str]) -> str:
    """Empty for what is not shown."""
    tag = element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""
    is_hidden = element.get(f"{_TEXT}style-name") in hidden or element.get(f"{_TEXT}display") == "none"
    return "" if is_hidden or tag in _LEFT_OUT else tag


def _paragraphs(element: Any, hidden: set[str]) -> Iterator[str]:
    for child in element:
        if (tag := _tag(child, hidden)) in ("p", "h"):
            frames: list[Any] = []
            yield "".join(_pieces(child, hidden, frames))
            for frame in frames:
                yield from _paragraphs(frame, hidden)
        elif tag:
            yield from _paragraphs(child, hidden)


def _pieces(element: Any, hidden: set[str], frames: list[Any]) -> Iterator[str]:
    yield (element.text or "").replace("\n", " ")
    for child in element:
        tag = _tag(child, hidden)
        if tag == "s":
            yield " " * min(int(child.get(f"{_TEXT}c", 1)), MOST_SPACES)
        elif tag in _SIGNS:
            yield _SIGNS[tag]
        elif tag and child.tag.startswith(_TEXT):
            yield from _pieces(child, hidden, frames)
        elif tag:
            frames.append(child)
        yield (child.tail or "").replace("\n", " ")
