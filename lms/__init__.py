"""Draftlight as an LTI 1.3 tool in a school's LMS. See docs/lms.md."""
