"""The scripts behind the measured figures in docs/."""
