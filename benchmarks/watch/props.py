"""What the films show: tables, cards and arms, as pictures with a known size in metres."""

from pathlib import Path
from typing import Any

import cv2
import numpy as np

Array = np.ndarray[Any, np.dtype[Any]]
Random = np.random.Generator

ROOT = Path(__file__).resolve().parents[2]
MAT = ROOT / "markers/mat.png"
# Metres to a pixel of the table, and half its size. The mat is in its middle.
TABLE_STEP, TABLE_HALF = 0.0005, np.array([0.9, 0.8])
CARD = np.array([0.063, 0.088])
RANKS, SUITS = "23456789TJQKA", "cdhs"
# Metres to a pixel of an arm, its picture's size, and the palm's middle. The fingers point up.
ARM_STEP, ARM_SIZE, PALM = 0.001, (300, 1300), np.array([150.0, 170.0])
PALM_RADIUS = 0.042
# Blue, green and red, as OpenCV has them.
SURFACES = {
    "oak": (70, 120, 175),
    "pine": (130, 175, 215),
    "walnut": (35, 55, 90),
    "green": (60, 110, 30),
    "blue": (120, 65, 30),
    "red": (40, 35, 130),
}
SLEEVES = [(20, 20, 22), (235, 235, 235), (125, 125, 125), (50, 80, 120), (60, 95, 45)]


def read(path: Path, mode: int = cv2.IMREAD_COLOR) -> Array:
    picture = cv2.imread(str(path), mode)
    if picture is None:
        raise SystemExit(f"cannot read {path}")
    return np.asarray(picture)


def mottle(random: Random, size: tuple[int, int], cells: tuple[int, int]) -> Array:
    """Smooth noise of about unit spread, with so many bumps across and down."""
    bumps = random.standard_normal(cells[::-1]).astype(np.float32)
    return np.asarray(cv2.resize(bumps, size, interpolation=cv2.INTER_CUBIC))


def bare_table(random: Random, surface: str, anchor: Path = MAT) -> Array:
    size = (int(2 * TABLE_HALF[0] / TABLE_STEP), int(2 * TABLE_HALF[1] / TABLE_STEP))
    if surface in ("oak", "pine", "walnut"):
        shade = 0.07 * mottle(random, size, (12, 160)) + 0.04 * mottle(random, size, (40, 700))
    else:
        shade = 0.012 * mottle(random, size, (30, 30)) + 0.03 * mottle(random, size, (1200, 1100))
    shade += 1 + 0.04 * mottle(random, size, (4, 4))
    table = np.clip(shade[..., None] * np.array(SURFACES[surface], np.float32), 0, 255).astype(
        np.uint8
    )
    mat = read(anchor)
    lay(table, 25 + mat * np.array([0.78, 0.81, 0.83]), np.array([0.297, 0.210]), np.zeros(2), 0)
    return np.asarray(table)


def lay(table: Array, picture: Array, size: Array, at: Array, angle: float) -> None:
    """Lays a picture of `size` metres with its middle `at` x and z of the mat."""
    pixels = np.round(size / TABLE_STEP).astype(int)
    small = cv2.resize(picture.astype(np.uint8), tuple(pixels), interpolation=cv2.INTER_AREA)
    move = cv2.getRotationMatrix2D(tuple((pixels - 1) / 2), np.degrees(angle), 1)
    move[:, 2] += (at + TABLE_HALF) / TABLE_STEP - pixels / 2
    cv2.warpAffine(small, move, table.shape[1::-1], table, borderMode=cv2.BORDER_TRANSPARENT)


def card_face(card: str | None) -> Array:
    """A card such as "Td" from the sheet of a whole deck, or a back."""
    sheet = read(ROOT / "assets/cards.jpg")
    column, row = (RANKS.index(card[0]), SUITS.index(card[1])) if card else (16, 0)
    return np.asarray(sheet[168 * row :, 120 * column :][:168, :120] * 0.92)


def upright_hand(photo: Path) -> Array:
    """A real hand with its mask as a fourth channel, turned and scaled to an arm's picture."""
    mask = (read(photo.with_suffix(".mask.png"), 0) > 127).astype(np.uint8)
    depth = cv2.distanceTransform(np.pad(mask, 1), cv2.DIST_L2, 5)[1:-1, 1:-1]
    _, radius, _, palm = cv2.minMaxLoc(depth)
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (int(0.9 * radius),) * 2)
    fingers = np.argwhere(mask > cv2.morphologyEx(mask, cv2.MORPH_OPEN, disc)).mean(0)[::-1]
    across, down = fingers - palm
    turn = np.degrees(np.arctan2(across, -down))
    move = cv2.getRotationMatrix2D(palm, turn, PALM_RADIUS / ARM_STEP / radius)
    move[:, 2] += PALM - palm
    hand = cv2.warpAffine(np.dstack([read(photo), mask * 255]), move, ARM_SIZE)
    hand[int(PALM[1]) + 50 :] = 0
    return np.asarray(hand)


def is_hand_alone(photo: Path) -> bool:
    """Some photos run on to the elbow, and would give an arm two."""
    cover = upright_hand(photo)[..., 3]
    return not (cover[:2].any() or cover[:, :2].any() or cover[:, -2:].any())


def arm(random: Random, photo: Path) -> Array:
    """A hand of a random shade, on a sleeve of any colour or on a bare arm."""
    hand = upright_hand(photo).astype(np.float32)
    hand[..., :3] *= random.uniform(0.45, 1.1)
    skin = hand[hand[..., 3] > 200][:, :3].mean(0)
    choices = [skin, np.array(SLEEVES[random.integers(len(SLEEVES))]), random.uniform(20, 230, 3)]
    colour = choices[random.choice(3, p=[0.15, 0.4, 0.45])]
    down, across = np.mgrid[: ARM_SIZE[1], : ARM_SIZE[0]] - PALM[::-1, None, None]
    side = across / (36 + np.minimum(down, 400) * 0.045)
    shade = 1 - random.uniform(0, 0.3) * side**2
    shade += random.uniform(0.01, 0.08) * mottle(random, ARM_SIZE, (10, 24))
    shade *= 1 + random.choice([0, 0, 0, 0.3]) * np.sign(np.sin(down / 6))
    sleeve = (np.abs(side) < 1) & (down > 32)
    hand[sleeve] = np.dstack([shade[..., None] * colour, np.full(shade.shape, 255)])[sleeve]
    return np.asarray(np.clip(hand, 0, 255).astype(np.uint8))
