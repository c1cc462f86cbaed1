"""Generates labelled scenes: scenes.py FOLDER SEED COUNT writes FOLDER/scenes-SEED.npz."""

import math
import sys
from pathlib import Path

import cv2
import numpy as np

import materials
from camera import photograph
from chance import Chance, Pixels
from clutter import distractor, surface
from faces import Face, Index, card_face

SIDE = 128
# The columns of a label. A frame is a centre, the vector from the top of the rank to the foot of
# the pip, and the same length laid across the card, in scene pixels. SEEN is one of those below.
SCENE, CENTRE, DOWN, ACROSS, RANK, SUIT, SEEN = 0, slice(1, 3), slice(3, 5), slice(5, 7), 7, 8, 9
HIDDEN, DOUBTFUL, CLEAR = 0, 1, 2
GRID = np.array([(x, y) for x in (-0.42, -0.14, 0.14, 0.42) for y in (-0.42, -0.14, 0.14, 0.42)])


def move(x: float, y: float) -> Pixels:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]], np.float64)


def turn(angle: float, wide: float = 1, tall: float = 1) -> Pixels:
    cos, sin = math.cos(angle), math.sin(angle)
    return np.array([[cos * wide, -sin * tall, 0], [sin * wide, cos * tall, 0], [0, 0, 1]])


class Studio:
    """Lays out scenes. Drawing a face costs more than placing it, so each serves a few scenes."""

    def __init__(self, folder: Path, seed: int) -> None:
        self.rng, self.assets = Chance(seed), materials.load(folder)
        self.cards = [card_face(self.rng, self.assets) for _ in range(60)]
        self.others = [distractor(self.rng, self.assets) for _ in range(40)]
        self.surfaces = [surface(self.rng, self.assets) for _ in range(30)]

    def restock(self) -> None:
        self.cards = [*self.cards[1:], card_face(self.rng, self.assets)]
        if self.rng.odds(0.08):
            self.others = [*self.others[1:], distractor(self.rng, self.assets)]
        if self.rng.odds(0.15):
            self.surfaces = [*self.surfaces[1:], surface(self.rng, self.assets)]

    def stray(self, face: Face, reach: float) -> tuple[Face, Pixels]:
        rng, (height, width) = self.rng, face.levels[0].shape[:2]
        place = move(rng.uniform(-reach, reach), rng.uniform(-reach, reach))
        return face, place @ turn(rng.uniform(0, math.tau)) @ move(-width / 2, -height / 2)

    def layout(self) -> tuple[list[tuple[Face, Pixels]], float]:
        """Faces and their places, from the bottom up; and the height of the index at the origin."""
        rng, first = self.rng, self.cards[-1]
        index = first.indices[0]
        kind = rng.random()
        if kind < 0.16:
            return [
                self.stray(rng.choice(self.others), 110) for _ in range(rng.choice([0, 0, 1, 2, 3]))
            ], 60
        if kind < 0.24:
            return [self.stray(first, 50)], index.height
        laid = [
            self.stray(rng.choice(self.others + self.cards), 260)
            for _ in range(rng.choice([0, 0, 1, 1, 2]))
        ]
        if kind < 0.5:
            # A fan: each card hides all of the one below but its index.
            place, twist = np.eye(3), rng.choice([0, rng.uniform(0.03, 0.4)])
            for face in [first, *rng.sample(self.cards[:-1], rng.randint(1, 4))]:
                own = face.indices[0]
                laid.append((face, place @ move(-own.x, -own.y)))
                width = max(own.rank_size[0], own.pip_size[0])
                step = width / 2 + own.x + rng.scale(4, 50) + twist * 15
                place = (
                    place
                    @ move(step, step * twist / 2 + rng.gauss(0, 6))
                    @ turn(twist + rng.gauss(0, 0.04))
                )
        else:
            index = rng.choice([each for each in first.indices if each.height > 0])
            laid.append((first, move(-index.x, -index.y)))
            if rng.odds(0.25):
                side = rng.choice([-1, 1]) * rng.uniform(228, 260)
                laid.insert(
                    -1, (rng.choice(self.cards), move(side - index.x, rng.gauss(0, 12) - index.y))
                )
        if rng.odds(0.25):
            laid.append(self.stray(rng.choice(self.others + self.cards), 240))
        return laid, index.height

    def scene(self, number: int) -> tuple[Pixels, list[list[float]]]:
        self.restock()
        rng = self.rng
        laid, unit = self.layout()
        height = rng.scale(15, 54) if rng.odds(0.95) else rng.scale(54, 130)
        squash = rng.choice([1, rng.uniform(0.75, 1), rng.uniform(0.45, 1)])
        zoom = height / unit / squash**0.4
        view = move(rng.uniform(24, SIDE - 24), rng.uniform(24, SIDE - 24))
        view = (
            view
            @ turn(rng.uniform(0, math.tau), zoom, zoom * squash)
            @ turn(rng.uniform(0, math.tau))
        )

        grown = rng.scale(0.7, 1.6)
        ground = move(64, 64) @ turn(rng.uniform(0, math.tau), grown, grown) @ move(-128, -128)
        picture = cv2.warpAffine(
            rng.choice(self.surfaces), ground[:2], (SIDE, SIDE), borderMode=cv2.BORDER_REFLECT
        )
        owner = np.full((SIDE, SIDE), -1, np.int8)
        for layer, (face, place) in enumerate(laid):
            picture, covered = lay(rng, picture, face, view @ place, zoom * squash**0.5)
            owner[covered] = layer
        labels = [
            [number, *frame, face.rank, face.suit, seen(owner, layer, index, view @ place)]
            for layer, (face, place) in enumerate(laid)
            for index in face.indices
            if (frame := frame_of(index, view @ place))
        ]
        return photograph(rng, picture, min(height * squash**0.5, 50)), labels


