"""Scores `pokar watch` on the films that films.py made.

    python benchmarks/watch/score.py POKAR FILM ...

A mask's IoU is the mean over the frames in which arms fill at least 1% of the picture. Its false
share is the mean over the frames with no arm. A knock counts within a second and 10 cm of the
truth, and a board if it is right and comes at most a second after the hand has left the picture.
"""

import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from acts import RATE
from props import read


def score_masks(film: Path, masks: Path) -> Counter[str]:
    sums: Any = Counter()
    for path in sorted(masks.iterdir()):
        found, truth = read(path, 0), film / "arms" / path.name
        if not truth.exists():
            sums.update(bare=1, false=(found > 127).mean())
            continue
        arm = read(truth, 0) > 127
        if arm.mean() >= 0.01:
            mask = cv2.resize(found, arm.shape[::-1]) > 127
            sums.update(armed=1, iou=(mask & arm).sum() / (mask | arm).sum())
    return Counter(sums)


def score_events(truth: dict[str, Any], events: list[dict[str, Any]]) -> Counter[str]:
    sums: Counter[str] = Counter()
    for kind in ("knock", "board"):
        found = [event for event in events if event["type"] == kind]
        for true in truth[kind + "s"]:
            fits = [event for event in found if is_same(true, event)]
            sums.update({kind: 1, kind + " seen": bool(fits)})
            if fits:
                found.remove(fits[0])
            else:
                print(f"    missed {kind} {true}")
        sums[kind + " false"] += len(found)
        for event in found:
            act = [name for start, name in truth["acts"] if start <= event["frame"]][-1:]
            print(f"    false, in {act}: {event}")
    return sums


def is_same(true: dict[str, Any], event: dict[str, Any]) -> bool:
    late = event["frame"] - true["frame"]
    if "cards" in true:
        return bool(event["cards"] == true["cards"] and late <= RATE)
    return bool(abs(late) <= RATE and np.hypot(*np.subtract(event["at"], true["at"])) < 0.1)


def report(name: str, sums: Counter[str]) -> None:
    counts = (
        f"{kind}s {sums[kind + ' seen']}/{sums[kind]} and {sums[kind + ' false']} false"
        for kind in ("knock", "board")
    )
    print(
        f"{name:26} IoU {sums['iou'] / max(sums['armed'], 1):.3f},",
        f"false {sums['false'] / max(sums['bare'], 1):.3%}, {', '.join(counts)},",
        f"{sums['ms'] / sums['frames']:.2f} ms, {sums['frames'] / RATE:.0f} s",
        flush=True,
    )


def main(pokar: str, films: list[Path]) -> None:
    total: Counter[str] = Counter()
    for film in films:
        truth = json.loads((film / "truth.json").read_text())
        with tempfile.TemporaryDirectory() as masks:
            command = [pokar, "watch", str(film / "frames"), "--masks", masks, "--json"]
            command += [f"--anchor={picture}" for picture in film.glob("anchor.png")]
            lines = subprocess.run(command, check=True, capture_output=True).stdout.splitlines()
            events = [json.loads(line) for line in lines]
            sums = score_masks(film, Path(masks))
        sums.update(score_events(truth, events))
        sums.update(frames=truth["frames"], ms=events[-1]["ms"] * truth["frames"])
        report(f"{film.name} {truth['surface']} {truth['mount']}", sums)
        total.update(sums)
    report("all", total)


if __name__ == "__main__":
    main(sys.argv[1], [Path(film) for film in sys.argv[2:]])
