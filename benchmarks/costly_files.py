"""What a hostile or untidy file costs to read: CPU seconds, peak memory, and the answer.

    ./run python benchmarks/costly_files.py [WORD ...]     # only the rows with one of these words

Each file is read by a new process. CPU is that of the call and of the capped process together. Memory is the
most that the two held at once, less what the first held before the call. It needs the development libraries.
"""

import argparse
import multiprocessing
import os
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

import django
import psutil

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests import costly_files as make
from tests.costly_files import HEAP, LAST_ROW, MB

MOST_SECONDS, MOST_MB = 6, 250
GIVE_UP_SECONDS, GIVE_UP_MB = 15, 1_500
SENTENCE = b"My dog is small and brown, and he likes to run after the ball in our park."
RUN = '<w:r><w:rPr><w:rFonts w:ascii="Arial" w:hAnsi="Arial"/><w:sz w:val="24"/></w:rPr><w:t>dog </w:t></w:r>'
RECEIPT = "Name: Anna Example (anna)\nAssignment: Pets\nDate: today\nSubmission Field:\n{}\nComments:\n"
LIBRARY = b'{"format": "draftlight-library", "version": 1, "items": [%b[]]}'


def _shared_string() -> bytes:
    rows = (f'<row r="{at}"><c r="A{at}" t="s"><v>0</v></c></row>' for at in range(1, 5_000))
    return make.xlsx(rows, f"<si><t>{'a' * MB}</t></si>")


def _nested_forms() -> bytes:
    forms = [b"/X%d Do " % (level + 1) * 10 for level in range(9)]
    return make.pdf(b"/X0 Do", forms=[*forms, b"0 0 1 1 re f"])


