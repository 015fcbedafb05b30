"""Who may use each route, one module an area.

A module has `RULES`, from a set of people to the names of their routes. It may have `arrange(school, ids)`,
which adds rows for its routes and puts their ids into `ids`, by URL argument or by (route, argument).
"""

EVERYONE = frozenset({"stranger", "pupil", "classmate", "other_pupil", "teacher", "other_teacher", "admin"})
SIGNED_IN = EVERYONE - {"stranger"}
PUPILS = frozenset({"pupil", "classmate", "other_pupil"})
THE_CLASS = frozenset({"pupil", "classmate"})
THE_PUPIL = frozenset({"pupil"})
STAFF = frozenset({"teacher", "other_teacher", "admin"})
THE_TEACHER = frozenset({"teacher"})
THE_ADMIN = frozenset({"admin"})

MARKUP = '<script>alert("x")</script>'
