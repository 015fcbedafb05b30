"""Finding a pupil, exporting everything about them, and erasing it."""