# By the reader that each goes to.
FILES: dict[str, dict[str, Callable[[], bytes]]] = {
    "essay": {
        "TXT, a heap of marks": HEAP.encode,
        "TXT, 20 MB of line ends": lambda: "😀".encode() + b"\n" * (20 * MB - 9) + b"a",
        "TXT, a receipt that backtracks": lambda: RECEIPT.format(f"no {'text' * 15_000}.x").encode(),
        "DOCX, a heap of marks": lambda: make.docx(make.paragraph(HEAP)),
        "DOCX, 5 million empty paragraphs": lambda: make.docx("<w:p/>" * 5_000_000),
        "DOCX, 900,000 empty paragraphs": lambda: make.docx("<w:p/>" * 900_000),
        "DOCX, 3 million attributes": lambda: make.docx('<w:b a="" b="" c="" d="" e=""/>' * 600_000),
        "DOCX, nested 100,000 deep": lambda: make.docx("<w:sdt>" * 100_000 + "</w:sdt>" * 100_000),
        "DOCX, entities": lambda: make.docx(make.paragraph("&e9;"), make.LAUGHS),
        "DOCX, false sizes": lambda: make.with_false_sizes(make.docx(" " * 200 * MB)),
        "DOCX, real: 100,000 characters, a run a word": lambda: make.docx(f"<w:p>{RUN * 100}</w:p>" * 245),
        "ODT, 3 million empty paragraphs": lambda: make.open_document("text", "<text:p/>" * 3_000_000),
        "ODT, 90 million spaces": lambda: make.open_document(
            "text", "<text:p>a" + '<text:s text:c="999"/>' * 900_000 + "a</text:p>"
        ),
        "PDF, 10 million rectangles": lambda: make.pdf(b"0 0 1 1 re f\n" * 10_000_000),
        "PDF, 300 pages of rectangles": lambda: make.pdf(b"0 0 1 1 re f\n" * 100_000, pages=300),
        "PDF, a stream of 400 MB": lambda: make.pdf(b" " * 400 * MB),
        "PDF, forms in forms": _nested_forms,
        "PDF, 20,000 pages": lambda: make.pdf(make.printed(SENTENCE), pages=20_000),
        "PDF, 30,000 lines on a page": lambda: make.pdf(make.printed(*[b"a"] * 30_000)),
        "PDF, real: 100,000 characters": lambda: make.pdf(make.printed(*[SENTENCE] * 48), pages=27),
        "XLSX, a 1 MB string in 5,000 cells": _shared_string,
        "CSV, 20 MB of commas": lambda: b"name,text\n" + b"," * (20 * MB - 11) + b"a",
        "CSV, 5 million rows": lambda: b"name,text\n" + b"a,b\n" * 5_000_000,
        "ZIP, 200 MB of nothing": lambda: make.with_false_sizes(make.packed({"a.txt": bytes(200 * MB)})),
        "ZIP, in a ZIP, 99 MB": lambda: make.packed({"a.zip": make.packed({"a.txt": b"a" * 99 * MB})}),
        "ZIP, 200,000 folders": lambda: make.packed({f"{at}/": "" for at in range(200_000)}, 0),
        "ZIP, real: 1,000 essays": lambda: make.packed(
            {f"{at}.docx": make.docx(make.paragraph(SENTENCE.decode()) * 25) for at in range(1_000)}
        ),
    },
    "roster": {
        "XLSX, 50,000 rows": lambda: make.xlsx(make.roster_rows(50_000)),
        "XLSX, 500,000 rows": lambda: make.xlsx(make.roster_rows(500_000)),
        "XLSX, a cell in XFD on 1,500 rows": lambda: make.xlsx(
            make.roster_rows(1_500, make.cell("XFD{0}", "x"))
        ),
        "XLSX, 5 million shared strings": lambda: make.xlsx([], "<si><t>a</t></si>" * 5_000_000),
        "XLSX, false sizes": lambda: make.with_false_sizes(make.xlsx([" " * 400 * MB])),
        "XLSX, real: 5,000 rows": lambda: make.xlsx(make.roster_rows(5_000)),
        "XLSX, real: formatted in XFD": lambda: make.xlsx(make.roster_rows(5_000, '<c r="XFD{0}" s="0"/>')),
        "XLSX, real: formatted to the last row": lambda: make.xlsx(
            [*make.roster_rows(5_000), *make.blank_rows(5_002)]
        ),
        "XLSX, real: a space in the last cell": lambda: make.xlsx(
            [*make.roster_rows(5_000), make.row(LAST_ROW, more=make.cell("XFD{0}", " "))]
        ),
        "XLS, a cell in each corner": lambda: make.xls({(0, 0): "Name", (1, 0): "Al", (65_535, 255): "x"}),
        "ODS, a cell repeated all over": lambda: make.ods(make.ods_row("Al", down=LAST_ROW, across=90)),
        "ODS, real: formatted to the last cell": lambda: make.ods(
            make.ods_row("Name"), make.ods_row("Al Ray"), make.ods_row("", down=LAST_ROW - 2, across=16_384)
        ),
        "CSV, a heap of marks": lambda: f"Name\n{HEAP}".encode(),
        "CSV, 20 MB of line ends": lambda: b"\n" * (20 * MB - 9) + b"Al Ray",
        "CSV, one cell of 20 MB": lambda: "Name\n😀".encode() + b"a" * (20 * MB - 9),
        "CSV, 20 MB of unknown accents": lambda: b"Zo\xeb Ray\n" * (2 * MB),
        "CSV, 5,000 names of 20 words": lambda: b"Name\n" + (b"a " * 20 + b"\n") * 5_000,
        "CSV, real: commas to the last row": lambda: b"First,Last\r\nAl,Ray\r\n" + b",\r\n" * (LAST_ROW - 2),
    },
    "rubric": {
        "CSV, a heap of marks": lambda: f"Criterion,{HEAP},B\nIdeas,a,b".encode(),
        "CSV, a million levels": lambda: b"Criterion" + b",a" * MB + b"\nIdeas,Good",
    },
    "library": {
        "JSON, 6 million lists": lambda: LIBRARY % (b"[]," * 6_000_000),
        "JSON, nested a million deep": lambda: LIBRARY % (b"[" * MB),
        "JSON Lines, 6 million rows": lambda: b"{}\n" * 6_000_000,
    },
    "picture": {
        "PNG, 150 million pixels": lambda: make.picture("PNG", 15_000, 10_000, "1"),
        "PNG, one row of 25 million": lambda: make.picture("PNG", 25_000_000, 1),
        "PNG, real: 25 million, see-through": lambda: make.picture("PNG", 5_000, 5_000, "RGBA"),
        "WebP, 25 million pixels": lambda: make.picture("WEBP", 5_000, 5_000, lossless=True, method=0),
        "WebP, real: 12 million pixels": lambda: make.picture("WEBP", 4_032, 3_024, method=0),
        "JPEG, progressive, 64 million pixels": lambda: make.picture(
            "JPEG", 9_248, 6_936, progressive=True, subsampling=0
        ),
        "JPEG, real: progressive, 24 million pixels": lambda: make.picture(
            "JPEG", 6_000, 4_000, progressive=True, subsampling=0
        ),
        "JPEG, 20,000 scans": lambda: make.jpeg_of_many_scans(20_000),
        "JPEG, real: 64 million pixels": lambda: make.picture("JPEG", 9_248, 6_936),
    },
}


