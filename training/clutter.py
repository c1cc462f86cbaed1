"""Everything in a scene that is not the face of a card."""

import math

import cv2
import numpy as np
from PIL import Image, ImageDraw

from chance import Chance, Pixels
from faces import HEIGHT, Face, cut_out, levels_of, print_court, sized, stamp
from materials import LETTERS, Assets
from pips import pip

TABLES = [
    (25, 110, 70),
    (20, 60, 130),
    (130, 25, 35),
    (130, 80, 40),
    (205, 175, 130),
    (18, 18, 20),
    (232, 230, 225),
]


def noise(rng: Chance, across: int, down: int, side: int) -> Pixels:
    """Smooth noise with that many bumps each way, about -1 to 1."""
    coarse = rng.arrays.standard_normal((down, across), np.float32)
    return cv2.resize(coarse, (side, side), interpolation=cv2.INTER_CUBIC) * 0.6


def surface(rng: Chance, assets: Assets, side: int = 256) -> Pixels:
    """Felt, wood, carpet, cloth or a photo."""
    kind = rng.random()
    if kind < 0.3:
        photo = rng.choice(assets["photos"])
        span = rng.randint(60, min(photo.shape[:2]))
        top, left = rng.randint(0, photo.shape[0] - span), rng.randint(0, photo.shape[1] - span)
        part = cv2.resize(photo[top : top + span, left : left + span], (side, side))[
            ..., rng.sample(range(3), 3)
        ]
        return np.clip(part * np.array([rng.uniform(0.6, 1.3) for _ in range(3)]), 0, 255).astype(
            np.uint8
        )
    base = np.array(rng.near(rng.choice(TABLES), 14) if rng.odds(0.7) else rng.colour(), np.float32)
    if kind < 0.5:
        grain = noise(rng, 5, 5, side) * 0.1 + noise(rng, 128, 128, side) * rng.uniform(0, 0.1)
    elif kind < 0.68:
        grain = (
            (noise(rng, rng.randint(3, 14), rng.randint(30, 128), side) + noise(rng, 3, 12, side))
            * rng.random()
            / 2
        )
    elif kind < 0.86:
        bumps = rng.randint(20, 110)
        grain = (
            noise(rng, bumps, bumps, side) + noise(rng, bumps // 3, bumps // 3, side) / 2
        ) * rng.uniform(0.1, 0.6)
    else:
        cut = noise(rng, rng.randint(1, 24), rng.randint(4, 24), side) > rng.uniform(-0.3, 0.5)
        return np.where(cut[..., None], base, np.array(rng.colour())).astype(np.uint8)
    return np.asarray(np.clip(base * (1 + grain[..., None]), 0, 255).astype(np.uint8))


def printed_matter(rng: Chance, assets: Assets) -> Face:
    """Lines of text and symbols: a book, a label, a keyboard."""
    light = rng.odds(0.7)
    sheet = Image.new("RGB", (240, HEIGHT), rng.near((238, 238, 235), 8) if light else rng.colour())
    top = rng.uniform(4, 20)
    letters = rng.choice([LETTERS, LETTERS[:10], LETTERS[:36], LETTERS[36:62]])
    font, tall, spacing = (
        rng.choice(assets["fonts"]),
        rng.scale(12, 50),
        rng.choice([0.1, 0.1, 0.8]),
    )
    ink = (
        rng.choice([(25, 25, 25), (25, 25, 25), (200, 30, 40), rng.colour()])
        if light
        else rng.colour()
    )
    while top < HEIGHT:
        left, pictures = rng.uniform(4, 30), rng.odds(0.15)
        while left < sheet.width:
            mask = rng.choice(assets["symbols"]) if pictures else font[rng.choice(letters)]
            letter = sized(mask, mask.shape[1] * tall / 56, mask.shape[0] * tall / 56)
            sheet.paste(ink, (round(left), round(top + tall - letter.height)), letter)
            left += letter.width + tall * (spacing + rng.odds(0.2))
        top += tall * rng.uniform(1.15, 1.9)
    return Face(cut_out(rng, sheet))


def back(rng: Chance, assets: Assets) -> Face:
    card = Image.new("RGB", (224, HEIGHT), (240, 240, 240))
    ink = rng.near(rng.choice([(190, 30, 40), (30, 60, 150), (30, 30, 30)]), 15)
    tile = cv2.resize(
        rng.choice(assets["symbols"] + assets["pips"][rng.randrange(4)] * 20),
        (rng.randint(8, 50),) * 2,
    )
    tile = np.hstack([tile, tile[:, ::-1]])
    border = rng.choice([0, 12, 16])
    pattern = np.tile(np.vstack([tile, tile[::-1]]), (20, 14))[
        : HEIGHT - 2 * border, : 224 - 2 * border
    ]
    card.paste(ink, (border, border), Image.fromarray(255 - pattern if rng.odds(0.7) else pattern))
    return Face(cut_out(rng, card))


def joker(rng: Chance, assets: Assets) -> Face:
    """A word, a star or a lone letter where an index would be."""
    card = Image.new("RGB", (224, HEIGHT), (241, 241, 241))
    print_court(rng, assets, card, 45, 40)
    font, ink, tall = (
        rng.choice(assets["fonts"]),
        rng.choice([(25, 25, 25), (205, 30, 40)]),
        rng.uniform(16, 32),
    )
    masks = [font[letter] for letter in rng.choice(["JOKER", "JOKER", *"AKQJ23456789"])]
    if len(masks) == 1 and rng.odds(0.7):
        masks.append(rng.choice([font[rng.choice(LETTERS)], rng.choice(assets["symbols"])]))
    for row, mask in enumerate(masks):
        stamp(
            card,
            ink,
            sized(mask, tall * min(1, mask.shape[1] / mask.shape[0]), tall),
            22,
            12 + tall * (0.5 + row * 1.2),
        )
    return Face(cut_out(rng, card))


def chip(rng: Chance, assets: Assets) -> Face:
    colour, white = rng.colour(), (235, 235, 230)
    disc = Image.new("RGB", (144, 144), colour)
    pen, marks = ImageDraw.Draw(disc), rng.choice([4, 6, 8])
    for mark in range(marks):
        pen.arc((0, 0, 143, 143), 360 * mark / marks, 360 * (mark + 0.4) / marks, white, 18)
        angle = math.tau * (mark + 0.7) / marks
        symbol = sized(pip(rng, assets, mark % 4), 15, 16)
        stamp(disc, white, symbol, 72 + 60 * math.cos(angle), 72 + 60 * math.sin(angle), both=False)
    pen.ellipse((30, 30, 113, 113), white)
    font, value = rng.choice(assets["fonts"]), rng.choice(["1", "5", "10", "25", "50", "100"])
    for place, digit in enumerate(value):
        stamp(
            disc,
            colour,
            sized(font[digit], 19, 34),
            72 + 22 * (place - (len(value) - 1) / 2),
            72,
            both=False,
        )
    shape = Image.new("L", disc.size)
    ImageDraw.Draw(shape).ellipse((1, 1, 142, 142), 255)
    disc.putalpha(shape)
    return Face(levels_of(disc))


def tags(rng: Chance, _assets: Assets) -> Face:
    """Square black and white codes, as on the mat."""
    cells = np.full((30, 20), 240, np.uint8)
    for top in range(1, 30, 10):
        for left in (1, 11):
            cells[top : top + 8, left : left + 8] = 20
            cells[top + 1 : top + 7, left + 1 : left + 7] += 220 * rng.arrays.integers(
                0, 2, (6, 6), np.uint8
            )
    grown = rng.choice([4, 8, 12])
    return Face(levels_of(Image.fromarray(cells.repeat(grown, 0).repeat(grown, 1)).convert("RGBA")))


def thing(rng: Chance, assets: Assets) -> Face:
    """A finger, or a rounded piece of anything."""
    finger = rng.odds(0.4)
    if finger:
        tone = (
            np.array([228, 172, 145])
            * rng.uniform(0.35, 1.05)
            * (1 + noise(rng, 4, 4, 256)[..., None] / 8)
        )
        skin = np.clip(tone, 0, 255).astype(np.uint8)
    picture = Image.fromarray(skin if finger else surface(rng, assets))
    picture = picture.crop((0, 0, 64 if finger else 8 * rng.randint(4, 24), 256))
    shape = Image.new("L", picture.size)
    ImageDraw.Draw(shape).rounded_rectangle(
        (1, 1, picture.width - 2, 254), 32 if finger else rng.randint(0, 90), 255
    )
    picture.putalpha(shape)
    return Face(levels_of(picture))


def distractor(rng: Chance, assets: Assets) -> Face:
    return rng.choices([printed_matter, back, joker, chip, tags, thing], [5, 2, 2, 2, 1, 5])[0](
        rng, assets
    )
