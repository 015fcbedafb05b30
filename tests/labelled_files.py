"""Files of labelled pairs, and the commands that read them."""

import csv
import io

from django.core.management import call_command

from scoring.paraphrase.results import DIMENSIONS


def write(path, pairs, test_from=None):
    with path.open("w", newline="", encoding="utf-8") as file:
        rows = csv.writer(file)
        rows.writerow(["source", "paraphrase", *DIMENSIONS, "split"])
        for number, pair in enumerate(pairs):
            split = "test" if test_from is not None and number >= test_from else "train"
            rows.writerow([pair.source, pair.paraphrase, *map(pair.ratings.get, DIMENSIONS), split])
    return str(path)


def run(*arguments):
    output = io.StringIO()
    call_command(*map(str, arguments), stdout=output, stderr=io.StringIO())
    return output.getvalue()
