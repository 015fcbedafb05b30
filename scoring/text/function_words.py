"""English words that hold a sentence together and say nothing of its subject."""

from documents.words import words


def word_set(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


FUNCTION_WORDS = word_set("""
    a about above according across actually after again against all almost along already also although
    always am among an and another any anybody anyone anything anywhere are around as at away be because
    been before behind being below besides between beyond both but by can cannot could did do does doing
    done down due during each either else enough especially etc even ever every everybody everyone
    everything everywhere few for from had has have having he her here hers herself him himself his how
    however i if in inside instead into is it its itself just least less let many may maybe me might mine
    more most much must my myself near neither never no nobody none nor not nothing now of off often ok on
    once one ones only onto or other others otherwise ought our ours ourselves out over own per perhaps
    please quite rather really same several shall she should since so some somebody someone something
    sometimes somewhere still such than that the their theirs them themselves then there therefore these
    they this those though through throughout thus to together too toward towards under unless until up
    upon us usually very was we were what whatever when whenever where whereas wherever whether which
    whichever while who whoever whom whose why will with within without would yes yet you your yours
    yourself yourselves
    aren't can't couldn't didn't doesn't don't hadn't hasn't haven't he'd he'll he's here's i'd i'll i'm
    i've isn't it's let's she'd she'll she's shouldn't that's there's they'd they'll they're they've wasn't
    we'd we'll we're we've weren't what's who's won't wouldn't you'd you'll you're you've
    cant didnt doesnt dont im isnt thats wasnt wont
""")


def content_words(text: str) -> list[str]:
    """The text's words, folded, without function words, numbers, single letters or a possessive 's."""
    return [
        word.removesuffix("'s")
        for word in words(text)
        if word not in FUNCTION_WORDS and len(word) > 1 and not word[0].isdigit()
    ]
