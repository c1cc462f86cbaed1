"""Films a sheet on a table with an imperfect virtual camera.

The camera has a rolling shutter, barrel distortion, motion blur, a gamma curve, noise and JPEG
compression, none of which a tracker is told about.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np

Array = np.ndarray[Any, np.dtype[Any]]

WIDTH, HEIGHT, FOCAL, FRAMES, RATE = 1280, 720, 900.0, 60, 30
CENTER = np.array([WIDTH - 1, HEIGHT - 1]) / 2
SHEET = np.array([0.297, 0.210])
CORNERS = np.array([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]]) * [*SHEET / 2, 0]
# The top of a stack of chips. The third axis points into the table.
STACK = np.array([[0.08, 0.05, -0.05]])
READOUT_SECONDS, DISTORTION = 0.015, -0.03
# A pose this far out, in pixels, counts as lost.
LOST = 10.0


@dataclass
class Scene:
    distance: float = 0.65
    tilt: float = 45
    shake: float = 0.01  # radians
    exposure: float = 1 / 100
    light: float = 0.8
    noise: float = 2.5
    cards: int = 0
    shadow: bool = False
    curl: float = 0  # how far the sheet's ends lift, in metres
    orbit: float = 0.15  # radians a second
    covered: float = 0  # the share of the sheet that lies under something else


class Camera:
    def __init__(self, scene: Scene, rng: np.random.Generator) -> None:
        self.scene, self.spin = scene, rng.uniform(0, 2 * np.pi)
        self.phases = rng.uniform(0, 2 * np.pi, (3, 3))

    def pose(self, t: float) -> tuple[Array, Array]:
        """The rotation and translation from the sheet to the camera."""
        waves = np.sin(2 * np.pi * np.array([0.7, 1.9, 5.3]) * t + self.phases)
        shake = cv2.Rodrigues(self.scene.shake * waves @ [1, 0.5, 0.1])[0]
        tilt = cv2.Rodrigues(np.array([-np.radians(self.scene.tilt), 0, 0]))[0]
        spin = cv2.Rodrigues(np.array([0, 0, self.spin + self.scene.orbit * t]))[0]
        return shake @ tilt @ spin, shake[:, 2] * self.scene.distance

    def project(self, points: Array, t: float) -> Array:
        pixels = []
        for point in points:
            pixel = CENTER
            for _ in range(4):  # the row decides the time, and the time the row
                turn, shift = self.pose(t + READOUT_SECONDS * (pixel[1] / HEIGHT - 0.5))
                seen = turn @ (point + [0, 0, lift(self.scene, point[0])]) + shift
                ray = (pixel - CENTER) / FOCAL
                pixel = CENTER + FOCAL * seen[:2] / seen[2] / (1 - DISTORTION * ray @ ray)
            pixels.append(pixel)
        return np.array(pixels)

    def on_sheet(self, t: float) -> Array:
        """The sheet coordinates seen at the centres of blocks of 8 x 8 pixels."""
        rows = []
        for y in np.arange(3.5, HEIGHT, 8):
            turn, shift = self.pose(t + READOUT_SECONDS * (y / HEIGHT - 0.5))
            xs = np.arange(3.5, WIDTH, 8)
            rays = (np.c_[xs, np.full_like(xs, y)] - CENTER) / FOCAL
            rays *= 1 - DISTORTION * (rays**2).sum(1, keepdims=True)
            rays, eye = np.c_[rays, np.ones_like(xs)] @ turn, -shift @ turn
            points = np.zeros_like(rays)
            for _ in range(3):
                height = lift(self.scene, points[:, :1]) - eye[2]
                points = eye + rays * height / np.maximum(rays[:, 2:], 1e-3)
            rows.append(points[:, :2])
        return np.array(rows, np.float32)


def lift(scene: Scene, x: Array) -> Array:
    return np.asarray(-scene.curl * np.minimum((2 * x / SHEET[0]) ** 2, 1))


def dress(mat: Array, scene: Scene, rng: np.random.Generator) -> Array:
    """The table's reflectance, three sheets wide and tall, with the mat in the middle."""
    height, width = mat.shape
    grain = rng.uniform(0.08, 0.3, (150, 12)).astype(np.float32)
    table = cv2.resize(grain, (3 * width, 3 * height))
    table[height:-height, width:-width] = 0.04 + 0.8 * mat / 255
    if hidden := int(scene.covered * width):
        blotches = rng.uniform(0.05, 0.8, (24, 12)).astype(np.float32)
        table[height:-height, width : width + hidden] = cv2.resize(blotches, (hidden, height))
    for _ in range(scene.cards):
        card = np.full((88, 63), 0.85, np.float32)
        card[4:-4, 4:-4] = cv2.resize(rng.uniform(0, 0.8, (20, 14)), (55, 80))
        place = cv2.getRotationMatrix2D((31, 44), rng.uniform(0, 180), width / 297)
        place[:, 2] += rng.uniform(1, 2, 2) * [width, height] - [31, 44]
        cv2.warpAffine(card, place, table.shape[::-1], table, borderMode=cv2.BORDER_TRANSPARENT)
    if scene.shadow:
        ys, xs = np.indices(table.shape) / width
        table = table * np.clip(0.55 + 4 * np.sin(18 * xs + 11 * ys), 0.15, 1).astype(np.float32)
    return table


