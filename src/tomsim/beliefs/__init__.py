"""Belief graphs after SymbolicToM: what is true, what each person believes, and so on inwards."""
