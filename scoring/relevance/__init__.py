"""How well sentences and essays keep to a prompt."""
