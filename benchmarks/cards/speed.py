"""Times the card reader beside another build's: speed.py POKAR OTHER_POKAR PHOTO...

The two read each photo in turn, so other load falls on both alike. A photo's time is the `ms` that
`pokar cards` reports, at its best of three. Any photo that they read differently is named.
"""

import json
import statistics
import subprocess
import sys
import tempfile

RUNS = 3


def read(binary: str, photo: str, data: str) -> tuple[float, set[str]]:
    command = [binary, "cards", "--json", "--data", data, *[photo] * RUNS]
    output = subprocess.run(command, capture_output=True, check=True).stdout
    runs = [json.loads(line) for line in output.splitlines()]
    return min(run["ms"] for run in runs), {seen["card"] for seen in runs[0]["cards"]}


def main() -> None:
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    ours, theirs, *photos = sys.argv[1:]
    times: list[tuple[float, float]] = []
    # An empty data folder holds no taught deck.
    with tempfile.TemporaryDirectory() as data:
        for photo in photos:
            our_ms, our_cards = read(ours, photo, data)
            their_ms, their_cards = read(theirs, photo, data)
            times.append((our_ms, their_ms))
            if our_cards != their_cards:
                print(f"{photo}: {sorted(our_cards)} against {sorted(their_cards)}")
    our_ms, their_ms = map(statistics.median, zip(*times, strict=True))
    ratios = [other / this for this, other in times]
    print(f"{len(photos)} photos: a median of {our_ms:.1f} ms against {their_ms:.1f} ms")
    print(f"speed ratio: a median of {statistics.median(ratios):.2f}, {min(ratios):.2f} at worst")


if __name__ == "__main__":
    main()
