"""Story benchmarks: their files, their generated stories, and how one item is answered."""
