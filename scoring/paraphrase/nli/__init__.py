"""The natural language inference (NLI) model: does one sentence follow from the other?"""