def _readers() -> dict[str, Callable[[bytes], str]]:
    from classroom.library.files import _read
    from classroom.library.pictures import clean_picture
    from classroom.roster.names import read_names
    from classroom.roster.questions import Interview
    from classroom.roster.sheets import ask_encoding, read_file
    from classroom.rubrics.reading import read_rubric
    from documents import Member, format_of, read_essays, unpack

    def essay(data: bytes) -> str:
        members = unpack(data, "It") if format_of(data, "It") == "zip" else [Member("It", data)]
        if problem := members[0].problem:
            return f"Its file {problem.value}"
        found = [one for member in members for one in read_essays(member.data, member.path)]
        return f"read: {sum(len(one.text) for one in found):,} characters"

    def roster(data: bytes) -> str:
        sheets = read_file(data, "It", ask_encoding(data, Interview({})))
        return f"read: {len(read_names(sheets, Interview({}))):,} names"

    return {
        "essay": essay,
        "roster": roster,
        "rubric": lambda data: f"read: {len(read_rubric(data, 'It').criteria)} criteria",
        "library": lambda data: f"read: {len(_read(data, 'It')[0])} items",
        "picture": lambda data: f"read: {clean_picture(data).width:,} pixels wide",
    }


def _cpu_seconds() -> float:
    ended = resource.getrusage(resource.RUSAGE_CHILDREN)
    running = sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children())
    return float(time.process_time() + ended.ru_utime + ended.ru_stime + running)


def _read_here(read: Callable[[bytes], str], path: Path, results: Connection) -> None:
    from classroom.errors import Refused
    from documents import BadInput

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_CPU, (GIVE_UP_SECONDS, GIVE_UP_SECONDS))
    results.send(psutil.Process().memory_info().rss)
    try:
        answer = read(path.read_bytes())
    except (BadInput, Refused) as error:
        answer = str(error)
    results.send((_cpu_seconds(), answer))


def _measure(read: Callable[[bytes], str], path: Path) -> tuple[float, float, str]:
    ours, theirs = multiprocessing.Pipe()
    reading = multiprocessing.get_context("fork").Process(target=_read_here, args=(read, path, theirs))
    reading.start()
    process = psutil.Process(reading.pid)
    family, looked = [process], 0.0
    before = peak = ours.recv()
    while reading.is_alive():
        with suppress(psutil.Error):
            if time.monotonic() - looked > 0.05:  # less than a capped process takes to start
                # Until it runs its own program, a child is counted with its parent's memory.
                started = (one for one in process.children() if one.cmdline() != process.cmdline())
                family, looked = [process, *started], time.monotonic()
            peak = max(peak, sum(one.memory_info().rss for one in family))
            if peak - before > GIVE_UP_MB * MB:
                process.kill()
        time.sleep(0.01)
    seconds, answer = ours.recv() if ours.poll() else (float("inf"), "NO ANSWER")
    return seconds, (peak - before) / MB, answer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*")
    options = parser.parse_args()
    missed = 0
    print("| as | file | KB | CPU s | peak MB | answer |\n| --- | --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE="draftlight.settings", DRAFTLIGHT_DATA_DIR=folder)
        django.setup()
        readers = _readers()
        for reader, files in FILES.items():
            for label, made in files.items():
                if options.words and not any(word in f"{reader} {label}" for word in options.words):
                    continue
                size = (path := Path(folder, "file")).write_bytes(made())
                seconds, peak, answer = _measure(readers[reader], path)
                is_lost = "real:" in label and not answer.startswith("read:")
                missed += seconds > MOST_SECONDS or peak > MOST_MB or is_lost
                cells = reader, label, f"{size / 1024:,.0f}", f"{seconds:.1f}", f"{peak:.0f}", answer[:70]
                print(f"| {' | '.join(cells)} |", flush=True)
    sys.exit(f"{missed} took over {MOST_SECONDS} s or {MOST_MB} MB, or lost a real file." if missed else 0)


if __name__ == "__main__":
    main()
