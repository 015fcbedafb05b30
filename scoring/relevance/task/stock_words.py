"""Words that could stand in an essay on any subject. What is left of an essay is what it has to say."""

from scoring.text.function_words import word_set

# Announcing, linking and summing up
_SIGNPOSTS = """
    above-mentioned accordingly addition additionally aforementioned aim analyse answer begin briefly
    commence conclude conclusion consequently contrary contrast discuss elaborate essay examine example
    explain explore final finally first firstly flip following foremost former forthcoming further
    furthermore hand hence highlight illustrate illustration instance introduce introduction last lastly
    latter likewise meanwhile mention moreover needless nevertheless next nonetheless nutshell outline
    overall paragraph present recapitulate regard regarding second secondly shed similarly start sum
    summarise summarize summary third thirdly ultimately upcoming
"""
# Saying that there is a debate
_DEBATE = """
    account advantage advocate agree argue argument aspect balance belief believe benefit beneficial bone
    claim coin concern cons consider contention controversial controversy convince critic debatable debate
    demerit deny depend disadvantage disagree discussion dispute doubt downside drawback evidence expert
    extent fact factor favor favour heated hold hotly idea interpretation issue matter merit notion opinion
    opponent oppose opposite outweigh perspective phenomenon point position proponent pros prove question
    reason research researcher side situation spark stance statement statistics strength study subject
    suggest support supporter survey theme think thought topic trend undeniable undoubtedly valid view
    viewpoint weakness weigh
"""
# Weight without content
_VAGUE = """
    able absolutely action affect age alarming appropriate area attention authority aware awareness bad best
    better big biggest careful carefully case cause certain certainly change circumstance clear clearly come
    common completely complex consequence considerable contemporary contribute country crucial current daily
    day deal decide definitely develop development difference different effect effective effort era
    essential everyday experience extremely far feel find firmly future general generally get give globe go
    good government great happen help highly hope huge ignore impact importance important improve increase
    increasingly indeed individual influence interesting key kind know large lead life like live long look
    lot main mainly major majority make mean measure modern myriad necessary need negative new nice nowadays
    number numerous obvious obviously outcome overlook part particular people person personally place play
    plethora positive possible problem put range real recent relevant result right role say see seem serious
    significance significant simple society solution solve soon step strong strongly stuff sure tackle take
    talk tell term thing three time today totally true truly try two type understand use various variety
    vital want way well whole wide widely work world worth wrong year
"""
# Talking about a text without saying what is in it
_ABOUT_TEXTS = """
    audience author character context convey create device emotion emphasise engage historian image imagery
    language link message method phrase picture poet powerful quotation quote read reader show source
    structure successfully technique text vocabulary word write writer
"""
# The frame of a letter
_COURTESIES = """
    convenience dear faithfully forward grateful hear hello hesitate hi information letter madam reply
    sincerely sir thank thanks wishes
"""

STOCK_WORDS = word_set(_SIGNPOSTS + _DEBATE + _VAGUE + _ABOUT_TEXTS + _COURTESIES)
