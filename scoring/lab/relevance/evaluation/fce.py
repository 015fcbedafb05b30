"""The XML of the Cambridge FCE release. A prompt's id is its exam and its question: `0100_2000_6/5a`."""

import re
from collections.abc import Container, Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from scoring.errors import BadInput

_ANSWER = re.compile(r"answer\d+")
_INLINE = {"NS", "i", "b", "u", "em", "hi"}  # these may stand inside a word; other tags end a line


def read_fce_prompts(folder: Path) -> dict[str, str]:
    """A question with choices (`<qq>`) also gives one prompt for each choice, after the shared text."""
    prompts = {}
    for path in sorted(folder.glob("*.xml")):
        for question in _parse(path).iter("q"):
            number = _number(question.get("n", ""))
            prompts[f"{path.stem}/{number}"] = _text(question)
            shared = _text(question, without="qq")
            for choice in question.iter("qq"):
                part = _number(choice.get("nn", ""))
                full = part if part.startswith(number) and part != number else number + part
                prompts[f"{path.stem}/{full}"] = f"{shared}\n{_text(choice)}".strip()
    return prompts


def read_fce_answers(folder: Path, prompt_ids: Container[str]) -> Iterator[tuple[str, str, str]]:
    """Each answer's id, its prompt's id, and its text as the learner wrote it."""
    for path in sorted(folder.glob("*/*.xml")):
        exam = path.parent.name
        for answer in _parse(path).iter():
            if not _ANSWER.fullmatch(answer.tag):
                continue
            prompt_id = f"{exam}/{_number(answer.findtext('question_number', ''))}"
            if prompt_id not in prompt_ids and prompt_id[-1].isalpha():
                prompt_id = prompt_id[:-1]  # a choice that the prompt file does not mark
            written = answer.find("coded_answer")
            text = "" if written is None else _text(written, without="c")
            yield f"{exam}/{path.stem}/{answer.tag}", prompt_id, text


def _parse(path: Path) -> Element:
    try:
        return ElementTree.fromstring(path.read_bytes())
    except (ParseError, DefusedXmlException, OSError) as error:
        raise BadInput(f"Could not read {path} as XML ({error}). Unpack the release again.") from error


def _number(label: str) -> str:
    return "".join(filter(str.isalnum, label.lower())).lstrip("0")


def _text(element: Element, without: str = "") -> str:
    lines = (" ".join(line.split()) for line in "".join(_pieces(element, without)).split("\0"))
    return "\n".join(filter(None, lines))


def _pieces(element: Element, without: str) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if child.tag != without:
            edge = "" if child.tag in _INLINE else "\0"  # XML cannot hold this character
            yield from (edge, *_pieces(child, without), edge)
        yield child.tail or ""
