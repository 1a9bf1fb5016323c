"""Readers that turn a story's sentences into events: by rule, or with models."""
