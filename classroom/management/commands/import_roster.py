import json
from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from django.db import transaction

from accounts.models import User
from classroom import access, cards, classes
from classroom.roster import importing
from classroom.roster.layout import ALL
from classroom.roster.names import ODD_LINES, ORDERS, PREFERRED, SPLITS, PupilName, read_names
from classroom.roster.questions import Interview
from classroom.roster.sheets import ask_encoding, read_file
from jobs.commands import ScoringCommand

# A flag for each topic of question: its choices, if they are fixed, and its help.
FLAGS: dict[str, tuple[list[str] | None, str]] = {
    "first_column": (None, "the number of the column with first names, or whole names"),
    "last_column": (None, "the number of the column with last names, or none"),
    "first_row": (["pupil", "headings"], "what the first row is, if no heading is recognised"),
    "group": (None, "which class or sheet of the file to take, or all"),
    "order": (list(ORDERS), "of whole names that have no comma"),
    "comma_order": (list(ORDERS), "of whole names that have a comma; last-first unless given"),
    "split": (list(SPLITS), "in a long name, the last word is the last name, or the first word the first"),
    "odd_lines": (list(ODD_LINES), "lines that look like titles or totals"),
    "preferred": (list(PREFERRED), "use a column of preferred names; no unless given"),
    "namesakes": (list(importing.NAMESAKES), "names that the teacher already has in another class"),
}


def _flag(topic: str) -> str:
    return "--" + topic.replace("_", "-")


class Command(ScoringCommand):
    help = "Adds the pupils in FILE to a class, and prints one JSON object a line."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="CSV, XLSX, XLS, ODS or a plain list of names")
        parser.add_argument("--dry-run", action="store_true", help="only print the names")
        parser.add_argument("--teacher", help="the teacher's username")
        parser.add_argument("--class", dest="class_name", help="the class, which is made if it is new")
        parser.add_argument("--encoding", default="", help="of a text file that is not Unicode, as in cp1254")
        for topic, (choices, help_text) in FLAGS.items():
            parser.add_argument(_flag(topic), choices=choices, help=help_text)

    def handle(self, *args: Any, file: Path, dry_run: bool, **options: Any) -> None:
        try:
            data = file.read_bytes()
        except OSError as error:
            raise CommandError(f"Could not read {file}: {error.strerror}. Check the file's name.") from error
        sheets = read_file(data, file.name, options["encoding"] or self.guess_encoding(data))
        given = {topic: options[topic] for topic in FLAGS if options[topic]}
        interview = Interview(({"group": ALL} if dry_run else {}) | given)
        names = read_names(sheets, interview)
        self.require_answers(interview)
        for note in interview.notes:
            self.stderr.write(note)
        for question in interview.questions.values():
            if question.topic == "odd_lines" and not question.is_answered:
                self.stderr.write(f"{question.text} It is left out; --odd-lines keep adds it.")
            if question.topic == "preferred" and not question.is_answered:
                self.stderr.write(f"{question.text} They are not used; --preferred yes uses them.")
        if not names:
            raise CommandError(f"{file.name} has no names in it.")
        if dry_run:
            for name in names.values():
                self.stdout.write(json.dumps(asdict(name), ensure_ascii=False))
        else:
            self.add(names, interview, options["teacher"], options["class_name"])

    def guess_encoding(self, data: bytes) -> str:
        interview = Interview({})
        if guess := ask_encoding(data, interview):
            question = interview.questions["encoding"]
            self.stderr.write(f"{question.text} It is read as {guess}. If the names are wrong, choose:")
            for encoding, spelling in question.choices.items():
                self.stderr.write(f"  --encoding {encoding:<10} {spelling}")
        return guess

    def require_answers(self, interview: Interview) -> None:
        asked: dict[str, str] = {}
        for question in interview.questions.values():
            if question.is_open or (question.key in interview.answers and not question.is_answered):
                fixed = FLAGS[question.topic][0]
                choices = fixed or [f"{key} ({label})" for key, label in question.choices.items()]
                asked.setdefault(
                    question.topic, f"{question.text} Give {_flag(question.topic)} {' or '.join(choices)}."
                )
        if asked:
            raise CommandError("\n".join(["The list can be read in more than one way.", *asked.values()]))

    def add(self, names: dict[str, PupilName], interview: Interview, username: str, class_name: str) -> None:
        if not (username and class_name):
            raise CommandError("Give --teacher USERNAME and --class NAME, or use --dry-run.")
        teacher = User.objects.filter(username=username.lower()).first()
        if not (teacher and teacher.can_teach):
            raise CommandError(f"No teacher has the username {username}.")
        with transaction.atomic():
            found = list(access.classes(teacher).filter(name=class_name, archived_at=None))
            if len(found) > 1:
                raise CommandError(f"{teacher} has {len(found)} classes called {class_name}. Rename one.")
            school_class = found[0] if found else classes.create_class(teacher, class_name)
            if importing.add_pupils(teacher, school_class, names, interview) is None:
                if "namesakes" in interview.answers:
                    question = interview.open_questions[0]
                    raise CommandError(f"{question.text} Several have that name: choose on the Pupils tab.")
                self.require_answers(interview)
        while made := cards.make_cards(school_class):
            for card in made:
                fields = {key: getattr(card.user, key) for key in ("first_name", "last_name", "username")}
                self.stdout.write(json.dumps(fields | {"password": card.password}, ensure_ascii=False))
