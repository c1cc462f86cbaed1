"""Times `pokar replay` beside pokerkit on the same files: speed.py POKAR FILE...

pokar is timed as a whole process, with its start-up and output. pokerkit is timed in this
process, after its import. Both are timed in CPU seconds, so other load matters little.
"""

import json
import resource
import statistics
import subprocess
import sys
import time
from pathlib import Path

from pokerkit import HandHistory

RUNS = 9


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_pokar(binary: str, files: list[str]) -> tuple[float, int]:
    start = children_seconds()
    command = [binary, "replay", "--json", *files]
    output = subprocess.run(command, capture_output=True, check=True).stdout
    seconds = children_seconds() - start
    return seconds, sum("stacks" in json.loads(line) for line in output.splitlines())


def time_pokerkit(files: list[str]) -> tuple[float, int]:
    start, hands = time.process_time(), 0
    for path in map(Path, files):
        text = path.read_text(encoding="utf-8")
        many = path.suffix == ".phhs"
        for history in HandHistory.loads_all(text) if many else [HandHistory.loads(text)]:
            *_, state = history
            hands += not state.status
    return time.process_time() - start, hands


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    binary, *files = sys.argv[1:]
    runs = [time_pokar(binary, files) for _ in range(RUNS)]
    ours, hands = statistics.median(seconds for seconds, _ in runs), runs[0][1]
    theirs, their_hands = time_pokerkit(files)
    if hands != their_hands:
        sys.exit(f"pokar played {hands} hands and pokerkit {their_hands}")
    print(f"{hands} hands: pokar {ours * 1e3:.1f} ms, pokerkit {theirs * 1e3:.0f} ms")
    print(f"pokar is {theirs / ours:.0f} times as fast")


if __name__ == "__main__":
    main()
