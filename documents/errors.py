class MendableError(Exception):
    """A problem that the person at the keyboard can mend; the message says how."""


class BadInput(MendableError, ValueError):
    """A text or a file cannot be used as it is."""
