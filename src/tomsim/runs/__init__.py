"""Record types and the run store."""
