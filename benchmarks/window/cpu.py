#!/usr/bin/env python3
"""Measures the window's processor time on Linux: at rest, and for each frame of a film.

Usage: xvfb-run -s "-screen 0 1280x844x24" benchmarks/window/cpu.py POKAR
"""

import argparse
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

import cv2
import numpy as np

PLAYERS = "Ann,Bo,Cy,Dee,Eve,Finn,Gus,Hal,Ida"
WARM_UP_SECONDS = 5
WIDTH, HEIGHT, FRAMES = 1280, 720, 60


def make_film(pokar: str, path: Path) -> None:
    """Two seconds of the mat, from a camera that sways."""
    picture = path.with_suffix(".png")
    subprocess.run([pokar, "marker", "--out", picture], check=True, capture_output=True)
    mat = cv2.imread(str(picture), cv2.IMREAD_GRAYSCALE)
    assert mat is not None
    mat = cv2.resize(mat, (891, 630), interpolation=cv2.INTER_AREA)
    to_metres = np.array([[1, 0, -445], [0, 1, -315], [0, 0, 3000]]) / 3000
    lens = np.array([[1000, 0, WIDTH / 2], [0, 1000, HEIGHT / 2], [0, 0, 1]])
    tilt = cv2.Rodrigues(np.array([-0.75, 0, 0]))[0]
    with path.open("wb") as film:
        film.write(f"YUV4MPEG2 W{WIDTH} H{HEIGHT} F30:1 C420jpeg\n".encode())
        for index in range(FRAMES):
            sway = 0.3 * np.sin(2 * np.pi * index / FRAMES)
            turn = tilt @ cv2.Rodrigues(np.array([0, 0, sway]))[0]
            view = lens @ np.c_[turn[:, :2], [0, 0, 0.45]] @ to_metres
            luma = cv2.warpPerspective(mat, view, (WIDTH, HEIGHT), borderValue=(90,))
            film.write(b"FRAME\n" + luma.tobytes() + bytes([128]) * (WIDTH * HEIGHT // 2))


def processor_seconds(pid: int, thread: str = "") -> float:
    """The time on a core of the process's threads whose names begin with `thread`."""
    tasks = Path(f"/proc/{pid}/task").iterdir()
    named = [task for task in tasks if (task / "comm").read_text().startswith(thread)]
    return sum(int((task / "schedstat").read_text().split()[0]) for task in named) / 1e9


def measure(pokar: str, window: str, camera: str, seconds: float) -> str:
    with tempfile.TemporaryDirectory() as folder:
        probe = Path(folder, "probe.json")
        command = [pokar, "hotseat", "--players", PLAYERS, "--data", folder]
        command += ["--window", window, "--camera", camera]
        app = subprocess.Popen(command, env={**os.environ, "POKAR_PROBE": str(probe)})

        def sample() -> list[float]:
            frames = json.loads(probe.read_text())["frame"]
            return [frames, processor_seconds(app.pid), processor_seconds(app.pid, "llvmpipe")]

        try:
            while not (probe.exists() and json.loads(probe.read_text())["settled"]):
                if app.poll() is not None:
                    raise SystemExit("pokar did not start")
                time.sleep(0.2)
            time.sleep(WARM_UP_SECONDS)
            before = sample()
            time.sleep(seconds)
            frames, used, rasterising = (
                now - then for now, then in zip(sample(), before, strict=True)
            )
        finally:
            app.terminate()
            app.wait()
    line = f"{frames:4.0f} frames, {100 * used / seconds:6.2f}% of a core"
    if frames:
        line += f", {1000 * used / frames:.0f} ms a frame"
        line += f" of which llvmpipe's threads take {1000 * rasterising / frames:.0f}"
    return line


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pokar")
    parser.add_argument("--seconds", type=float, default=20)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        film = Path(folder, "film.y4m")
        make_film(args.pokar, film)
        for name, window, camera in [
            ("at rest", "1280x720", "off"),
            ("film", "390x844", str(film)),
            ("film", "1280x720", str(film)),
        ]:
            figures = measure(args.pokar, window, camera, args.seconds)
            print(f"{name:8}{window:9}", figures, flush=True)


if __name__ == "__main__":
    main()
