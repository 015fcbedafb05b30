"""The wording that answers a kind of point, where meaning alone is no guide: "when" and "on Friday"."""

import re
from dataclasses import dataclass
from functools import lru_cache

_DAYS = "(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_MONTHS = (
    "january|february|march|april|(?:of|in|\\d+) may|june|july|august|september|october|november|december"
)
_DATES = (
    rf"{_DAYS}s?|{_MONTHS}|weekends?|o'clock|\d+ ?[ap]m|\d+(?:st|nd|rd|th)|\d+[.:]\d\d|at \d+|noon|half past"
    r"|mornings?|afternoons?|evenings?|(?:every|this) (?:week|month|year|summer|day|term)"
    r"|(?:at|from|after) (?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
)
_TIMES_AHEAD = (
    rf"{_DATES}|tomorrow|tonight|next (?:week|month|year|summer|term)|any ?time|straight away|at once"
)
_TIMES = rf"{_TIMES_AHEAD}|yesterday|last (?:week|month|year|summer|term|night)|ago|(?:1\d|20)\d\d|when i was"
_ASKS_TIME = r"(?:^(?:\w+ ){0,3}when\b|\b(?:what|which|another|a|the) (?:time|day|date)\b(?! when| you| was))"
_AHEAD = r"\b(?:will|can|could|would|suggest|arrange|free)\b"
_SPANS = r"hours?|minutes|days|weeks?|months?|years?|summer|winter|spring|autumn|holidays?|night|since|until"
_FEELINGS = (
    r"fe(?:el|lt)\w*|happy|sad|proud|scar\w*d|afraid|angry|cross|excited|nervous|glad|upset|ashamed"
    r"|embar+as+\w+|worried|annoyed|dis+ap+ointed|relie[fv]\w*|terrified|frightened|furious|lonely|shocked"
    r"|delighted|pity\w*"
)
OTHER_SIDE = (
    r"(?:some|other|many|those|most)(?: \w+){0,3} (?:say|says|think|argue|believe|claim|feel|worry|object"
    r"|complain|disagree|prefer|insist|point out)|others|critics|opponents|admittedly|it is true that"
    r"|of course|(?:you|they|people|\w+s) (?:might|may|could|will|would) (?:say|think|argue|claim|object"
    r"|worry)|(?:people|teachers|parents|they) (?:say|argue|claim)|i know (?:that )?(?:some|you)|granted"
    r"|be argued|argument against|on the other hand"
)
OWN_VIEW = (
    r"i (?:\w+ ){0,2}?(?:think|thnk|fink|bel[ei]+ve|feel|agree|disagree|prefer|support|convinced|reckon)"
    r"|my (?:own |personal )?(?:opinion|view|mind|point of view|perspective)|for me|to me|personally"
    r"|i would (?:say|argue|rather|choose|pick)|as far as i"
)
_VERDICT = r"overall|in conclusion|to conclude|on balance|to sum up|all in all|in the end|therefore"
_ADVICE = (
    r"could|should|shud|let'?s|(?:how|what) about|why (?:not|don't)|suggest\w*|recom+end\w*|advi[cs]e|must"
    r"|shall|ought|propose|need to|(?:we|you) can|solutions?|answer is|best way|perhaps|maybe"
)

