"""How often each kind of attempt gets its own message: `python -m scoring.lab.paraphrase.feedback_check`."""

import csv
from collections import Counter, defaultdict
from pathlib import Path

from scoring.paraphrase.advice import CHANGED_MEANINGS, NO_ANSWERS, advise_on
from scoring.paraphrase.evidence import gather_evidence
from scoring.paraphrase.model import load_model

CORPUS = Path(__file__).parent / "data" / "corpus"
FITTING = {
    **{kind: (kind,) for kind in ("good", "copy", "opinion", "negation", "swapped", "number")},
    **dict.fromkeys(("light_edit", "reordered", "synonyms"), ("own_words", "new_shape", "copy")),
    "garbage": NO_ANSWERS,
    "unrelated": ("unrelated", "stuck"),
    "partial": ("missing_idea", "too_short"),
}
ACCUSATIONS = (*CHANGED_MEANINGS, *NO_ANSWERS, "copy", "opinion", "unrelated")


def findings_by_kind() -> dict[str, Counter[str]]:
    """For the test part of the corpus, with the shipped model."""
    model = load_model()
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for name in ("children.csv", "teenagers.csv"):
        with (CORPUS / name).open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                if row["split"] == "test" and row["kind"] in FITTING:
                    evidence = gather_evidence(row["source"], row["paraphrase"])
                    found[row["kind"]][advise_on(evidence, model.predict(evidence)).finding] += 1
    return found


def main() -> None:
    found = findings_by_kind()
    for kind, fitting in FITTING.items():
        own = sum(found[kind][finding] for finding in fitting)
        print(f"{kind}: {own} of {found[kind].total()} get their own message; {dict(found[kind])}")
    accused = sum(found["good"][finding] for finding in ACCUSATIONS)
    print(f"good attempts accused: {accused} of {found['good'].total()}")


if __name__ == "__main__":
    main()
