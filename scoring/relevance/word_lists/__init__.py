"""Where top words come from: the glossary, the kind of task, the passage, and the whole lexicon."""
