"""The judge, and the scores computed from records."""
