"""What light, a lens and a codec do to a scene."""

import math

import cv2
import numpy as np

from chance import Chance, Pixels
from clutter import noise


def light(rng: Chance, picture: Pixels) -> Pixels:
    side = picture.shape[0]
    shade = 1 + noise(rng, 3, 3, side) * rng.uniform(0, 0.2)
    if rng.odds(0.3):
        edge = np.clip(noise(rng, 3, 3, side) * rng.scale(2, 30), 0, 1)
        shade *= 1 - edge * rng.uniform(0.2, 0.7)
    warmth, tint = rng.gauss(0.02, 0.12), rng.gauss(0, 0.035)
    exposure = rng.choices(
        [rng.uniform(0.65, 1.1), rng.uniform(0.28, 0.65), rng.uniform(1.1, 1.5)], [7, 2, 1]
    )[0]
    gains = np.array([1 + warmth, 1 + tint, 1 - warmth], np.float32) * exposure
    if rng.odds(0.3):
        glare = np.clip(noise(rng, 4, 4, side) * 0.5 + 0.5, 0, 1) * rng.uniform(0.15, 0.72)
        picture = picture + (255 - picture) * cv2.merge([glare] * 3)
    saturation = rng.uniform(0.6, 1.25)
    mix = (np.eye(3) * saturation + (1 - saturation) / 3) * gains[:, None]
    return np.asarray(cv2.transform(picture * cv2.merge([shade] * 3), mix))


def blur(rng: Chance, picture: Pixels, index_height: float) -> Pixels:
    """Blurs no more than leaves an index of that many pixels legible."""
    most = index_height / 27
    kind = rng.random()
    if kind < 0.55:
        picture = cv2.GaussianBlur(picture, (0, 0), max(0.3, most * rng.uniform(0.25, 1)))
    elif kind < 0.72:
        angle, reach = rng.uniform(0, math.pi), most * rng.uniform(0.6, 2.1)
        x, y = reach * math.cos(angle), reach * math.sin(angle)
        kernel = np.zeros((9, 9), np.float32)
        for step in np.linspace(-1, 1, 9):
            kernel[round(4 + y * step), round(4 + x * step)] += 1 / 9
        picture = cv2.filter2D(picture, -1, kernel)
    return picture


def photograph(rng: Chance, scene: Pixels, index_height: float) -> Pixels:
    picture = light(rng, scene.astype(np.float32))
    if rng.odds(0.5):
        # A lens blurs light, not the encoded values, so white eats into thin strokes.
        picture = 16 * np.sqrt(np.maximum(blur(rng, picture * picture / 256, index_height), 0))
    else:
        picture = blur(rng, picture, index_height)
    if rng.odds(0.35):
        amount, soft = rng.uniform(0.3, 1.4), cv2.GaussianBlur(picture, (0, 0), rng.uniform(1, 2.2))
        picture = cv2.addWeighted(picture, 1 + amount, soft, -amount, 0)
    side = picture.shape[0]
    grain = rng.arrays.standard_normal((side, side), np.float32) * rng.scale(0.6, 7)
    tones = (255 * np.linspace(0, 1, 256) ** rng.scale(0.75, 1.4)).astype(np.uint8)
    shot = cv2.LUT(np.clip(picture + cv2.merge([grain] * 3), 0, 255).astype(np.uint8), tones)
    if index_height > 24 and rng.odds(0.15):
        # A webcam's noise filter.
        shot = cv2.medianBlur(shot, 3)
    if rng.odds(0.85):
        quality = rng.randint(35 if index_height > 22 else 65, 95)
        _, jpeg = cv2.imencode(
            ".jpg", cv2.cvtColor(shot, cv2.COLOR_RGB2BGR), [cv2.IMWRITE_JPEG_QUALITY, quality]
        )
        decoded = cv2.imdecode(jpeg, cv2.IMREAD_COLOR_RGB)
        assert decoded is not None
        return decoded
    return shot
