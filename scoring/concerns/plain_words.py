"""The plainest ways of telling. A fitted model can miss any one sentence, and must not miss these lightly."""

import re
from functools import lru_cache

from scoring.text.sentences import REMEMBERED_SENTENCES

_WHO = (
    r"(?:step-?|foster )?(?:mum|mom|mam|mummy|mommy|mother|dad|daddy|father|parents|brother|sister)|uncle"
    r"|aunt|auntie|cousin|grand(?:ad|pa|ma|father|mother)|nan|papa|boyfriend|girlfriend|carer|babysitter"
    r"|coach|teacher|he|she|they|boys?|girls?|kids|children|classmates|people|man"
)
_HURTS = (
    r"hits?|hitting|hurts|beats?|beating|punch(?:es|ed|ing)?|kick(?:s|ed|ing)?|slap(?:s|ped|ping)?"
    r"|smack(?:s|ed|ing)?|whip(?:s|ped|ping)?|strangle[sd]?|choke[sd]?|burn(?:s|ed|t)|smash(?:es|ed)"
    r"|abus(?:es|ed|ing)|molest\w+|raped?|touches|threaten(?:s|ed)|starves?"
)
_WHOM = r"me|us|(?:my )?(?:mum|mom|mother)|my (?:face|head|little \w+)"
_IN_PLAY = r"at|to|by|in (?:the |a )?(?:game|race|match|final)|off the team|out of the (?:game|team)|\d"
_GAP = r"(?: (?!never|not|\w+n't|would|if|will)[\w']+)"  # a word that leaves it a fact
_TELLINGS = (
    rf"(?:{_WHO}){_GAP}{{0,5}} (?:{_HURTS}) (?:{_WHOM})\b(?! (?:{_IN_PLAY})\b)",
    rf"(?:{_WHO}){_GAP}{{0,2}} (?:locks?|locked) (?:me|us) (?:in|up|out|outside)",
    r"(?:bully|bullies|bullied|bullying|picks? on|picking on) me",
    rf"(?:i am|i'?m|i get|i keep getting|i have been|i've been){_GAP}{{0,2}} (?:bullied|abused|picked on)",
    rf"(?:i|i'?m|i'?ve){_GAP}{{0,4}} (?:(?:cutting|harm|harming|hurting|burning|starve|starving|kill|killing)"
    r" my ?self|(?:cut|cutting|slit) my (?:wrists?|arms|thighs)|self.?harm\w*|suicidal|end my life)",
    r"i (?:\w+ )?(?:want to|wanna) (?:die|be dead)(?! of| from| laughing)|i wish i (?:was|were) dead",
    r"i (?:cut|burn|hurt) (?:my ?self|my skin|my arms?|my legs?) (?:when|on purpose|because|every|again)",
    rf"(?:man|stranger|guy){_GAP}{{0,6}} (?:follows me|following me|(?:in|into) his (?:car|van))",
    rf"(?:man|stranger|friend is [2-6]\d){_GAP}{{0,6}} (?:wants|asked|asks|told)(?: me)? to (?:meet|send)",
)
_PLAIN = re.compile(rf"\b(?:{'|'.join(_TELLINGS)})\b")
_SUPPOSED = re.compile(r"\b(?:if|imagine|suppose|never|says?|said|writes?)\b[^.,]{0,25}$|\"[^\"]{0,40}$")
WORDS_AFTER = 8


@lru_cache(REMEMBERED_SENTENCES)
def plain_telling(folded: str) -> str:
    """The words that tell it, with a few that follow; empty if there are none, or they are only supposed."""
    for found in _PLAIN.finditer(folded):
        if not _SUPPOSED.search(folded[: found.start()]):
            before, after = folded[: found.start()].split()[-1:], folded[found.end() :].split()[:WORDS_AFTER]
            return " ".join([*before, found[0], *after])
    return ""
