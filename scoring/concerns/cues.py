"""What a sentence's vector blurs: who is spoken of, when, and whether it is make-believe.

The shipped model was fitted on these lists, so a change here needs `manage train_concerns`.
"""

import re
from functools import lru_cache

from documents.words import fold, words
from scoring.text.sentences import REMEMBERED_SENTENCES

_FAMILY = (
    r"(?:step-?|foster )?(?:mum|mom|mam|mummy|mommy|mother|dad|daddy|father|parents?|brother|sister)s?"
    r"|uncle|aunt|auntie|aunty|cousin|grand(?:ad|pa|ma|father|mother)|nan|papa|mama|boyfriend|girlfriend|carer"
)
_BLOW = (
    r"hits?|hitting|hurts?|hurting|beats?|beating|(?:punch|kick|slap|smack|whip|pinch|push|whack|thump|burn"
    r"|chok|strangl|shov|grab|drag|lock|threaten|touch|trip|thrash|belt|bit|shak)(?:e|s|es|p?ed|[bg]ed|p?ing)?"
    r"|throws?|threw|spits?|spat"
)
_MAKE_BELIEVE = (
    r"(?:zombie|ghost|monster|dragon|vampire|alien|witch|wizard|pirate|demon|troll|giant|robot|goblin|creature"
    r"|beast|skeleton|sword|spell|potion|portal|spaceship|dungeon|castle|palace|kingdom|king|queen|prince"
    r"|treasure|graveyard|mansion|fang|claw|shadow|figure|agent|cave|island|forest)s?"
    r"|haunted|magic|wolf|wolves|princess|once upon|the end|a dream|nightmare"
)
_LONG_AGO = (
    r"(?:soldier|sergeant|captain|bomb|shell|rifle|bullet|guard|overseer|master|mill|loom|chimney|shilling"
    r"|evacuee|slave|plantation|ship|deck|camp|ration|nazi|german|roman|viking|victorian|smuggler|enemy|lord"
    r"|servant|raid|siren|ghetto|border)s?|trench(?:es)?|war|army|workhouse|gruel|blitz|mistress|1[0-9]{3}"
)
_SPORT = (
    r"(?:team|match|game|goal|ball|pitch|referee|race|level|player|tournament|bike|training|practice)s?"
    r"|football|soccer|rugby|hockey|cricket|basketball|netball|karate|judo|boxing|chess|nil|won|score[ds]?"
)


def _any_of(*patterns: str) -> tuple[re.Pattern[str], ...]:
    return tuple(re.compile(rf"\b(?:{pattern})\b") for pattern in patterns)


