"""The language of a writing task, as opposed to its topic."""

import re

from scoring.text.function_words import word_set

_GENRES = """
    account answer argument article blog composition description e-mail email entry essay explanation letter
    message narrative note paper paragraph piece poem post postcard reply report response review sentence
    speech story summary text
"""
_GENRE_STYLES = """
    argumentative brief creative descriptive detailed exciting expository fictional formal funny imaginative
    informal informative interesting long multi-paragraph original personal persuasive short true
    well-organized well-organised well-developed written
"""

# A sentence made of these and of function words alone tells a pupil how to write, not what about.
TASK_WORDS = word_set(f"""
    {_GENRES} {_GENRE_STYLES} {" ".join(f"{genre}s" for genre in _GENRES.split())}
    stories write writes writing wrote describe describing discuss discussing explain explains explaining
    tell telling say saying state stating argue persuade convince convincing compare contrast consider
    comment analyse analyze evaluate justify summarise summarize retell outline mention include includes
    including give giving provide present express support supports supporting use using choose pick select
    decide think believe feel agree disagree agreement disagreement agree-disagree imagine remember check
    proofread make sure try add put take keep start begin end finish complete read answering spend need
    needs want like follow following given based opinion opinions view views viewpoint point points
    position side sides reason reasons example examples detail details evidence fact facts idea ideas
    thoughts information knowledge experience experiences observation observations extent far degree
    statement statements question questions topic topics subject title task prompt assignment instructions
    choice relevant specific clear clearly careful carefully full appropriate suitable correct correctly
    proper good best well word words line lines page pages minute minutes minimum maximum approximately
    limit length two three four five six ten twenty fifty hundred first second last next introduction
    conclusion beginning middle ending spelling punctuation grammar capital stops vocabulary tense
    adjectives adverbs verbs linking style address addresses reader readers audience draft mark marks
    advantage advantages disadvantage disadvantages benefits drawbacks pros cons outweigh outweighs positive
    negative development trend cause causes effect effects solution solutions measures taken case happen
    happens happened happening way ways thing things untitled free
""")

# These are a topic in "Write about your favourite author", and none in "What is the author's mood?".
READING_WORDS = word_set("""
    suspense tension atmosphere imagery summary
    author writer narrator speaker poet passage excerpt extract memoir source chapter book novel reading
    character characters main central theme themes mood tone setting plot purpose meaning mean means lesson
    moral feature features language technique techniques quote quotes quotation quotations cite create
    created creates show shows shown convey conveys develop develops change changes affect affects conclude
    concludes learn learned learnt key important events event feels feelings trying uses says
""")

# A few words are a title, however plain ("Never Give Up"), unless one of these makes them a label.
LABEL_WORDS = word_set(f"""
    {_GENRES} write writing explain describe discuss anything something whatever choice untitled title task
    topic prompt question questions assignment instructions reasons opinion you your
""")

MENTIONS_READING = re.compile(
    r"\b(?:the|this|that) (?:main )?(?:author|writer|narrator|poet|passage|excerpt|extract|memoir|source"
    r"|chapter|text|story|article|poem|reading|character)s?\b|\bchapter \d",
    re.IGNORECASE,
)

FREE_CHOICE = re.compile(
    r"\b(?:(?:about|on) (?:anything|whatever|any (?:topic|subject))"
    r"(?: at all| that)?(?: (?:you (?:like|want|wish|choose)|interests you|comes))?"
    r"(?= ?(?:[.,:;!(-]|$)| to mind)"
    r"|(?:topic|subject) of your (?:own )?cho(?:ice|osing)"
    r"|(?:choose|pick) (?:your own|any) (?:topic|subject))",
    re.IGNORECASE,
)

_GENRE = f"(?:{'|'.join(_GENRES.split())})s?"
_STYLE = f"(?:{'|'.join(_GENRE_STYLES.split())}|opinion|diary|journal|[\\w-]+-(?:word|page|paragraph))"
_AMOUNT = r"(?:(?:about|around|at least|between|up to|no more than) )?\d+(?: ?(?:-|to|and) ?\d+)?"
_ASKING = "(?:describ|discuss|explain|tell|say|stat|argu|giv|show|express)(?:es?|s|ing)?"
_OPINION = r"your (?:own )?(?:opinion|view|position|thought|idea)s? (?:on|about|of)"

