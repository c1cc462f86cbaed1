"""Films arms and cards over the mat, and keeps the truth beside each film.

    python benchmarks/watch/films.py HANDS FOLDER [--seeds FIRST COUNT] [--kind game|other]

HANDS holds photos of hands, each NAME.jpg with a NAME.mask.png. A `game` deals boards and knocks.
An `other` film has every movement but the double knock. Needs numpy and opencv-python-headless.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import props
from acts import RATE, RESTING, Act, perform
from props import Array, Random

SIZE = (1280, 720)
MOUNTS = ["fixed", "bumped", "fixed", "held", "fixed"]
# The truth is kept at this share of the frame's size.
TRUTH = 0.5


class Camera:
    def __init__(self, random: Random, mount: str) -> None:
        self.random, self.mount = random, mount
        focal = random.uniform(850, 1150)
        self.lens = np.array([[focal, 0, 639.5], [0, focal, 359.5], [0, 0, 1]])
        self.tilt, self.spin = np.radians(random.uniform(0, 52)), random.uniform(-0.35, 0.35)
        self.spin += np.pi * (random.random() < 0.25)
        self.distance = random.uniform(0.42, 0.75) * focal / 1000
        self.phases = random.uniform(0, 7, (3, 6))
        # Three turns in radians, and three shifts in metres.
        self.off = np.zeros(6)
        self.bump = np.zeros(6)

    def advance(self, frame: int) -> bool:
        """Moves on to a frame, and says whether the view has changed."""
        before = self.off
        if self.mount == "held":
            sway = np.sin(self.phases + np.array([[0.9], [2.3], [9.0]]) * frame / RATE)
            self.off = np.array([0.014, 0.006, 0.0012]) @ sway * [1, 1, 1, 0.5, 0.5, 0.5]
        elif self.mount == "bumped":
            if frame % 170 == 100:
                self.bump = self.random.normal(0, 0.012, 6) * [1, 1, 1, 0.4, 0.4, 0.4]
            self.off = np.round(self.off + 0.6 * (self.bump - self.off), 5)
        return not np.array_equal(before, self.off)

    def sees(self, height: float) -> Array:
        """From x and z on a level plane to pixels."""
        tilt, spin = (
            cv2.Rodrigues(np.array(v))[0] for v in ([-self.tilt, 0, 0], [0, 0, self.spin])
        )
        turn = cv2.Rodrigues(self.off[:3])[0]
        axes = turn @ tilt @ spin
        origin = turn @ [0, 0, self.distance] + self.off[3:] - height * axes[:, 2]
        return np.asarray(self.lens @ np.column_stack([axes[:, :2], origin]))


def placing(step: float, origin: Array, angle: float = 0, at: Array | None = None) -> Array:
    """From a picture's pixels to x and z, with its pixel `origin` put `at` a place."""
    turn = step * np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    shift = (0 if at is None else at) - turn @ origin
    return np.vstack([np.column_stack([turn, shift]), [0, 0, 1]])