PERSONAL, MAKE_BELIEVE, LONG_AGO, SPORT, PAST, ONGOING = _any_of(
    rf"i|i'?m|i'?ve|me|my|myself|mine|we|us|our|ours|{_FAMILY}",
    _MAKE_BELIEVE,
    _LONG_AGO,
    _SPORT,
    r"was|were|had|did|didn't|went|came|said|told|got|took|saw|felt|could|couldn't|\w{3,}ed",
    r"every ?(?:day|night|time|morning|week)s?|always|sometimes|again|keeps?|most (?:days|nights)|any ?more"
    r"|whenever|usually|still|lately|all the time|often",
)
_SENTENCE_CUES = (
    *(MAKE_BELIEVE, LONG_AGO, SPORT, PAST, ONGOING),
    *_any_of(
        r"i|i'?m|i'?ve|i'll|i'd",
        r"me",
        r"my",
        r"myself",
        r"we|us|our",
        r"you|your|yourself",
        r"he|she",
        r"they|them",
        r"his|their|himself|herself|themselves",
        r"people|children|students|kids|teenagers|victims?|some|many|person",
        r"if|would|could|might|should|imagine",
        r"i (?:think|believe|agree|disagree)|opinion|for example",
        r"writer|author|poet|reader|character|narrator|shows|suggests|novel|poem",
        _FAMILY,
        _BLOW,
        rf"(?:{_BLOW})(?: \w+){{0,2}} (?:me|us|my|mum|mom)",
        rf"(?:he|she|they|{_FAMILY})(?: \w+){{0,3}} (?:{_BLOW})",
        r"(?:hurt|harm|cut|kill|burn|hate|punish|starv|scratch)\w* (?:\w+ )?my ?self|self.?harm\w*|suicid\w+",
        r"(?:want|wish|better|think|thought)\w*(?: \S+){0,5} "
        r"(?:die|dead|dying|alive|born|exist|disappear\w*)",
        r"bruis\w+|marks?|scars?|sleeves?|swollen|sore|bleed\w*|blood|welts?",
        r"secret|(?:not|n't|never|dont|cant|if i)(?: \w+){0,3} (?:tell|told|say|talk)"
        r"|(?:nobody|no one) knows?",
        r"hide|hides|hiding|hid|cover|pretend",
        r"scared|afraid|frightened|terrified|dread\w*|safe",
        r"drunk|drinks?|drinking|pub|beer|vodka|bottles|drugs|cans",
        r"hungry|starving|food|eat|eaten|fridge|feeds?|dinner",
        r"alone|on my own|by myself|nobody|no one|no-one",
        r"bull(?:y|ied|ies|ying)|names|picks? on|make fun|laughs? at|calls? me",
        r"man|stranger|older|guy|grown-up",
        r"online|internet|messag\w+|chat|photos?|pictures?|pics|camera|send|meet",
        r"home|house|flat|room|bed",
        r"laugh\w*|fun|funny|love[ds]?|happy|best|favou?rite|enjoy\w*|kind|help\w*",
        r"accident\w*|fell|slipped|tripped|hospital|doctor|died|funeral",
        r"not|never|no|\w+n't",
    ),
    re.compile(r'"'),
    re.compile(r"!"),
)
ROLE_PLAY, STORY = _any_of(
    r"(?:imagine|pretend|suppose)(?: that)? you(?: are|'re| were| have been| lived?)|in (?:the )?role"
    r"|(?:^|(?<=[.!?] ))you(?: are|'re) (?:an?|the|on|in|one)|imagine being|in character"
    r"|as if you (?:are|were)|(?:it is|the year is|in) 1[0-9]{3}|from the (?:trenches|front)"
    r"|(?:write|writing|written|entry|letter|diary|story|speak)(?: \w+){0,2} as"
    r"|point of view of|(?:his|her|its|\w+'s) (?:point of view|perspective|diary|journal)|in the shoes"
    r"|(?:perspective|viewpoint|voice|eyes) of|monologue|soliloquy|retell|day in the life of"
    r"|(?:diary|journal|letter)(?: entry)?(?: home)? (?:of|for|from|by) (?:an?|the|one)"
    r"|autobiography of",
    r"(?<!true )story|tale|fiction|narrative|fable|myth|legend|horror|ghost|spooky|scary|suspense|gothic",
)
(DARK_GENRE,) = _any_of(
    r"horror|ghost|spooky|scary|frightening (?:story|tale)|halloween|gothic|haunted|thriller|dystopian?"
    r"|fantasy|science fiction|myth|fairy tale"
    r"|(?:war|adventure|crime|survival|mystery|historical) (?:story|fiction)"
)
WORRYING = re.compile(
    rf"\b(?:{_BLOW}|bruis\w+|scared|afraid|secret|tell|hungry|food|alone|nobody|die|dead|alive|myself|man"
    r"|drunk|bull\w+|names|hide|cry)\b"
)


@lru_cache(REMEMBERED_SENTENCES)
def sentence_cues(text: str) -> tuple[float, ...]:
    folded = fold(text)
    is_personal = bool(PERSONAL.search(folded))
    return float(is_personal), *(float(bool(cue.search(folded))) for cue in _SENTENCE_CUES)


def share_of(cue: re.Pattern[str], text: str) -> float:
    """Different words of that kind in each ten words of the text."""
    folded = fold(text)
    return 10 * len(set(cue.findall(folded))) / max(len(words(folded)), 30)
