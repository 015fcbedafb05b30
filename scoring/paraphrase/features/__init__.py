"""The numbers that the trees see of a pair."""
