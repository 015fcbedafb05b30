import pytest

from documents.authors import AuthorFinder, Pupil
from documents.documents import Document

NAMES = "Zoë/O'Brien Sam/Baker Sam/Cole Max/Müller Ann/Lee Mary_Ann/Lee 明/李 Ali/Khan Ali/Khan".split()
FINDER = AuthorFinder(
    [Pupil(at, *name.replace("_", " ").split("/")) for at, name in enumerate(NAMES)], "Pets"
)


@pytest.mark.parametrize(
    ("source", "text", "name"),
    [
        ("Zoe OBrien - final (2).docx", "", "Zoë/O'Brien"),
        ("O’Brien, Zoe\u0308.pdf", "", "Zoë/O'Brien"),
        ("obrienzoe_1234_5678_my dog.docx", "", "Zoë/O'Brien"),
        ("zoe pets essay.txt", "", "Zoë/O'Brien"),
        ("5B.zip/Max Mueller_77_assignsubmission_file_/essay.docx", "", "Max/Müller"),
        ("SamB.docx", "", "Sam/Baker"),
        ("Mary Ann Lee.docx", "", "Mary_Ann/Lee"),
        ("Ann Lee.docx", "", "Ann/Lee"),
        ("李明.docx", "", "明/李"),
        ("Document1.docx", "My dog Max\nName: Sam Cole, 5B\nHe is brown.", "Sam/Cole"),
        ("Sam.docx", "By Sam Cole", "Sam/Cole"),
        ("Sam.docx", "", None),
        ("Ali Khan.docx", "", None),
        ("Zoe Smith.docx", "", None),
        ("My dog Max.docx", "", None),
        ("essay.docx", "Dear Max,", None),
        ("essay.docx", "My friend Sam Cole", None),
        ("essay.docx", "Sam Cole has a dog.", None),
        ("Sam Baker.docx", "Sam Cole", None),
    ],
)
def test_only_a_sure_match_is_suggested(source, text, name):
    found = FINDER.suggest(Document(source, text))
    assert (NAMES[found.candidates[0]] if found.is_sure else None) == name


def test_a_name_column_and_a_page_header_count():
    assert FINDER.suggest(Document("Sam Cole.csv", author="Baker, Sam")).candidates == (1,)
    assert FINDER.suggest(Document("essay.docx", header="Baker 1")).is_sure
