"""Command-line options that the training and evaluation commands share."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise ArgumentTypeError(f"{text!r} is not a whole number above zero")
    return int(text)


def seed(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"{text!r} is not a whole number, zero or above")
    return int(text)


def add_corpus_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        type=Path,
        metavar="TEXT_FILE",
        help="plain or gzipped text, with a blank line between documents",
    )
    parser.add_argument(
        "--shares",
        nargs="+",
        type=float,
        metavar="SHARE",
        help="how much each file counts, such as 2 1 1 (default: by its number of sentences)",
    )
    parser.add_argument("--seed", type=seed, default=0)
