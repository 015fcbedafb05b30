"""Finding copies among a school's hand-ins: how often, how often wrongly, and how the cost grows.

    python benchmarks/own_work.py CORPUS_DIR [--essays 20000]

The school has the corpora's real essays, and is filled up with stretches of Wikipedia.
"""

import argparse
import gzip
import json
import os
import random
import statistics
import tempfile
import time
from itertools import islice
from pathlib import Path

import django

COPIES = 100
CHANGED_SHARE = 0.2
FILLER_WORDS = 400


def real_essays(corpora: Path) -> list[str]:
    files = sorted(corpora.glob("essays/*/essays.jsonl"))
    return list(dict.fromkeys(json.loads(line)["text"] for path in files for line in path.open()))


def filler(corpora: Path, count: int) -> list[str]:
    with gzip.open(corpora / "text/wikipedia.txt.gz", "rt") as lines:
        words = (word for line in lines for word in line.split())
        return [" ".join(islice(words, FILLER_WORDS)) for _ in range(count)]


def disguised(text: str, chance: random.Random) -> str:
    words = text.split()
    for at in chance.sample(range(len(words)), round(CHANGED_SHARE * len(words))):
        words[at] = f"other{at}"
    return " ".join(words)


class School:
    def __init__(self) -> None:
        from accounts.models import Role, User
        from classroom import assigning, classes
        from essays.prompts import create_prompt

        teacher = User.objects.create(username="teacher", role=Role.TEACHER)
        prompt = create_prompt(teacher, "Essay", text="Write an essay.")
        self.version = prompt.current_version()
        self.assignment = assigning.assign(prompt, classes.create_class(teacher, "Class"))
        self.size = 0

    def hand_in(self, texts: list[str]) -> list[int]:
        from accounts.models import Role, User
        from classroom.models import HandIn, Work
        from essays.models import Submission

        numbers, self.size = range(self.size, self.size + len(texts)), self.size + len(texts)
        pupils = User.objects.bulk_create(User(username=f"p{n}", role=Role.PUPIL) for n in numbers)
        works = Work.objects.bulk_create(Work(assignment=self.assignment, pupil=pupil) for pupil in pupils)
        stored = Submission.objects.bulk_create(
            Submission(work=work, version=self.version, text=text, word_count=0, is_hand_in=True)
            for work, text in zip(works, texts, strict=True)
        )
        rows = HandIn.objects.bulk_create(HandIn(work=one.work, anchor=str(one.pk)) for one in stored)
        return [row.pk for row in rows]

    def index(self, texts: list[str]) -> list[int]:
        """As comparing would leave them, without the time that it takes."""
        from django.db import connection, transaction

        from classroom.own_work.passages import OwnWords

        ids = self.hand_in(texts)
        rows = sorted(
            (digest, pk) for pk, text in zip(ids, texts, strict=True) for digest in OwnWords(text).shingles()
        )
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.executemany("INSERT INTO classroom_shingle (digest, hand_in_id) VALUES (%s, %s)", rows)
        return ids

    def compare(self, texts: list[str]) -> tuple[list[set[int]], float]:
        """What each shares a passage with, and the median CPU seconds that it took."""
        from classroom.models import Overlap
        from classroom.own_work.comparing import COMPARE

        found, seconds = [], []
        for pk in self.hand_in(texts):
            began = time.process_time()
            COMPARE.run(pk, lambda _: None)()
            seconds.append(time.process_time() - began)
            found.append(set(Overlap.objects.filter(second=pk).values_list("first", flat=True)))
        return found, statistics.median(seconds)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--essays", type=int, default=20_000)
    options, chance = parser.parse_args(), random.Random(0)
    essays = real_essays(options.corpora)
    chance.shuffle(essays)
    honest, essays = essays[:COPIES], essays[COPIES:]
    school, tenth = School(), options.essays // 10
    originals = school.index(essays[:tenth])
    _, small = school.compare([disguised(text, chance) for text in essays[COPIES : 2 * COPIES]])
    school.index([*essays[tenth:], *filler(options.corpora, max(options.essays - len(essays), 0))])
    found, large = school.compare([disguised(text, chance) for text in essays[:COPIES]])
    print(f"Copies found: {sum(pk in one for pk, one in zip(originals, found, strict=False))} of {COPIES}")
    print(f"Untouched essays that share a passage: {sum(map(bool, school.compare(honest)[0]))} of {COPIES}")
    print(f"One comparison: {large * 1000:.0f} ms of CPU, {large / small:.1f} times that in a tenth as many")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"DRAFTLIGHT_DATA_DIR": folder, "DJANGO_SETTINGS_MODULE": "draftlight.settings"}
        os.environ.pop("DATABASE_URL", None)
        django.setup()
        from django.core.management import call_command

        call_command("migrate", verbosity=0)
        main()
