"""Films a flat picture with an imperfect virtual camera, and scores `pokar track --anchor` on it.

    python benchmarks/tracking/pictures.py POKAR [--seed N] [--picture PHOTO] [SCENE ...]

Needs numpy and opencv-python-headless. The picture is a made-up cover unless a photo is given.
`pokar anchor` learns it from one other frame, taken from 40 degrees aside, and finds its outline
there. OpenCV's SIFT is timed on every tenth frame, on one thread. Errors are the frames' medians.
"""

import argparse
import json
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from filming import CORNERS, FRAMES, LOST, RATE, STACK, Array, Camera, Scene, drawn, film, read

SIZE = (1188, 840)
SCENES = {
    "at rest": Scene(shake=0, orbit=0),
    "held": Scene(),
    "waved": Scene(shake=0.09, exposure=1 / 60),
    "a third covered": Scene(covered=1 / 3),
    "dusk": Scene(shake=0.03, exposure=1 / 30, light=0.04, noise=6),
    "low": Scene(tilt=70, distance=0.7),
    "shadow": Scene(shadow=True),
}
LESSON = Scene(tilt=40, distance=0.55, shake=0)


def cover(rng: np.random.Generator) -> Array:
    """Overlapping blots of all sizes, as in a photo, under some lines of lettering."""
    picture = np.full(SIZE[::-1], 150, np.uint8)
    for radius in sorted(5 / np.sqrt(rng.uniform(0.001, 1, 2500)), reverse=True):
        middle, angle = rng.uniform(0, SIZE).tolist(), rng.uniform(0, 180)
        axes = (2 * radius * rng.uniform(0.5, 1.5, 2)).tolist()
        cv2.ellipse(picture, (middle, axes, angle), (int(rng.uniform(20, 230)),), -1, cv2.LINE_AA)
    for line, words in enumerate(["Friday Night", "Who bluffs best?", "12 ways to shuffle"]):
        size, place = 4 / (1 + line), (60, 140 + 300 * line)
        cv2.putText(picture, words, place, cv2.FONT_HERSHEY_DUPLEX, size, (250,), int(3 * size))
    return picture


def run(*command: object) -> list[dict[str, Any]]:
    done = subprocess.run([*map(str, command), "--json"], check=True, stdout=subprocess.PIPE)
    return [json.loads(line) for line in done.stdout.splitlines()]


def sift_ms(picture: Array, frames: list[Path]) -> float:
    sift, matcher = cv2.SIFT.create(4000), cv2.BFMatcher(cv2.NORM_L2)
    features, pixels = sift.detectAndCompute(picture, None)[1], [read(path) for path in frames]
    started = time.perf_counter()
    for frame in pixels:
        if (found := sift.detectAndCompute(frame, None)[1]) is not None:
            matcher.knnMatch(found, features, k=2)
    return 1000 * (time.perf_counter() - started) / len(frames)


def score(results: list[dict[str, Any]], camera: Camera) -> tuple[float, float, float, float]:
    """The share of frames with a pose, the errors of the corners and of a stack, and its jitter."""
    errors, tops = np.full((FRAMES, 2), np.inf), []
    for index, result in enumerate(results):
        if result["outline"] is not None:
            truth = camera.project(np.vstack([CORNERS, STACK]), index / RATE)
            tops.append(drawn(result, STACK[0]) - truth[4])
            corners = np.linalg.norm(result["outline"] - truth[:4], axis=1).mean()
            errors[index] = corners, np.linalg.norm(tops[-1])
    corners, stack = np.median(errors, axis=0)
    # The first frames correct the picture's shape, once.
    jitter = np.linalg.norm(np.std(tops[5:], axis=0)) if tops[5:] else np.inf
    return float(np.mean(errors[:, 0] < LOST)), corners, stack, float(jitter)


def main(scratch: Path) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pokar")
    parser.add_argument("scenes", nargs="*", default=list(SCENES))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--picture", type=Path)
    parser.add_argument("--keep", type=Path, default=scratch, help="keep and reuse the films here")
    args = parser.parse_intermixed_args()
    cv2.setNumThreads(1)
    rng, kept = np.random.default_rng(args.seed), args.keep / str(args.seed)
    picture = cv2.resize(read(args.picture), SIZE) if args.picture else cover(rng)
    teacher = Camera(LESSON, rng)
    # The top of the frame becomes the top of the picture.
    teacher.spin = rng.uniform(-0.4, 0.4)
    if not (kept / "lesson").exists():
        film(kept / "lesson", picture, teacher, rng, frames=1)
    learnt = run(args.pokar, "anchor", kept / "lesson/000.jpg", "--data", scratch)[0]["file"]

    print("| scene | frames with a pose | corners, px | stack top, px | jitter, px | speed |")
    print("| --- | --- | --- | --- | --- | --- |")
    for name in args.scenes:
        rng = np.random.default_rng([args.seed, list(SCENES).index(name)])
        camera, folder = Camera(SCENES[name], rng), kept / name
        if not folder.exists():
            film(folder, picture, camera, rng)
        results = run(args.pokar, "track", "--anchor", learnt, folder)
        share, corners, stack, jitter = score(results, camera)
        peer = sift_ms(cv2.resize(picture, None, fx=0.5, fy=0.5), sorted(folder.iterdir())[::10])
        speed = peer * FRAMES / sum(result["ms"] for result in results)
        still = f"{jitter:.3f}" if camera.scene.shake == 0 else ""
        print(
            f"| {name} | {share:.0%} | {corners:.2f} | {stack:.2f} | {still} | {speed:.0f}x |",
            flush=True,
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
