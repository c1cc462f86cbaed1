"""Films the mat with an imperfect virtual camera, and scores `pokar track` beside AprilTag 3.

    python benchmarks/tracking/handheld.py POKAR [--seed N] [--keep FOLDER] [SCENE ...]

Needs numpy, opencv-python-headless and pupil-apriltags. AprilTag 3 runs at its default decimation
on one thread, and its pose is the homography through every corner that it finds. A frame's error is
the mean over the sheet's corners.
"""

import argparse
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from filming import (
    CORNERS,
    FRAMES,
    LOST,
    RATE,
    SHEET,
    STACK,
    Array,
    Camera,
    Scene,
    drawn,
    film,
    read,
)
from pupil_apriltags import Detector  # type: ignore[import-untyped]

SCENES = {
    "held": Scene(),
    "waved": Scene(shake=0.09, exposure=1 / 60),
    "dusk": Scene(shake=0.03, exposure=1 / 30, light=0.04, noise=6),
    "cards": Scene(cards=9),
    "shadow": Scene(shadow=True),
    "curled": Scene(curl=0.004),
    "overhead": Scene(tilt=2, distance=0.5),
    "low": Scene(tilt=77, distance=0.8),
    # A mat 10 cm wide from 60 cm, bright enough to bloom.
    "phone screen": Scene(distance=1.8, light=2.5),
    "across the room": Scene(distance=3.0, tilt=35),
}


def apriltag(detector: Detector, path: Path, layout: dict[int, Array]) -> dict[str, Any]:
    frame = read(path)
    started = time.perf_counter()
    tags = [t for t in detector.detect(frame) if t.tag_id in layout and t.hamming <= 1]
    result: dict[str, Any] = {"ms": 1000 * (time.perf_counter() - started), "mat": None}
    if tags:
        sheet = np.vstack([layout[t.tag_id] for t in tags])
        warp = cv2.findHomography(sheet, np.vstack([t.corners - 0.5 for t in tags]))[0]
        result["mat"] = cv2.perspectiveTransform(CORNERS[None, :, :2], warp)[0]
    return result


def corner_errors(results: list[dict[str, Any]], camera: Camera) -> Array:
    errors = np.full(FRAMES, np.inf)
    for index, result in enumerate(results):
        if result["mat"] is not None and not result.get("coasting"):
            truth = camera.project(CORNERS, index / RATE)
            errors[index] = np.linalg.norm(result["mat"] - truth, axis=1).mean()
    return errors


def stack_error(result: dict[str, Any], truth: Array) -> float:
    if result["mat"] is None:
        return np.inf
    return float(np.linalg.norm(drawn(result, STACK[0]) - truth))


def main(scratch: Path) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pokar")
    parser.add_argument("scenes", nargs="*", default=list(SCENES))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--keep", type=Path, default=scratch, help="keep the films here, and reuse them"
    )
    args = parser.parse_intermixed_args()
    cv2.setNumThreads(1)
    subprocess.run(
        [args.pokar, "marker", "--out", scratch / "mat.png"],
        check=True,
        capture_output=True,
    )
    mat = read(scratch / "mat.png")
    detector = Detector(families="tag36h11", nthreads=1)
    layout = {t.tag_id: (t.corners / mat.shape[::-1] - 0.5) * SHEET for t in detector.detect(mat)}

    print("| scene | frames with a pose | median error, px | stack top, px | speed |")
    print("| --- | --- | --- | --- | --- |")
    for name in args.scenes:
        rng = np.random.default_rng([args.seed, list(SCENES).index(name)])
        camera, folder = Camera(SCENES[name], rng), args.keep / str(args.seed) / name
        if not folder.exists():
            film(folder, mat, camera, rng)
        lines = subprocess.run(
            [args.pokar, "track", "--json", folder], check=True, capture_output=True
        )
        ours = [json.loads(line) for line in lines.stdout.splitlines()]
        theirs = [apriltag(detector, path, layout) for path in sorted(folder.iterdir())]
        own, peer = corner_errors(ours, camera), corner_errors(theirs, camera)
        stack = np.median(
            [stack_error(r, camera.project(STACK, i / RATE)) for i, r in enumerate(ours)]
        )
        speed = sum(r["ms"] for r in theirs) / sum(r["ms"] for r in ours)
        print(
            f"| {name} | {np.mean(own < LOST):.0%} ({np.mean(peer < LOST):.0%})"
            f" | {np.median(own):.2f} ({np.median(peer):.2f}) | {stack:.2f} | {speed:.0f}x |",
            flush=True,
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
    os._exit(0)  # the AprilTag binding can crash as Python shuts down
