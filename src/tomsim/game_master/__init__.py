"""The Concordia game master: engine, event statement and Direct Effect Externality."""
