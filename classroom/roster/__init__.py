"""Lists of pupils, from a file or pasted text to accounts. Only `importing` uses the database."""