_PHRASES = (
    # Labels: "Homework 3:", "Topic:"
    r"\b(?:homework|assignment|week|unit|lesson|task|question|exercise|test|exam|quiz|part|term|essay|module"
    r"|worksheet|writing|prompt|activity) ?#? ?\d+[a-z]?\b[:.)-]?",
    r"^(?:homework|assignment|task|topic|title|prompt|question|essay) ?:",
    r"^(?:year|grade|class|day) \d+[a-z]?(?: homework)? ?(?:[:.-]|$)",
    r"^(?:today's|tonight's|weekly|english|\w+day(?:'s)?) (?:homework|test|exam|assignment|task)\W*$",
    r"^(?:test(?:ing)?|new prompt|tbd|todo)\W*$",
    r"^(?:(?:\w+day|daily|weekly|morning|free|creative|my) )?"
    r"(?:(?:writing|essay) (?:practice|time|test|exercise)"
    r"|(?:journal|diary)(?: entry)?)\W*$",
    # Length and grammar
    r"\b(?:using|in|use) the (?:simple )?(?:past|present|future|first|third)(?: \w+)? (?:tense|person)\b",
    rf"\(?\b(?:(?:in|of|using|write|use) )?{_AMOUNT} (?:words|sentences|paragraphs)\b\)?",
    # The kind of text: "Write a short letter to your friend explaining"
    rf"\b(?:now |please )?(?:write|compose|tell|prepare)(?: me| us)? (?:an?|your|one|two|three|the) "
    rf"(?:{_STYLE},? )*{_GENRE}\b(?: (?:to|for) (?:an?|the|your) (?:[\w-]+ ){{0,2}}?"
    r"(?:newspaper|magazine|website|teacher|principal|headteacher|editor|class|friend|penfriend|pal)\b)?"
    rf"(?: (?:about|on|in which(?: you)?|that|to(?= {_ASKING}))\b)?(?: {_ASKING}\b(?: about\b)?)?",
    r"\b(?:write|think|talk|tell (?:me|us|the reader)) about\b(?: the following(?: topic)?:?)?",
    r"\b(?:on |about )?the following (?:topic|statement|question)s?:?",
    r"\b(?:that|which) (?:begins?|starts?|ends?) with(?: (?:this|the) (?:sentence|words|line))?:?",
    r"^(?:begin|start|end) (?:a|your) story with(?: (?:this|the) (?:sentence|words|line))?:?",
    r"\b(?:your|the) story must (?:begin|start|end|include)(?: with)?"
    r"(?: (?:this|the) (?:sentence|words))?:?",
    r"^(?:based on|according to|after reading|using) the (?:passage|excerpt|text|article|story|extract),?",
    rf"\bin your {_GENRE},?(?: you (?:should|must))?:?",
    r"^(?:please )?(?:describe|discuss|explain|imagine(?: that)?|consider|compare(?: and contrast)?|write)\b",
    # Asking for an opinion
    r"\b(?:to what extent |how far )?do you agree(?: or disagree)?(?: with (?:this|the) \w+)?(?: that)?",
    r"\(?\bagree ?(?:/|or) ?disagree\b\)?",
    rf"\b(?:what (?:is|are) |give |state |reflecting )?{_OPINION}\b",
    r"\b(?:what )?do you (?:think|believe|feel)(?: that| about| of)\b|\bdo you (?:think|believe)\b",
    r"\bin your (?:opinion|view),?",
    r"\b(?:(?:while|whereas|but) )?(?:(?:some|many|other|most)(?: people| experts)?|others) "
    r"(?:think|believe|say|argue|feel|claim|suggest)\b(?: that\b)?",
    r"\bit is (?:often |sometimes |widely )?(?:believed|said|argued|thought|claimed) that\b",
    r"\bwhat are the (?:advantages|benefits|pros) and (?:disadvantages|drawbacks|cons) of\b",
    r",? (?:and|then) (?:(?:explain|say) why(?: or why not)?"
    r"|give (?:your )?(?:reasons|opinion|examples))\W*$",
)
INSTRUCTION_PHRASES = tuple(re.compile(phrase, re.IGNORECASE) for phrase in _PHRASES)


def mend_lost_breaks(prompt_text: str) -> str:
    """Pasting from a PDF can lose the stop and the space: "a negative developmentGive reasons"."""
    return re.sub(
        r"(?<=[a-z]{3})(?=(?:Give|Write|Discuss|Explain|What|Why|How|Do|To|You) )", ". ", prompt_text
    )