# What a point asks; the wording that nearly every answer has, if there is any; and wording that only hints.
# All are matched against folded text.
_CUES = (
    (rf"^(?=.*{_AHEAD})(?=.*{_ASKS_TIME})", _TIMES_AHEAD, _SPANS),
    (rf"^(?!.*{_AHEAD})(?=.*{_ASKS_TIME})", _TIMES, _SPANS),
    (r"how (?:long|often)", _SPANS, _TIMES),
    (
        r"^(?:\w+ ){0,3}where\b|\blocation",
        "",
        r"(?:in|at|to|under|behind|near|beside|inside|outside|opposite) (?:the|my|our|a|his|her|their)"
        r"|next to|(?:went|go|going|travel\w*|flew|driving|moved) to|(?:live[sd]?|stay\w*|was|were|is"
        r"|be) (?:in|at)|close to|in front of",
    ),
    (
        r"^(?:\w+ ){0,3}who\b|\bsomeone\b",
        "",
        r"mum|mom|mother|dad|father|parents|sisters?|brothers?|cousins?|aunt|uncle|grand\w+|nan|friends?"
        r"|teacher|neighbou?r|man|woman|boy|girl|called|named|mrs?|family|wife|husband",
    ),
    (
        r"\bwhy\b|\breasons?\b|\bcaus",
        "",
        r"bec[aou]\w*[sz]e?|beac\w+|caus\w+|cos|cuz|since|so|reasons?|why|due to|unfortunately|as i|factors?",
    ),
    (
        r"\beffects?\b|\baffect|\bimpact|\bconsequence",
        "",
        r"result\w*|leads? to|cannot|can'?t|means|becomes?|so",
    ),
    (r"\bthank", r"th[ae]nk\w*|thanx|thx|gr[ae]+te?ful|kind of you|appreciate\w*", ""),
    (r"\bapolog|\bsorry", r"sor+y|ap+olog\w+|forgive|my fault", r"afraid"),
    (r"\bcongratulat", r"congrat\w+|well done|proud of you|(?:happy|pleased) for you", ""),
    (
        r"^(?:ask|request|enquire)\b",
        r"\?|tell me|let me know|to know|wonder\w*|(?:can|could|would) you|how (?:much|many|long)",
        r"please|ask|i (?:would like|want|expect)|grateful",
    ),
    (
        r"\binvit",
        r"(?:can|could|will|would|do|don't) you (?:\w+ ){0,3}?(?:come|join|go|visit|stay)|(?:please"
        r"|must) come|invit\w+|(?:you|like) to (?:come|join|visit)|come (?:to|and|over|with)",
        r"make it|welcome",
    ),
    (r"^offer", "", r"i (?:can|could|will)|i'll|if you (?:like|want)|happy to|shall i|would you like"),
    (
        r"^(?:say |explain )?(?:that )?(?:you can ?not|you can't|decline|refuse)|\bcancel",
        r"can ?not|can'?t|unable|not (?:be able|possible)|won'?t|cancel|impossible",
        "",
    ),
    (
        r"\bsuggest|\badvi[cs]e|\brecommend|\bpropose|\btips?\b|\bsolutions?\b|\bmeasures\b|\b(?:could"
        r"|should|can) (?:be|we)\b|\barrange",
        "",
        rf"{_ADVICE}|can|try|^(?:take|go|buy|use|visit|bring|make)",
    ),
    (
        r"\b(?:would like|want) .* to do|\baction\b|\bcompensation",
        "",
        r"please|i (?:would|want|expect)|i'd|refund|replace\w*|(?:can|could) you|should|join|sign|now|today",
    ),
    (r"\bwould\b|\byou will\b", "", r"would\w*|wud|could|will|\w+'d|\w+'ll|next time|going to|i can|want"),
    (
        r"\bwarn|\bremind|\bsafe",
        "",
        r"don'?t|do not|never|careful|avoid|warning|danger\w*|watch out|beware|remember|make sure",
    ),
    (r"\b(?:you|he|she|they) fe(?:el|lt)|\bfeelings?\b", _FEELINGS, r"laugh\w*|cr(?:y|ied)|smil\w+|heart"),
    (r"\breact|\breader|\baudience", "", rf"{_FEELINGS}|readers?|audience|makes? (?:us|you)|said|laugh\w*"),
    (
        r"\b(?:like|enjoy)d?(?:ed)? (?:most|best)|you (?:have )?(?:like|enjoy)|\bfavou?rite|\bis good"
        r"|\bbest\b|\bprefer|\bchoose|^which\b",
        "",
        r"best|favou?rite|lov\w+|liked?|enjoy\w*|great|fun\w*|prefer|cho+se|vote|pick|rather|highlight|most",
    ),
    (
        r"(?<!dis)advantage|\bbenefit|\bpros\b",
        "",
        r"advantages?|benefi\w+|good|better|helps?|positive|eas\w+|sav\w+|learn\w*|improve\w*|allows?|free"
        r"|cheap\w*",
    ),
    (
        r"\bwrong|\bproblems?\b|\bannoy|\bdislike|\bnot (?:so good|like)|\bdifficult|\bhard\b|\bdanger"
        r"|\bfault|disadvantage|drawback|weakness|\bcons\b",
        "",
        r"worst|bad|but|however|problems?|unfortunately|wrong|hate\w*|annoy\w+|hard|difficult|\w+n'?t|not|too"
        r"|suddenly|broke\w*|downside|drawbacks?|disadvantages?|complaint|other hand|negative",
    ),
    (
        r"\byou (?:did|do|spent)\b|\bwhat happened\b",
        "",
        r"(?:i|we) (?:\w+ )?(?:\w+ed|went|saw|swam|made|ate|had|took|play|go|hit|fell|won|lost)",
    ),
    (
        r"\bhow (?:\w+ ){1,2}(?:end|turn)|\bending\b|\bin the end|\bby the end",
        "",
        r"in the end|finally|at last|eventually|by the end|after that|luckily|ever after|home",
    ),
    (r"\blearn", "", r"learn\w*|kn[eo]w|found out|reali[sz]\w+|taught|lesson|underst\w+|su\w*prised"),
    (
        r"\bprice|\bcosts?\b|\bpay\b|how much|value for",
        r"[£$€]|pounds?|dollars?|euros?|cost\w*|price|pay|cheap|expensive|fees?|how much|bargain",
        "free",
    ),
    (r"\byourself", "", r"my name|i am|i'?m|i live|years old"),
    (r"\bcontact", r"call|phone|ring|text|number|e-?mail|message|contact|reach me|whatsapp", ""),
    (r"\bto (?:bring|pack|wear)", "", r"bring|take|pack|wear|need|forget"),
    (
        r"\balike|\bsimilar(?! exp)|\bin common|^compare",
        r"both|same|similar\w*|alike|likewise|in common|neither",
        r"also|too|like|the two|each",
    ),
    (
        r"\bdiffer(?:ent|ences?)\b|^compare|^contrast",
        r"but|while|whereas|unlike|than|differen\w+|however|contrast|other hand",
        "",
    ),
    (r"disagree|counter|oppos|objection|other side", OTHER_SIDE, r"but|however|although|yet"),
    (
        r"\byour (?:own )?(?:opinion|view|position|verdict)|what you think|positive or|whether you agree",
        OWN_VIEW,
        rf"{_VERDICT}|should|better|positive|negative",
    ),
    (
        r"\bconclu|\bjudge?ment|most important",
        "",
        rf"{_VERDICT}|{OWN_VIEW}|most|main|biggest|shows?|found out",
    ),
    (r"\bexamples?\b|\bevidence", "", r"example|instance|such as|like|last \w+|once|\d+|survey|study|my \w+"),
    (r"\bpredict|hypothesis|you expect", r"predict\w*|th(?:ink|ought)|expect\w*|guess\w*|hypothesis", ""),
    (r"\bresults\b|\bdata\b", "", r"\d+\w*|seconds|minutes|results?"),
    (r"\bsteps\b|\bstages?\b|\bmethod|^how to\b", "", r"first\w*|then|next|after|finally|put"),
    (
        r"\btechnique|\blanguage\b|\bdevice|\bmethods\b",
        "",
        r"metaphor\w*|simil[ei]\w*|alliterat\w+|personif\w+|imagery|repetition|verbs?|adjectives?|words?"
        r"|irony",
    ),
    (
        r"\bcontext|own knowledge",
        "",
        r"1[0-9]\d\ds?|at th(?:e|at) time|in those days|victorians?|jacobeans?|elizabethans?|edwardians?"
        r"|century|society|i know|was written",
    ),
    (r"\bnow\b", "", r"now|today|these days|nowadays|still|next time"),
    (r"\bconversation|\bdialogue|\bspeech\b", r"\"|said|sed|asked|shouted|whispered|replied", "says"),
    (
        r"^describe (?:the|your|an?|its?)\b|looks? like|\bappearance|\bcolour",
        "",
        r"(?:it|he|she|mine) (?:is|has|was)|there (?:is|are)|red|blue|green|black|white|brown|gr[ae]y|yellow"
        r"|pink|silver|small|big|large|tall|long|little|dark",
    ),
    (r"\bhear\b|\bnoises?\b|\bsounds?\b", "", r"hear\w*|sounds?|nois\w+|loud|buzz\w*|sing\w*|shout\w*|quiet"),
)


