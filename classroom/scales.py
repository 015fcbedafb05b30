"""A teacher's own marking scale: a top mark, a list of grades, or none."""

import re
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from classroom.errors import Refused
from classroom.models.assignments import MAX_MARK_CHARS

_NUMBER = re.compile(r"[0-9]{1,6}(?:[.,][0-9]{1,2})?")


def as_number(mark: str) -> Decimal | None:
    return Decimal(mark.replace(",", ".")) if _NUMBER.fullmatch(mark) else None


@dataclass(frozen=True)
class Scale:
    top: Decimal | None = None
    grades: tuple[str, ...] = ()

    @classmethod
    def parse(cls, text: str) -> "Scale":
        if "," not in text and (top := as_number(text.strip())):
            return cls(top=top)
        grades = tuple(dict.fromkeys(filter(None, (grade.strip() for grade in text.split(",")))))
        if len(grades) == 1 or any(len(grade) > MAX_MARK_CHARS for grade in grades):
            raise Refused("Give the top mark, such as 10, or short grades with commas, such as A, B, C.")
        return cls(grades=grades)

    def read(self, typed: str) -> str:
        """The mark as it is stored. Empty means not marked, which is not zero."""
        if not typed:
            return ""
        if self.top:
            number = as_number(typed)
            if number is None or number > self.top:
                raise Refused(f"The mark must be a number from 0 to {self.top}.")
            return f"{number.normalize():f}"
        if self.grades:
            grade = next((grade for grade in self.grades if grade.casefold() == typed.casefold()), None)
            if grade is None:
                raise Refused(f"The mark must be one of {', '.join(self.grades)}.")
            return grade
        if len(typed) > MAX_MARK_CHARS:
            raise Refused(f"A mark can have up to {MAX_MARK_CHARS} characters. Put the rest in the comment.")
        return typed

    def show(self, mark: str) -> str:
        return f"{mark} out of {self.top}" if self.top and as_number(mark) is not None else mark

    def fits(self, mark: str) -> bool:
        try:
            self.read(mark)
        except Refused:
            return False
        return True

    def share(self, mark: str) -> Decimal | None:
        """From 0 to 1, for a number out of a top mark. Grades have no such measure."""
        number = as_number(mark)
        return min(number / self.top, Decimal(1)) if self.top and number is not None else None

    def mark_for(self, share: Decimal) -> str:
        """That share of the top mark, to one decimal place."""
        top = self.top or Decimal(0)
        return f"{min((share * top).quantize(Decimal('0.1'), ROUND_HALF_UP), top).normalize():f}"
