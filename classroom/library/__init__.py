"""The teachers' library: finding, copying and sharing items, and moving them in and out as files."""
