"""Prompts, drafts, submissions and feedback on topic."""
