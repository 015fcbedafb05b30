"""Each rule reads one parsed sentence and yields doubts. Most leave the last word to the masked model."""
