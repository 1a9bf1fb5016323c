"""Counts how often two runs of the same stimuli made the same choice.

Usage: python benchmarks/agreement.py RUN OTHER_RUN
"""

import sys

import tomsim


def main() -> None:
    first, second = (tomsim.load_results(folder) for folder in sys.argv[1:3])
    pairs = first.merge(second, on=["simulation", "role"])
    same = int((pairs["choice_x"] == pairs["choice_y"]).sum())
    print(f"{same} of {len(pairs)} choices agree ({same / len(pairs):.1%})")


if __name__ == "__main__":
    main()