def lay(
    rng: Chance, picture: Pixels, face: Face, place: Pixels, zoom: float
) -> tuple[Pixels, Pixels]:
    """The picture with the face and its shadow on it, and the pixels that the face covers."""
    level = min(3, max(0, math.floor(-math.log2(zoom) + 0.3)))
    step = 2**level
    place = place @ move(step / 2 - 0.5, step / 2 - 0.5) @ turn(0, step, step)
    layer = cv2.warpAffine(face.levels[level], place[:2], (SIDE, SIDE))
    alpha = layer[..., 3].astype(np.float32) / 255
    shadow = cv2.blur(alpha, (rng.choice([3, 5, 7]),) * 2) * rng.uniform(0, 0.6)
    picture = cv2.blendLinear(picture, np.zeros_like(picture), 1 - shadow, shadow)
    colour = cv2.convertScaleAbs(
        cv2.cvtColor(layer, cv2.COLOR_RGBA2RGB), alpha=rng.uniform(0.9, 1.03)
    )
    return cv2.blendLinear(picture, colour, 1 - alpha, alpha), alpha > 0.5


def frame_of(index: Index, place: Pixels) -> list[float]:
    """The index's frame in the scene; empty if it lies well outside."""
    centre = place[:2] @ (index.x - 0.5, index.y - 0.5, 1)
    if not (-12 < centre[0] < SIDE + 12 and -12 < centre[1] < SIDE + 12):
        return []
    return [*centre, *(place[:2, 1] * index.height), *(place[:2, 0] * index.height)]


def seen(owner: Pixels, layer: int, index: Index, place: Pixels) -> int:
    shares = []
    for size, end in ((index.rank_size, -1), (index.pip_size, 1)):
        middle = (
            index.x,
            index.y + end * math.copysign(abs(index.height) - size[1], index.height) / 2,
        )
        points = np.rint((GRID * size + middle) @ place[:2, :2].T + place[:2, 2]).astype(int)
        inside = points[((points >= 0) & (points < SIDE)).all(1)]
        shares.append((owner[inside[:, 1], inside[:, 0]] == layer).sum() / len(GRID))
    if shares[0] > 0.8 and shares[1] > 0.7:
        return CLEAR
    return HIDDEN if shares[0] < 0.55 or shares[1] < 0.3 else DOUBTFUL


def main(folder: Path, seed: int, count: int) -> None:
    cv2.setNumThreads(1)
    studio = Studio(folder, seed)
    pictures, labels = np.empty((count, SIDE, SIDE, 3), np.uint8), []
    for number in range(count):
        pictures[number], rows = studio.scene(number)
        labels += rows
    draft = folder / f"draft-{seed}.npz"
    np.savez(draft, pictures=pictures, labels=np.array(labels, np.float32))
    draft.rename(folder / f"scenes-{seed}.npz")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]))