@dataclass(frozen=True)
class Cues:
    formulas: tuple[re.Pattern[str], ...]  # an answer nearly always has one of them
    hints: tuple[re.Pattern[str], ...]


def whole_words(wording: str) -> re.Pattern[str]:
    return re.compile(rf"(?:\b|(?=\W))(?:{wording})(?:\b|(?<=\W))")


# Saying that something will be said
ANNOUNCES = whole_words(
    r"(?:this|my) (?:essay|report|letter)|i (?:will|shall|am going to) (?:\w+ )?(?:discuss|explain|describe"
    r"|look|write|tell|give|compare|examine|outline)|i am writing|following paragraphs|advantages and"
    r"|(?:several|many|some|various|two|three|number of)(?: \w+)? (?:reasons?|causes|factors|solutions"
    r"|effects)"
)


@lru_cache(1024)
def cues_of(folded_point: str) -> Cues:
    asked = [(formula, hint) for asks, formula, hint in _CUES if re.search(asks, folded_point)]
    return Cues(
        tuple(whole_words(formula) for formula, _ in asked if formula),
        tuple(whole_words(hint) for _, hint in asked if hint),
    )


def cues_for(folded_point: str) -> tuple[re.Pattern[str], ...]:
    cues = cues_of(folded_point)
    return cues.formulas + cues.hints


def needs_formula(folded_point: str) -> bool:
    return bool(cues_of(folded_point).formulas)
