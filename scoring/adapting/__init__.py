"""What serving knows of a school's own models: the evidence they need, and how to load them.

The fitting itself is training, and is in `scoring.lab.adapting`.
"""
