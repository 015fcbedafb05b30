"""Reads the files that people bring: DOCX, ODT, PDF, ZIP, text and tables. It needs no Django and no model.

A name is imported on first use.
"""

from typing import TYPE_CHECKING

from plumbing.forwarding import forward_old_paths
from plumbing.front_door import open_lazily

if TYPE_CHECKING:
    from documents.archives import Member, is_litter, unpack, without_receipts
    from documents.authors import AuthorFinder, Pupil, Suggestion
    from documents.capped import read_capped
    from documents.documents import Document, read_document, read_essays
    from documents.encodings import decode_text, guessed_encoding, readings
    from documents.errors import BadInput
    from documents.formats import format_of
    from documents.json_rows import has_too_many_values
    from documents.limits import MAX_UNPACKED_BYTES, MAX_UPLOAD_BYTES
    from documents.lists import ListReader
    from documents.pictures import LONGEST_SIDE, MAX_JPEG_PIXELS, MAX_PIXELS, redrawn
    from documents.problems import MAX_PILE_ESSAYS, Cause, Unreadable
    from documents.sheets import Sheet, SheetReader, is_text
    from documents.tables import read_rows, read_uploaded_rows
    from documents.words import count_words, fold, normalised, plain

forward_old_paths()
open_lazily(__name__)
