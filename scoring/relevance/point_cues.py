"""The wording that answers a kind of point, where meaning alone is no guide: "when" and "on Friday"."""

import re
from functools import lru_cache

_DAYS = "(?:mon|tues|wednes|thurs|fri|satur|sun|to|yester)day"
_MONTHS = "january|february|march|april|(?:of|in) may|june|july|august|september|october|november|december"

# What a point asks, and what its answer tends to contain. Both are matched against folded text.
_CUES = (
    (
        r"^(?:\w+ ){0,3}when\b|\b(?:what|which|another) (?:time|day|date)|how (?:long|often)",
        rf"{_DAYS}s?|{_MONTHS}|tomorrow|tonight|weekends?|o'clock|\d+ ?[ap]m|\d+(?:st|nd|rd|th)|\d+[.:]\d\d"
        r"|at \d+|(?:next|last|every|this) (?:week|month|year|summer|day)|mornings?|afternoons?|evenings?|ago"
        r"|hours?|minutes|days|weeks|summer|winter|spring|autumn|holidays?|night|noon|soon|after|before|when"
        r"|until|always|any ?time|(?:19|20)\d\d",
    ),
    (
        r"^(?:\w+ ){0,3}where\b",
        r"(?:in|at|on|to|under|behind|near|beside|inside|opposite) (?:the|my|our|a|his|her|their)|next to"
        r"|(?:went|go|going|travell?ed|flew|moved) to|(?:live[sd]?|stay\w*|was|were|is|be) (?:in|at)",
    ),
    (
        r"^(?:\w+ ){0,3}who\b|\bpeople who\b",
        r"mum|mom|mother|dad|father|parents|sister|brother|cousins?|aunt|uncle|grand\w+|friends?|teacher"
        r"|neighbou?r|man|woman|boy|girl|called|named|mrs?|family",
    ),
    (r"\bwhy\b|\breasons?\b|\bcause", r"bec\w+|beac\w+|cause[sd]?|cos|since|so|reasons?|why|due to|makes?"),
    (r"\bthank", r"th?[ae]nk\w*|thanx|thx|gr[ae]+te?ful|kind of you|appreciate\w*"),
    (r"\bapolog|\bsorry", r"sor+y|ap+olog\w+|forgive|my fault"),
    (
        r"^ask\b",
        r"\?|tell me|let me know|to know|wonder\w*|ask|please"
        r"|(?:can|could|do|does|is|are|will|should) (?:i|you|we|it|there)"
        r"|how (?:much|many|long)|what|which",
    ),
    (r"\binvit", r"(?:can|could|will|would) you|(?:please|to) come|invit\w+|join"),
    (
        r"\bsuggest|\badvi[cs]e|\brecommend|\btips?\b|\bsolutions?\b|\b(?:could|should|can)\b",
        r"could|can|should|let'?s|(?:how|what) about|why (?:not|don't)|suggest|recommend|advi[cs]e|try|must",
    ),
    (r"\bwould\b", r"would\w*|could|will|\w+'d|\w+'ll|next time"),
    (r"\bwarn|\bmistake", r"don'?t|do not|never|careful|avoid|mistake|error|warning|danger\w*"),
    (
        r"\bfe(?:el|lt)|\breact",
        r"fe(?:el|lt)\w*|happy|sad|proud|scared|afraid|angry|excited|nervous|glad|upset|ashamed|embarrass\w+"
        r"|laugh\w*|cr(?:y|ied)|smil\w+|said|surprised|worried",
    ),
    (
        r"\b(?:like|enjoy)d?(?:ed)? (?:most|best)|you (?:like|enjoy)|\bfavou?rite"
        r"|\bis good|\bbest\b|\bprefer|\bchoose",
        r"best|favou?rite|lov\w+|liked?|enjoy\w*|great|fun|good|prefer|choose|vote",
    ),
    (
        r"\bwrong|\bproblems?\b|\bannoy|\bdislike|\bnot (?:so good|like)|\bdifficult|\bhard\b|\bdanger",
        r"worst|bad|but|problems?|unfortunately|wrong|hate\w*|annoy\w+|hard|difficult|\w+n'?t|not|suddenly",
    ),
    (r"\byou (?:did|do)\b", r"(?:i|we) (?:\w+ )?(?:\w+ed|went|saw|swam|made|ate|had|took|play|go)"),
    (r"\blearn", r"learn\w*|kn[eo]w|found out|reali[sz]\w+|taught|lesson|underst\w+"),
    (r"\bprice|\bcosts?\b|\bpay\b", r"[£$€]|pounds?|dollars?|euros?|cost\w*|price|pay|cheap|expensive|free"),
    (r"\byourself", r"my name|i am|i'?m|i live|years old"),
    (r"\bcontact", r"call|phone|ring|text|number|email|message"),
    (r"\balike|\bsimilar|\bin common", r"both|same|also|too|similar|alike"),
    (r"\bdiffer(?:ent|ences?)\b", r"but|while|whereas|unlike|than|differen\w+|however"),
    (r"\bnow\b", r"now|today|these days|nowadays|still|next time"),
    (r"\bconversation|\bsay or|\bsaid\b", r"\"|said|asked|says|shouted"),
)
_COMPILED = tuple(
    (re.compile(asks), re.compile(rf"(?:\b|(?=\W))(?:{answers})(?:\b|(?<=\W))")) for asks, answers in _CUES
)


@lru_cache(1024)
def cues_for(folded_point: str) -> tuple[re.Pattern[str], ...]:
    return tuple(answers for asks, answers in _COMPILED if asks.search(folded_point))


def needs_formula(folded_point: str) -> bool:
    return bool(re.match(r"thank|apolog|say sorry|ask\b|(?:say |tell \w+ )?when\b|what time", folded_point))