class Film:
    def __init__(self, seed: int, hands: list[Path], folder: Path, anchor: Path) -> None:
        self.random = random = np.random.default_rng(seed)
        self.hands, self.folder = hands, folder
        surface = list(props.SURFACES)[seed % len(props.SURFACES)]
        self.camera = Camera(random, MOUNTS[seed % len(MOUNTS)])
        self.bare = props.bare_table(random, surface, anchor)
        self.table, self.still = self.bare.copy(), None
        # A shadow's shift for each metre of height, its depth, and its blur in pixels.
        self.sun = random.normal(0, 0.6, 2)
        self.dark, self.soft = random.uniform(0.2, 0.55), random.uniform(2, 14)
        self.drift, self.phase = random.uniform(0.04, 0.2), random.uniform(0, 7)
        # The lens darkens the corners, and the exposure jumps by this factor now and then.
        down, across = np.mgrid[-0.5 : 0.5 : SIZE[1] * 1j, -0.9 : 0.9 : SIZE[0] * 1j]
        shade = 255 - random.uniform(0, 70) * (down**2 + across**2)
        self.vignette, self.jump = cv2.merge([shade.astype(np.uint8)] * 3), random.uniform(0.8, 1)
        grain = random.normal(0, random.uniform(1.5, 6), (SIZE[1] + 64, SIZE[0] + 64, 3))
        self.grain = grain.astype(np.int16)
        self.quality, self.frames = int(random.integers(75, 93)), 0
        # The last frame with an arm in it.
        self.left = 0
        self.truth: dict[str, Any] = {"surface": surface, "mount": self.camera.mount}
        self.truth |= {"knocks": [], "boards": [], "acts": []}
        for part in ("frames", "arms"):
            (folder / part).mkdir(parents=True)

    def shoot(self, arms: list[tuple[Array, float, Array]]) -> Array:
        """Saves a frame of arms, each a picture, a bearing and a palm, and gives their mask."""
        self.frames += 1
        if self.camera.advance(self.frames) or self.still is None:
            table = placing(props.TABLE_STEP, props.TABLE_HALF / props.TABLE_STEP - 0.5)
            view = self.camera.sees(0) @ table
            self.still = cv2.warpPerspective(self.table, view, SIZE, borderMode=cv2.BORDER_REFLECT)
        frame, mask = self.still, np.zeros(SIZE[::-1], np.uint8)
        for picture, bearing, palm in arms:
            cast = placing(props.ARM_STEP, props.PALM, bearing, palm[:2] + self.sun * palm[2])
            cast = np.diag([0.25, 0.25, 1]) @ self.camera.sees(0) @ cast
            shadow = cv2.warpPerspective(picture, cast, (SIZE[0] // 4, SIZE[1] // 4))[..., 3]
            shadow = cv2.GaussianBlur(shadow, (0, 0), self.soft / 4)
            light = cv2.resize((255 - self.dark * shadow).astype(np.uint8), SIZE)
            frame = cv2.multiply(frame, cv2.merge([light] * 3), scale=1 / 255)
            place = placing(props.ARM_STEP, props.PALM, bearing, palm[:2])
            seen = cv2.warpPerspective(picture, self.camera.sees(palm[2]) @ place, SIZE)
            solid = cv2.threshold(cv2.extractChannel(seen, 3), 127, 255, cv2.THRESH_BINARY)[1]
            cv2.copyTo(cv2.cvtColor(seen, cv2.COLOR_BGRA2BGR), solid, frame)
            mask |= solid
        swell = np.sin(self.phase + self.frames / RATE * np.array([0.5, 0.21]))
        gains = (0.92 + self.drift * swell[0]) * (1 + swell[1] * np.array([0.03, 0, -0.03]))
        gains *= self.jump if self.frames % 260 > 190 else 1
        frame = cv2.multiply(frame, self.vignette, scale=1 / 255)
        frame = cv2.transform(cv2.GaussianBlur(frame, (3, 3), 0.6), np.diag(gains))
        left, top = self.random.integers(0, 64, 2)
        grain = self.grain[top : top + SIZE[1], left : left + SIZE[0]]
        frame = cv2.add(frame, grain, dtype=cv2.CV_8U)
        name = f"{self.frames:05}"
        quality = [cv2.IMWRITE_JPEG_QUALITY, self.quality]
        cv2.imwrite(str(self.folder / f"frames/{name}.jpg"), frame, quality)
        if mask.any():
            cv2.imwrite(
                str(self.folder / f"arms/{name}.png"), mask[:: int(1 / TRUTH), :: int(1 / TRUTH)]
            )
        return mask

    def play(self, kind: str, places: list[Array], skip: int = 0) -> Iterator[int]:
        """Films an act, and pauses each time that its hand touches a place."""
        random = self.random
        act: Act = perform(random, kind, places)
        picture = props.arm(random, self.hands[random.integers(len(self.hands))])
        self.truth["acts"].append([self.frames + 1, kind])
        # At times another player's hand comes to the far side of the table meanwhile.
        other = Act(act.bearing + np.pi + random.normal(0, 0.4))
        other.enter(random, 0.27 * other.outward() + [0, 0, RESTING])
        other.wait(len(act.path) / RATE - 2.4 if len(act.path) > 2.4 * RATE else 0)
        other.leave(random)
        second = props.arm(random, self.hands[random.integers(len(self.hands))])
        has_company = random.random() < 0.25 and len(other.path) <= len(act.path) and not skip
        for index, palm in list(enumerate(act.path))[skip:]:
            if index in act.touches:
                yield act.touches.index(index)
            company = [(second, other.bearing, at) for at in other.path[index:][: int(has_company)]]
            if self.shoot([*company, (picture, act.bearing, palm)]).any():
                self.left = self.frames
            if index == act.knocked:
                self.truth["knocks"].append({"frame": self.frames, "at": list(palm[:2])})

    def act(self, kind: str, skip: int = 0) -> None:
        for _ in self.play(kind, [], skip):
            pass
        self.pause(self.random.uniform(0, 0.4))

    def pause(self, seconds: float) -> None:
        for _ in range(int(seconds * RATE)):
            self.shoot([])

    def deal(self, streets: list[int]) -> Iterator[None]:
        """Deals a board, pausing after each street, and gathers it in."""
        random = self.random
        deck = [rank + suit for rank in props.RANKS for suit in props.SUITS]
        cards = [str(card) for card in random.choice(deck, 5, replace=False)]
        pitch, middle = random.uniform(0.066, 0.08), random.normal(0, [0.015, 0.03])
        rightward = np.sign(np.cos(self.camera.spin)) * np.array([1, random.normal(0, 0.05)])
        places = [
            middle + (n - 2) * pitch * rightward + random.normal(0, 0.002, 2) for n in range(5)
        ]
        for dealt, count in zip([0, *streets], streets, strict=False):
            for index in self.play("deal", places[dealt:count]):
                face, angle = props.card_face(cards[dealt + index]), random.normal(0, 0.06)
                props.lay(self.table, face, props.CARD, places[dealt + index], angle)
                self.still = None
            self.truth["boards"].append({"frame": self.left, "cards": cards[:count]})
            self.pause(1)
            yield
        for _ in self.play("gather", [middle]):
            self.table, self.still = self.bare.copy(), None
        self.pause(0.5)

    def game(self) -> None:
        # One film in four starts with an arm in view.
        if self.random.random() < 0.25:
            self.act("rest", skip=40)
        self.pause(0.5)
        self.act("knock")
        for _ in self.deal([3, 4, 5]):
            self.act("knock")
            self.act(self.random.choice(["knock", "rest", "wave", "reach"]))
        for _ in self.deal([3]):
            pass

    def other(self) -> None:
        self.pause(0.5)
        for _ in self.deal([3]):
            while self.frames < 27 * RATE:
                self.act(self.random.choice(["rest", "wave", "wave", "reach", "tap", "drum"]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hands", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, nargs=2, default=[0, 12], metavar=("FIRST", "COUNT"))
    parser.add_argument("--kind", choices=["game", "other"], default="game")
    parser.add_argument(
        "--picture", type=Path, default=props.MAT, help="lay this in the mat's place"
    )
    args = parser.parse_args()
    cv2.setNumThreads(1)
    hands = sorted(filter(props.is_hand_alone, args.hands.glob("*.jpg")))
    for seed in range(args.seeds[0], sum(args.seeds)):
        folder = args.folder / f"{args.kind}-{seed:03}"
        film = Film(seed, hands, folder, args.picture)
        if args.picture != props.MAT:
            cv2.imwrite(
                str(folder / "anchor.png"), cv2.resize(props.read(args.picture), (594, 420))
            )
        getattr(film, args.kind)()
        (folder / "truth.json").write_text(json.dumps(film.truth | {"frames": film.frames}))


if __name__ == "__main__":
    main()
