"""The paper's two experiments: how models carry over to other writers, and what a few local ratings mend."""
