"""`make bench`: each speed target, measured beside what it is compared with."""