def film(
    folder: Path, mat: Array, camera: Camera, rng: np.random.Generator, frames: int = FRAMES
) -> None:
    scene = camera.scene
    # About two texels to a pixel.
    scale = 2 * FOCAL / scene.distance * SHEET[0] / mat.shape[1]
    table = cv2.resize(
        dress(mat, scene, rng), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA
    )
    table = cv2.GaussianBlur(table, (0, 0), 0.5, sigmaY=0.5)
    size = np.array(table.shape[::-1], np.float32)
    folder.mkdir(parents=True)
    for index in range(frames):
        ends = [camera.on_sheet(index / RATE + side * scene.exposure) for side in (-0.5, 0.5)]
        ends = [
            cv2.resize(
                ((end / SHEET / 3 + 0.5) * size - 0.5).astype(np.float32),
                (WIDTH, HEIGHT),
            )
            for end in ends
        ]
        light = np.zeros((HEIGHT, WIDTH), np.float32)
        for moment in np.arange(0.5, 10) / 10:
            where = cv2.addWeighted(ends[0], 1 - moment, ends[1], moment, 0)
            light += (
                cv2.remap(
                    table,
                    where[..., 0],
                    where[..., 1],
                    cv2.INTER_LINEAR,
                    borderValue=(0.1,),
                )
                / 10
            )
        luma = 255 * cv2.pow(scene.light * cv2.GaussianBlur(light, (0, 0), 0.7), 1 / 2.2)
        luma = luma + scene.noise * rng.standard_normal(luma.shape, np.float32)
        frame = luma.round().clip(0, 255).astype(np.uint8)
        cv2.imwrite(str(folder / f"{index:03}.jpg"), frame, [cv2.IMWRITE_JPEG_QUALITY, 85])


def read(path: Path) -> Array:
    picture = cv2.imread(str(path), cv2.IMREAD_GRAYSCALE)
    if picture is None:
        raise SystemExit(f"cannot read {path}")
    return picture


def drawn(result: dict[str, Any], point: Array) -> Array:
    """Where the camera in a line of `pokar track` puts a point of the sheet."""
    *axis, w = result["camera"]["rotation"]
    x, y, z = point
    way = np.array([x, -z, y]) - result["camera"]["position"]
    seen = way + 2 * np.cross(axis, np.cross(axis, way) - w * way)
    return np.asarray(CENTER + result["camera"]["focal"] * seen[:2] / seen[2] * [-1, 1])
