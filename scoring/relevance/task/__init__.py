"""Whether an essay answers its task, which is more than keeping to the subject."""
