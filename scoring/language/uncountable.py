"""Nouns that take no plural, for the rules on spelling and on grammar."""

UNCOUNTABLE = frozenset(
    """
    advice information homework housework furniture luggage baggage equipment news weather money music
    traffic pollution fun evidence research progress rubbish garbage scenery software stuff bread
    """.split()
)
