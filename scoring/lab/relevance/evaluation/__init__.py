"""Tests of relevance scoring on a corpus of prompts and essays."""
