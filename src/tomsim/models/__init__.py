"""One interface for generating text, choosing among options and rating on a scale."""

DEFAULT_MODEL = "hf/google/flan-t5-base"
