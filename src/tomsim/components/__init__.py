"""Concordia agent components: persona, memory, beliefs and the choice of an action."""
