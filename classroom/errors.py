class Refused(Exception):
    """An act that is not allowed now. The message is written for the person who tried it."""
