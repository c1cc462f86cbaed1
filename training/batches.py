"""Batches for both networks, cut from the generated scenes.

A frame here is a 2x3 matrix with the columns across, down and centre.
"""

from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor

from chance import Pixels
from networks import CELL, CROP_HEIGHT, CROP_INDEX, CROP_WIDTH, FINDER_INDEX
from scenes import ACROSS, CENTRE, CLEAR, DOUBTFUL, DOWN, HIDDEN, RANK, SCENE, SEEN, SIDE, SUIT

MOST_INDICES = 10
CELLS = (
    np.stack(np.meshgrid(*[np.arange(SIDE // CELL)] * 2), -1).reshape(-1, 2) * CELL + 3.5
).astype(np.float32)
CROP_TO_FRAME = (
    np.array([[1, 0, (1 - CROP_WIDTH) / 2], [0, 1, (1 - CROP_HEIGHT) / 2], [0, 0, CROP_INDEX]])
    / CROP_INDEX
)


def frames_of(labels: Pixels) -> Pixels:
    return np.stack([labels[..., ACROSS], labels[..., DOWN], labels[..., CENTRE]], -1)


def square(frames: Pixels) -> Pixels:
    last = np.broadcast_to(np.array([0, 0, 1], frames.dtype), (*frames.shape[:-2], 1, 3))
    return np.concatenate([frames, last], -2)


def decode_finder(outputs: Pixels, cells: Pixels) -> Pixels:
    """The frames that rows of the finder's output stand for."""
    down = outputs[:, 3:5] / np.linalg.norm(outputs[:, 3:5], axis=1, keepdims=True)
    down *= FINDER_INDEX * np.exp(outputs[:, 5:6])
    across = down[:, ::-1] * (1, -1) * np.exp(outputs[:, 6:7]) + down * outputs[:, 7:8]
    return np.stack([across, down, cells + outputs[:, 1:3] * CELL], -1)


def cut(picture: Pixels, to_picture: Pixels, size: tuple[int, int]) -> Pixels:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(picture, to_picture, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def contrast(picture: Pixels, label: Pixels) -> float:
    """The standard deviation of the index's most varied channel."""
    grid = np.array([[0.05, 0, -0.175], [0, 0.05, -0.475], [0, 0, 1]])
    return float(cv2.meanStdDev(cut(picture, frames_of(label) @ grid, (8, 20)))[1].max())


def as_input(pictures: Pixels) -> Tensor:
    return torch.from_numpy(pictures).permute(0, 3, 1, 2).float()


class Scenes:
    def __init__(self, files: list[Path], seed: int) -> None:
        self.rng = np.random.default_rng(seed)
        self.pictures: list[Pixels] = []
        tables = []
        for file in files:
            with np.load(file) as shard:
                labels = shard["labels"]
                labels[:, SCENE] += len(self.pictures)
                tables.append(labels)
                self.pictures += list(shard["pictures"])
        labels = np.concatenate(tables)
        # An index that glare or darkness has wiped out would teach that any smudge is one.
        for label in labels:
            if label[SEEN] == CLEAR and contrast(self.pictures[int(label[SCENE])], label) < 7:
                label[SEEN] = DOUBTFUL
        heights = np.linalg.norm(labels[:, DOWN], axis=1)
        self.clear = labels[(labels[:, SEEN] == CLEAR) & (heights > 12) & (heights < 62)]
        self.hidden = labels[(labels[:, SEEN] == HIDDEN) & (heights < 62)]
        # Each scene's visible indices, padded with ones far outside it.
        self.visible = np.tile(
            np.array([0, 999, 999, 0, 9, 9, 0, 0, 0, 0], np.float32), (len(self), MOST_INDICES, 1)
        )
        counts = np.zeros(len(self), int)
        for label in labels[labels[:, SEEN] != HIDDEN]:
            scene = int(label[SCENE])
            self.visible[scene, counts[scene] % MOST_INDICES] = label
            counts[scene] += 1
        self.mistakes = np.zeros(0, int), np.zeros((0, 2, 3))
        """Scenes and frames where the finder sees an index that is not there."""

    def __len__(self) -> int:
        return len(self.pictures)

    def for_finder(self, size: int) -> tuple[Tensor, Tensor, Tensor]:
        """Pictures; for each cell, its targets; and whether it counts."""
        chosen = self.rng.integers(len(self), size=size)
        pictures, labels = [self.pictures[scene] for scene in chosen], self.visible[chosen]
        frames = frames_of(labels)
        for at in range(size):
            for _ in range(at % 4):
                pictures[at] = cv2.rotate(pictures[at], cv2.ROTATE_90_CLOCKWISE)
                frames[at] = np.array([[0, -1, SIDE - 1], [1, 0, 0]]) @ square(frames[at])
        offsets = frames[:, None, :, :, 2] - CELLS[:, None]
        distances = np.hypot(offsets[..., 0], offsets[..., 1])
        rows, nearest = np.arange(size)[:, None], distances.argmin(2)
        across, down, centre = np.moveaxis(frames[rows, nearest], -1, 0)
        distance, height = distances.min(2), np.linalg.norm(down, axis=-1)
        way = down / height[..., None]
        wanted = (
            (labels[rows, nearest, SEEN] == CLEAR)
            & (height > 12)
            & (height < 44)
            & (distance < 6.5)
        )
        counts = wanted | (distance > np.maximum(10, height * 0.35))
        aspect = (across[..., 0] * way[..., 1] - across[..., 1] * way[..., 0]) / height
        shape = [np.log(height / FINDER_INDEX), np.log(aspect), (across * way).sum(-1) / height]
        targets = np.concatenate(
            [wanted[..., None], (centre - CELLS) / CELL, way, np.stack(shape, -1)], -1
        )
        inputs = as_input(np.stack(pictures)).mul_(1 / 127.5).sub_(1)
        return inputs, torch.from_numpy(targets).float(), torch.from_numpy(counts)

    def jitter(self, frames: Pixels, amount: Pixels) -> Pixels:
        count = len(frames)
        angle, zoom, wide, shear, x, y = self.rng.standard_normal((6, count)) * amount
        cos, sin = np.cos(angle * 0.17), np.sin(angle * 0.17)
        turn = np.stack([cos, -sin, x * 0.07, sin, cos, y * 0.07], -1).reshape(count, 2, 3)
        tall, zero = np.exp(zoom * 0.11), np.zeros(count)
        stretch = np.stack(
            [tall * np.exp(wide * 0.13), zero, zero, shear * 0.12, tall, zero], -1
        ).reshape(count, 2, 3)
        return np.asarray(frames @ square(turn) @ square(stretch))

    def decoys(self, size: int) -> tuple[Pixels, Pixels]:
        """Scenes and frames that could be taken for an index, and most likely are not one."""
        rng, share = self.rng, size // 5
        labels = np.concatenate(
            [rng.choice(self.clear, 2 * share), rng.choice(self.hidden, share // 2)]
        )
        frames = frames_of(labels)
        # The right rank, but the wrong way up or sideways, above whatever happens to lie there.
        angle = rng.choice([np.pi, np.pi, np.pi / 2, -np.pi / 2], share) + rng.normal(
            0, 0.25, share
        )
        cos, sin = np.cos(angle), np.sin(angle)
        frames[:share] @= square(
            np.stack([cos, -sin, -sin / 4, sin, cos, cos / 4 - 0.25], -1).reshape(-1, 2, 3)
        )
        frames[share : 2 * share] = self.jitter(
            frames[share : 2 * share], np.array([[9], [3], [1], [1], [11], [11]])
        )
        # A larger frame beside the index, on the pips of the card's body.
        beside = frames[share : share + share // 2]
        zoom, zero = rng.uniform(1.3, 2.6, len(beside)), np.zeros(len(beside))
        x, y = (
            rng.choice([-1, 1, 1], len(beside)) * rng.uniform(0.45, 0.9, len(beside)),
            zoom * 0.4 - 0.2,
        )
        beside[:] = frames_of(labels[share : share + len(beside)])
        beside @= square(np.stack([zoom, zero, x, zero, zoom, y], -1).reshape(-1, 2, 3))
        # The finder's mistakes, some of them moved to any other scene.
        picks = rng.integers(len(self.mistakes[0]), size=size - len(labels))
        where = np.where(
            rng.random(len(picks)) < 0.25,
            rng.integers(len(self), size=len(picks)),
            self.mistakes[0][picks],
        )
        scenes = np.concatenate([labels[:, SCENE].astype(int), where])
        return scenes, self.jitter(np.concatenate([frames, self.mistakes[1][picks]]), np.array(0.5))

    def is_astray(self, scenes: Pixels, frames: Pixels) -> Pixels:
        """Whether each frame is too far from every index of its scene to be moved onto it."""
        seen = (
            np.linalg.inv(square(frames_of(self.visible[scenes])))[..., :2, :]
            @ square(frames)[:, None]
        )
        down, centre = seen[..., 1], seen[..., 2]
        length = np.linalg.norm(down, axis=-1)
        near = (np.abs(centre) < (0.3, 0.33)).all(-1) & (down[..., 1] > 0.55 * length)
        return np.asarray(~(near & (length > 0.55) & (length < 1.7)).any(1))

    def for_namer(self, size: int) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Crops, indices first; and each index's rank, suit and frame as seen from its crop."""
        labels = self.clear[self.rng.integers(len(self.clear), size=size * 11 // 16)]
        true = frames_of(labels)
        frames = self.jitter(true, self.rng.uniform(0.25, 1.3, len(labels)))
        shift = (np.linalg.inv(square(frames)) @ square(true))[:, :2] - np.eye(2, 3)
        wanted = size - len(labels)
        decoy_scenes, decoys = self.decoys(wanted * 3 // 2)
        keep = np.resize(
            self.rng.permutation(np.flatnonzero(self.is_astray(decoy_scenes, decoys))), wanted
        )
        scenes = np.concatenate([labels[:, SCENE].astype(int), decoy_scenes[keep]])
        grids = np.concatenate([frames, decoys[keep]]) @ CROP_TO_FRAME
        crops = [
            cut(self.pictures[scene], grid, (CROP_WIDTH, CROP_HEIGHT))
            for scene, grid in zip(scenes, grids, strict=True)
        ]
        inputs = as_input(np.stack(crops))
        inputs *= torch.from_numpy(self.rng.normal(1, 0.04, (size, 3, 1, 1))).float()
        inputs -= inputs.mean((1, 2, 3), keepdim=True)
        inputs /= inputs.square().mean((1, 2, 3), keepdim=True).sqrt() + 4
        ranks, suits = (torch.from_numpy(labels[:, column]).long() for column in (RANK, SUIT))
        return inputs, ranks, suits, torch.from_numpy(shift.reshape(-1, 6)).float()
