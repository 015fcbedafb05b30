"""Facts about whether a work is the pupil's own: shared passages, time and pastes. Never a verdict."""
