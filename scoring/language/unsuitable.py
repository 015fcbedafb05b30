"""Words that a hint never puts in front of a child."""

import re

_UNSUITABLE = re.compile(
    r"""
    \w*(?:fuck|shit|bitch|cunt|whore|nigg[ae]|fagg?ot|wank|porn|slut|bollock|masturb|asshole|arsehole)\w*
    | (?:ass|arse|jackass|dumbass|anal|anus|bastard|blowjob|boner|boob|booby|boobie|bugger|clit|clitoris|cock
      |condom|crap|crappy|cum|damn|damnit|dammit|goddamn|dick|dickhead|dildo|douche|ejaculate|erotic|erotica
      |fanny|fart|genital|hooker|horny|incest|jizz|milf|nipple|nubile|nude|orgasm|orgy|orgie|pedophile|paedophile
      |penis|pervert|pimp|piss|prick|pube|pubic|pussy|pussie|rape|rapist|scrotum|semen|sex|sexy|sexual|shag
      |skank|slag|sod|sodomy|testicle|tit|titty|tittie|tosser|turd|twat|vagina|vulva
      |chink|coon|dago|dyke|fag|gook|homo|honky|jap|kike|negro|paki|poof|retard|spastic|spic|squaw|tranny|wog|wop
      )(?:e?s|e?d|[gmp]?ing|[gmp]ed)?
    | raping
    """,
    re.VERBOSE | re.IGNORECASE,
)
_INNOCENT = frozenset("spices spiced spicing assess titles cocked pricked".split())


def is_unsuitable(phrase: str) -> bool:
    words = re.findall(r"[^\W\d_]+", phrase.lower())
    return any(_UNSUITABLE.fullmatch(word) and word not in _INNOCENT for word in words)
