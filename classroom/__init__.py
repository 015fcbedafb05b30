"""Classes, their pupils and their assignments."""
