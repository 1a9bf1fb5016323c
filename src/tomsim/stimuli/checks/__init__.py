"""Rules that find faults in stimuli which can be run, but would give misleading figures."""
