"""Reading rosters, through the command. A dry run has no database to use here."""

import io
import json

import pytest
from django.core.management import CommandError, call_command
from openpyxl import Workbook

TWO = [("Zoë", "O'Brien"), ("José", "Núñez")]


@pytest.fixture
def read(tmp_path):
    def names_in(content, *flags):
        path, out = tmp_path / "list", io.StringIO()
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        call_command("import_roster", "--dry-run", str(path), *flags, stdout=out)
        return [tuple(json.loads(line).values()) for line in out.getvalue().splitlines()]

    return names_in


def workbook(**sheets):
    book, data = Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        "\ufefffirst_name;last_name\r\nZoë;O'Brien\r\nJosé;Núñez\r\n;\r\n",
        "Surname\tForename\nO'Brien\tZoë\nNúñez\tJosé\n".encode("utf-16"),
        "Vorname;Name\nZoë;O'Brien\nJosé;Núñez\n".encode("cp1252"),
        "Nom,Prénom\nO'Brien,Zoë\nNúñez,José",
        "Nombre,Apellidos\nZoe\u0308,O'Brien\n José\u00a0, Núñez",
        "Pupils\nYear 5, autumn\n\nID,Student First Name,Student Surname,Parent name\n"
        "1,Zoë,O'Brien,Ann Ray\n\n2,José,Núñez,Bo Ray\nTotal,2,,\n",
        "Name\nZoë O'Brien\nJosé Núñez\n",
        "Name\nO'Brien, Zoë\nNúñez, José\n",
        'Student,Class\n"O\'Brien, Zoë",5A\n"Núñez, José",5B\n',
        "Name (last first)\nO'Brien Zoë\nNúñez José\n",
        "Name,First name\nZoë O'Brien,Zoë\nJosé Núñez,José\n",
        "Class 5B\n1. Zoë O'Brien\n2. Núñez, José\n",
        "O'Brien, Zoë\nNúñez, José",
        "Name\n\x1b[32mZoë O'Brien\x1b[0m\nJosé\x00Núñez",
        "17;Zoë O'Brien;zoe@example.org\n18;José Núñez;jose@example.org",
        "First name   Last name\nZoë          O'Brien\nJosé         Núñez",
        "| First | Last |\n|---|---|\n| Zoë | O'Brien |\n| José | Núñez |",
        workbook(Notes=[["Ask the office"]], A=[["Year 5"], [], ["Given name", "Family name"], *TWO]),
    ],
)
def test_the_ways_that_schools_write_one_list(read, content):
    assert read(content) == TWO


def test_names_that_need_no_question(read):
    names = read("李明\nAna de la Cruz\nSam Lee Jr.\nLee, Sam, Jr.\nSmith, Mary Ann")
    lee = ("Sam", "Lee Jr.")
    assert names == [("李明", ""), ("Ana", "de la Cruz"), lee, lee, ("Mary Ann", "Smith")]


@pytest.mark.parametrize(
    ("content", "flags", "expected"),
    [
        ("Mary Ann Smith", "--split last-word", [("Mary Ann", "Smith")]),
        ("José Núñez Vega", "--split first-word", [("José", "Núñez Vega")]),
        ("DUPONT Marie", "--order last-first", [("Marie", "DUPONT")]),
        ("O'Brien,Zoë\nNúñez,José", "--first-column 2 --last-column 1 --first-row pupil", TWO),
        ("Jina;Ukoo\nZoë;O'Brien\nJosé;Núñez", "--first-column 1 --last-column 2 --first-row headings", TWO),
        ("First,First,Last\nZoë,Zo,O'Brien", "--first-column 1 --last-column 3", TWO[:1]),
        ("Zoë O'Brien\n王 Li\nJosé Núñez", "--order first-last", [TWO[0], ("王", "Li"), TWO[1]]),
        ("Pupil 1", "--odd-lines keep", [("Pupil", "1")]),
    ],
)
def test_what_is_ambiguous_is_asked_and_a_flag_answers(read, content, flags, expected):
    with pytest.raises(CommandError, match=flags.split()[0]):
        read(content)
    assert read(content, *flags.split()) == expected


def test_a_pupil_called_like_a_heading_does_not_hide_the_rows_above(read):
    rows = "Al,Ray\nBo,Ray\nCy,Ray\nDi,Ray\nEd,Child\nFay,Ray"
    assert len(read(rows, "--first-column", "1", "--last-column", "2", "--first-row", "pupil")) == 6


def test_the_usual_orders_can_be_overruled(read):
    assert read("O'Brien Zoë\nJosé, Núñez", "--order", "last-first", "--comma-order", "first-last") == TWO


def test_one_class_of_a_school_wide_list(read):
    book = workbook(A=[["First", "Last"], TWO[0]], B=[["Surname", "Name"], TWO[1][::-1]])
    assert read(book) == TWO
    assert read(book, "--group", "B") == TWO[1:]
    with pytest.raises(CommandError, match="--group"):
        read(book, "--group", "C")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no names"),
        ("first,last\n", "no names"),
        (b"%PDF-1.7", "is a PDF"),
        (b"PK\x03\x04broken", "damaged"),
        ("Name,Class\nO'Brien, Zoë,5A", "line 2 has 3 cells"),
        ('Name\n"Zoë\nJosé', "quotation mark"),
        ("Surname\nLee", "last names only"),
        ("x" * 90, "too long"),
        ("Name\n" + "Sam Lee\n" * 5_001, "over 5,000 rows"),
    ],
)
def test_a_list_that_cannot_be_used_says_why(read, content, cause):
    with pytest.raises(CommandError, match=cause):
        read(content)


@pytest.mark.parametrize(
    "content",
    [
        'Student,ID\n  Points Possible,\n"O\'Brien, Zoë",1\n"Núñez, José",2\n"Student, Test",3',
        "role,givenName,familyName\nteacher,Al,Ray\nstudent,Zoë,O'Brien\nparent,Bo,Ray\nstudent,José,Núñez",
        "First name|Last name\nZoë|O'Brien\nJosé|Núñez\nBoys: 1 | Girls: 1",
        "First name,Last name\nZoë,O'Brien\nJosé,Núñez\nBoys 1,Girls 1",
    ],
)
def test_rows_that_are_no_pupils(read, content):
    assert read(content) == TWO


@pytest.mark.parametrize("content", ["Name\nRay, Al Jr.", "First,Last\nAl Jr.,Ray", "Name\nRay Jr., Al"])
def test_a_suffix_goes_with_the_last_name(read, content):
    assert read(content) == [("Al", "Ray Jr.")]


def test_a_name_after_a_hundred_commas(read):
    with pytest.raises(CommandError, match="too far to the right"):
        read("," * 100 + "Al Ray")


def test_preferred_names_are_used_if_wanted(read):
    content = "Forename,Known as,Surname\nAlbert,Al,Ray\nBo,,Ray"
    assert read(content) == [("Albert", "Ray"), ("Bo", "Ray")]
    assert read(content, "--preferred", "yes") == [("Al", "Ray"), ("Bo", "Ray")]


def test_guessed_accents_are_said_and_can_be_chosen(read, capsys):
    content = "First;Last\nZoë;O'Brien\nJosé;Núñez"
    read(content)
    assert "guessed" not in capsys.readouterr().err
    read(content.encode("mac_roman"))
    said = capsys.readouterr().err
    assert "guessed" in said and "--encoding mac-roman  Zoë, José, Núñez" in said
    assert read(content.encode("mac_roman"), "--encoding", "mac-roman") == TWO
    with pytest.raises(CommandError, match="not an encoding"):
        read(content, "--encoding", "nonsense")
