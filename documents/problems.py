"""Why a file gives no essay, and how to mend it."""

from enum import Enum

from documents.errors import BadInput
from documents.limits import MAX_ESSAY_CHARS, MAX_UNPACKED_BYTES, MAX_UPLOAD_BYTES

MAX_PILE_ESSAYS = 1_000


class Cause(Enum):
    """Each goes on from the file's name."""

    EMPTY = "has no words in it. Check that it is the right file, and that it was saved."
    DAMAGED = "is damaged, or was only partly copied. Save or download it again."
    LOCKED = "is locked with a password. Open it, and save a copy without the password."
    SCANNED = (
        "is a scan or a picture, with no text to read. Use the file that it was typed in, or type it up."
    )
    PARTLY_SCANNED = (
        "has a page that is a scan or a picture, so part of the essay could be missed. "
        "Use the file that it was typed in, or take that page out."
    )
    GARBLED = "has letters that cannot be read. Open it, and save it as DOCX."
    EMBEDDED = (
        "has another file embedded in it, which cannot be read, so part of the essay could be missed. "
        "Paste that file's text into the document, or take it out."
    )
    RECEIPT = "is Blackboard's receipt for an attempt, with no essay in it. Upload the file that it lists."
    OLD_WORD = "is an old Word file (.doc). Open it in Word, and save it as DOCX."
    OLD_OFFICE = "is an old Office file. Open it, and save it as DOCX or XLSX."
    OPEN_DOCUMENT = (
        "is an OpenDocument file, but no text or spreadsheet. Open it, and save it as DOCX or XLSX."
    )
    PAGES = "is an Apple Pages or Numbers file. Open it, and choose File, Export To, Word or Excel."
    RICH_TEXT = "is a rich text file (.rtf). Open it, and save it as DOCX."
    LINK = "is only a link to Google Docs. Open it, and choose File, Download, Microsoft Word."
    OTHER_ARCHIVE = "is packed in a way that cannot be opened here. Unpack it, and upload the files in it."
    OTHER_FORMAT = "is not a kind of file that can be read here. Save the essay as DOCX, ODT, PDF or TXT."
    TOO_LONG = f"is too long: an essay can have {MAX_ESSAY_CHARS:,} characters. Shorten it, or split it up."
    TOO_BIG = f"is over {MAX_UPLOAD_BYTES >> 20} MB. Take out any pictures, or split it up."
    UNPACKS_TOO_BIG = f"takes the upload over {MAX_UNPACKED_BYTES >> 20} MB when unpacked. Split it up."
    TOO_MANY = f"takes the upload over {MAX_PILE_ESSAYS:,} essays. Split it up."
    NO_FILES = "has no files in it. Pack the essays again."
    TOO_COSTLY = (
        "has too much in it to read, such as drawings, formatting or empty lines. "
        "Copy its words into a new document."
    )
    TOO_MANY_CELLS = (
        "has too many rows or cells, or cells too far apart. "
        "Copy only the table to a new workbook, or split it."
    )
    TOO_MANY_FILES = "has too many files or folders in it to unpack. Pack only the essays again."
    BUSY = "could not be read just now, as the server is busy. Try again in a minute."
    NOT_TRIED = "was not read, as several files before it had too much in them. Upload it again without them."


class Unreadable(BadInput):
    def __init__(self, name: str, cause: Cause) -> None:
        super().__init__(f"{name} {cause.value}")
        self.name, self.cause = name, cause
