"""Violation of Expectation: predict what someone will say, and learn from the difference."""
