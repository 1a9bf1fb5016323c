"""One simulation, and the executor that runs many at once."""
