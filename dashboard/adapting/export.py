"""Teachers' ratings as a file that `train_paraphrase` reads."""

from accounts.models import Role, User
from classroom.errors import Refused
from classroom.reports.spreadsheets import Sheet, Value, to_csv
from dashboard.adapting.masking import NameMask
from paraphrase.teacher_ratings import rated_pairs
from scoring import DIMENSIONS, MAX_PARAPHRASE_CHARS, TERM_SEPARATOR, RatedPair, is_held_out, rating_needs

HEADINGS = ("source", "paraphrase", *DIMENSIONS, "kept_terms", "kind", "split")
LONGEST = MAX_PARAPHRASE_CHARS - 1  # a stand-in can lengthen a text, and the CSV may put an apostrophe first


def ratings_csv() -> bytes:
    """In alphabetical order, which says nothing of who wrote what or when."""
    pairs = rated_pairs()
    if not pairs:
        raise Refused("No teacher has rated an answer yet.")
    mask = NameMask(User.objects.filter(role=Role.PUPIL))
    # A network that is trained on this file can then be measured on sources that it has never seen.
    can_spare = not any(
        one.more for one in rating_needs([one.source for one in pairs if one.blind], holds_out=True)
    )
    rows = [_row(pair, mask, is_test=can_spare and is_held_out(pair.source)) for pair in pairs]
    return to_csv(Sheet("Ratings", [HEADINGS, *sorted(rows, key=str)]))


def _row(pair: RatedPair, mask: NameMask, *, is_test: bool) -> list[Value]:
    texts = mask.apply(pair.source, [pair.paraphrase, f"{TERM_SEPARATOR} ".join(pair.kept_terms)])
    source, paraphrase = (text[:LONGEST] for text in texts[:2])
    scores = {**pair.corrected, **pair.blind}
    ratings = [round(scores[name]) if name in scores else None for name in DIMENSIONS]
    kind = "queue" if pair.blind else "correction"
    return [source, paraphrase, *ratings, texts[2], kind, "test" if is_test else "train"]
