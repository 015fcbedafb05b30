"""A pupil's file, read for the editor."""

from django.core.files.uploadedfile import UploadedFile

from classroom.errors import Refused
from documents import MAX_UPLOAD_BYTES, Cause, Unreadable, read_document

_SAVE_AGAIN = "Save it as a Word file (.docx), then try again."
_WRONG_KIND = "We can only open Word files (.docx), .odt files and text files (.txt). Choose one of those."
_PASTE = "Copy your words, and paste them into the box."
_TOO_BIG = "That file is too big. Take out the pictures, then try again."
IN_A_CHILDS_WORDS = {
    Cause.EMPTY: "That file has no words in it. Is it the right file?",
    Cause.DAMAGED: "That file is broken, so we cannot open it. Save it again, or ask your teacher.",
    Cause.LOCKED: "That file is locked with a password. Save it with no password, then try again.",
    Cause.SCANNED: "That is a picture. We cannot read pictures, so please type your words in the box.",
    Cause.GARBLED: f"We cannot read the letters in that file. {_SAVE_AGAIN}",
    Cause.EMBEDDED: f"That file has another file inside it, which we cannot read. {_PASTE}",
    Cause.OLD_WORD: f"That is an old kind of Word file. {_SAVE_AGAIN}",
    Cause.OPEN_DOCUMENT: f"We cannot open that kind of file. {_SAVE_AGAIN}",
    Cause.RICH_TEXT: f"We cannot open that kind of file. {_SAVE_AGAIN}",
    Cause.PAGES: f"We cannot open Pages files. {_SAVE_AGAIN}",
    Cause.LINK: "That file is only a link. In Google Docs, choose File, Download, Microsoft Word.",
    Cause.TOO_LONG: "That file has too many words. Make it shorter, then try again.",
    Cause.TOO_COSTLY: f"That file has too much in it, so we cannot open it. {_PASTE}",
    Cause.BUSY: "We are too busy to open your file just now. Try again in a minute.",
    Cause.TOO_BIG: _TOO_BIG,
    Cause.UNPACKS_TOO_BIG: _TOO_BIG,
}


def text_of(file: UploadedFile | None) -> str:
    if file is None:
        raise Refused("Choose a file first.")
    if (file.size or 0) > MAX_UPLOAD_BYTES:
        raise Refused(_TOO_BIG)
    try:
        document = read_document(file.read(), file.name or "", ("docx", "odt", "text"))
    except Unreadable as error:
        raise Refused(IN_A_CHILDS_WORDS.get(error.cause, _WRONG_KIND)) from error
    if document.unread:
        raise Refused(f"That file has {document.unread} in it, which we cannot read. {_PASTE}")
    return document.text
