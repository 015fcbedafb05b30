"""What a prompt asks the pupil to do, and the wording that doing it nearly always brings."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from documents.words import fold

Move = Literal["view", "reason", "analysis", "story"]

_TEXT_MAKER = "writer|author|poet|playwright|speaker|narrator"
_ASKS: dict[Move, str] = {
    "story": r"\b(?:(?:a|an|your)(?: [\w-]+){0,2} (?:story|tale|narrative)|(?:a|the) (?:time|day) (?:when"
    r"|you)|an occasion)\b",
    "analysis": r"\bhow (?:does|do|has|is) (?:[\w'.-]+ ){1,4}(?:present|show|portray|creat|use|convey|explor"
    r"|make"
    rf"|build|develop|structure)|\bhow (?:[\w'.-]+ ){{1,3}}(?:presents?|shows|portrays|creates|uses|conveys"
    rf"|builds|tries)\b|\bhow (?:useful|reliable|convincing|effective)|\banaly[sz]e|\btrusted\b"
    rf"|\bwhy (?:\w+ ){{1,4}}(?:{_TEXT_MAKER})\b|\bwhat (?:kind|sort) of (?:person|character|man|woman)"
    r"|\bwhat (?:impression|can (?:\w+ ){1,2}(?:learn|infer))|\b(?:lesson|moral|theme|mood)\b"
    r"|\bwhat (?:\w+ ){1,4}(?:suggests?|reveals?|tells? us)\b|\bevaluate (?:how|the)\b|\bcomment on\b",
    "view": r"\b(?:should|agree|disagree|opinions?|your (?:own )?views?|do you think|persuad\w+|convince"
    r"|argu\w+|outweigh|positive or|is it (?:right|fair|better|ever)|how far|to what extent|better"
    r"|recommend)\b",
    "reason": r"\bwhy\b|\bcauses?\b|\breasons for\b",
}
_DOES: dict[Move, str] = {
    "view": r"sh\w{1,2}l?d\w*|must|ought|need\w*|th[io]nk\w*|fink|bel[ei]+ve\w*|\w*agree\w*|opinion|view|yes"
    r"|no|better|worse|prefer\w*|fair|unfair|wrong|right|bec\w+|beac\w+|cos|please|would|wud|reasons?|bad"
    r"|good|\w*advantages?|benefits?|problems?|however|but|if|ban\w*|allow\w*|let|don'?t|can'?t",
    "reason": r"bec\w+|beac\w+|cos|cuz|so|since|reasons?|why|caus\w+|due|therefore|means?|makes?|made|leads?"
    r"|led|results?|need\w*|want\w*|if|when|helps?|stops?|more|less",
    "analysis": r"show\w*|suggest\w*|means?|impl\w+|tells? us|makes? (?:you|us|it|me|the|them)|readers?"
    r"|audience|bec\w+|beac\w+|cos|th[io]nk|know|use\w*|reliabl\w+|trust\w*|bias\w*|feel\w*|seems?|words?"
    r"|lesson|teach\w*|learn\w*|metaphor|simil\w+|person\w+tion|present\w*|why|only|sh\w{1,2}l?d\w*|maybe"
    r"|probably|might",
    "story": r"i|we|he|she|him|her|me|my|said|went|got|saw|ran|then|suddenly",
}
_WANTS_RETELLING = re.compile(
    r"\b(?:summar(?:y|i[sz]e)|re-?tell\w*|recount|rewrite|paraphrase|outline|own words|sum up|main (?:points"
    r"|events|ideas)|what happen(?:s|ed)|point of view|imagine|pretend|continue|diary|book report|plot)\b"
)
_FOCUS = re.compile(
    r"\b(?:present|show|portray|convey|create|explore|develop)s? (?!how)(?:the (?:theme|character|idea) of )?"
    r"(.+?)(?: (?:in|during|throughout) |[.?]|$)"
)


@dataclass(frozen=True)
class Question:
    move: Move | None  # None for a title, a description or a plain request for facts
    wants_retelling: bool
    focus: str  # what is asked about a text: "Tybalt as an aggressive character", without author or title

    @property
    def goes_beyond_passage(self) -> bool:
        """Retelling the passage answers "What problems did they face?" but not "How useful is it?"."""
        return self.move in ("view", "analysis", "reason") and not self.wants_retelling


@lru_cache(1024)
def question_in(prompt_text: str) -> Question:
    text = fold(prompt_text)
    move = next((move for move, asks in _ASKS.items() if re.search(asks, text)), None)
    focus = _FOCUS.search(text) if move == "analysis" else None
    return Question(move, bool(_WANTS_RETELLING.search(text)), focus[1] if focus else "")


def wording_of(move: Move, folded_text: str) -> list[str]:
    """The words in a text that such a move is made with, misspelt ones too."""
    quotations = re.findall(r'"[^"]+"', folded_text) if move == "analysis" else []
    return re.findall(rf"\b(?:{_DOES[move]})\b", folded_text) + quotations
