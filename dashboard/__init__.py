"""The admin's pages and the demo class."""
