"""Whatever is drawn on a text is a span of it: how spans are kept in place, who sees them, and their HTML."""
