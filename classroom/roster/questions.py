"""What a roster leaves open. The preview and the command put the same questions."""

from collections.abc import Mapping
from dataclasses import dataclass, field

# Past this many of a kind nobody would answer one by one, so one answer serves for all.
MOST_ASKED_SINGLY = 100


@dataclass(frozen=True)
class Question:
    key: str  # its topic, then for one row a colon and which
    text: str
    choices: Mapping[str, str]
    answer: str  # what was chosen, or else the likeliest; empty if none is
    is_doubtful: bool  # the list alone cannot settle it
    is_answered: bool

    @property
    def topic(self) -> str:
        return self.key.partition(":")[0]

    @property
    def is_open(self) -> bool:
        return self.is_doubtful and not self.is_answered


@dataclass
class Interview:
    answers: Mapping[str, str]
    questions: dict[str, Question] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def ask(
        self,
        key: str,
        text: str,
        choices: Mapping[str, str],
        likeliest: str = "",
        *,
        is_doubtful: bool = True,
    ) -> str:
        is_answered = self.answers.get(key) in choices
        answer = self.answers[key] if is_answered else likeliest
        self.questions[key] = Question(key, text, choices, answer, is_doubtful, is_answered)
        return answer

    @property
    def open_questions(self) -> list[Question]:
        return [question for question in self.questions.values() if question.is_open]
