"""Plays the duels of docs/reference/coach.md: duels.py POKAR [SEEDS]

For each pairing it gives the first seed's result, the mean over all seeds, how the stated interval
compares with the spread across seeds, and the median time.
"""

import json
import statistics
import subprocess
import sys

FIRST_SEED = 1001
# A, B, the seats at the table, and the hands of one duel.
PAIRINGS = [
    ("threshold", "caller", 2, 20_000),
    ("threshold", "maniac", 2, 20_000),
    ("threshold", "threshold-start", 2, 20_000),
    ("coach", "caller", 2, 4_000),
    ("coach", "maniac", 2, 4_000),
    ("coach", "threshold", 2, 20_000),
    ("coach", "coach-1", 2, 20_000),
    ("coach", "caller", 6, 4_000),
    ("coach", "maniac", 6, 4_000),
    ("coach", "threshold", 6, 80_000),
    ("coach", "coach-1", 6, 40_000),
]


def duel(pokar: str, a: str, b: str, seats: int, hands: int, seed: int) -> dict[str, float]:
    command = [pokar, "duel", a, b, "--hands", str(hands), "--seed", str(seed)]
    command += ["--seats", str(seats), "--json"]
    result: dict[str, float] = json.loads(subprocess.check_output(command))
    return result


def main() -> None:
    pokar, seeds = sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 5
    print("| A | B | seats | hands | bb/100 for A | mean | wins | spread ÷ interval | seconds |")
    for a, b, seats, hands in PAIRINGS:
        runs = [duel(pokar, a, b, seats, hands, FIRST_SEED + n) for n in range(max(seeds, 2))]
        rates = [run["bb_per_100"] for run in runs]
        interval = statistics.mean(run["ci95"] for run in runs)
        wins = sum(run["bb_per_100"] > run["ci95"] for run in runs)
        spread = f"{1.96 * statistics.stdev(rates) / interval:.2f}" if interval else "-"
        seconds = statistics.median(run["ms"] for run in runs) / 1000
        print(
            f"| {a} | {b} | {seats} | {hands:,} "
            f"| {rates[0]:+.1f} ± {runs[0]['ci95']:.1f} "
            f"| {statistics.mean(rates):+.1f} | {wins} of {len(runs)} | {spread} "
            f"| {seconds:.1f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
