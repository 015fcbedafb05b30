"""Notices sentences in which the writer may be telling of harm, so that a teacher reads them."""
