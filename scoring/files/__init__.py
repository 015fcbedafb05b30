"""Reading the files that people bring. Imports no model library."""
