"""Backups: one file that restores into SQLite or PostgreSQL, in this release and every later one."""
