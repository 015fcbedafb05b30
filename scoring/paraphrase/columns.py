"""How a file of paraphrases names its texts and lists its kept terms."""

TEXT_HEADINGS = {
    "source": ("Clean_Target_Sentence", "Target_Sentence", "#1 String", "sentence1"),
    "paraphrase": ("Clean_Utterance", "Utterance", "#2 String", "sentence2", "attempt", "answer"),
}
TERM_SEPARATOR = ";"


def split_terms(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, cell.split(TERM_SEPARATOR))))
