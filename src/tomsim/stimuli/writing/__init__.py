"""Writes stimuli as sheets or YAML: templates, and conversions that lose nothing."""
