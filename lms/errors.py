class LmsError(Exception):
    """Its message names the cause, and may be shown to anyone."""


class Rejected(LmsError):
    """The LMS answered, and said no."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class BadLaunch(LmsError):
    """The title is for the pupil, and the message for whoever can mend it."""

    def __init__(self, title: str, message: str) -> None:
        super().__init__(message)
        self.title = title
