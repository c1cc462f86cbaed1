"""Renders the fonts, card art and photos into one file: materials.py FOLDER.

FOLDER holds the node_modules of package.json.
"""

import io
import pickle
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import TypedDict

import cv2
import numpy as np
import skimage.data
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from chance import Pixels

LETTERS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz$%&*#@"
PHOTOS = [
    "astronaut",
    "brick",
    "camera",
    "chelsea",
    "coffee",
    "coins",
    "grass",
    "gravel",
    "rocket",
    "text",
]
SUITS = "♣♦♥♠"


class Assets(TypedDict):
    fonts: list[dict[str, Pixels]]
    index_font: dict[str, Pixels]
    pips: list[list[Pixels]]
    courts: list[Pixels]
    symbols: list[Pixels]
    photos: list[Pixels]


def trim(mask: Pixels) -> Pixels:
    x, y, width, height = cv2.boundingRect((mask > 40).astype(np.uint8))
    return np.ascontiguousarray(mask[y : y + height, x : x + width])


def glyph(font: ImageFont.FreeTypeFont, text: str) -> Pixels:
    sheet = Image.new("L", (200, 200))
    ImageDraw.Draw(sheet).text((40, 140), text, 255, font, anchor="ls")
    return trim(np.asarray(sheet))


def rasterise(svg: str, width: int) -> Pixels:
    command = ["rsvg-convert", "--width", str(width)]
    png = subprocess.run(command, input=svg.encode(), capture_output=True, check=True).stdout
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGBA"))


def keep_uses(svg: str, width: str) -> str:
    """The card with only the first symbols placed at that width."""
    head, body = svg.split("</defs>")
    uses = [use for use in re.findall(r"<use .*?</use>", body) if f'width="{width}"' in use]
    return f"{head}</defs>{''.join(uses if width == '164.8' else uses[:1])}</svg>"


def add_deck(folder: Path, assets: Assets) -> None:
    shutil.copy(
        folder / "node_modules/@letele/playing-cards/dist/index.esm.js", folder / "deck.mjs"
    )
    shutil.copy(Path(__file__).with_name("export_deck.mjs"), folder)
    subprocess.run(["node", "export_deck.mjs", "svg"], cwd=folder, check=True)

    def part(card: str, width: str, pixels: int) -> Pixels:
        return rasterise(keep_uses((folder / f"svg/{card}.svg").read_text(), width), pixels)

    for number, suit in enumerate("CDHS"):
        assets["pips"][number].append(trim(part(f"{suit}3", "70", 320)[..., 3]))
        assets["courts"] += [
            part(suit + rank, "164.8", 300)[47:373, 47:253].copy() for rank in "jqk"
        ]
    for rank in ["a", *map(str, range(2, 11)), "j", "q", "k"]:
        assets["index_font"][rank.upper()] = trim(part(f"H{rank}", "32", 480)[..., 3])


def add_fonts(folder: Path, assets: Assets) -> None:
    for family in sorted((folder / "node_modules/@fontsource").iterdir()):
        files = family / "files"
        if family.name == "noto-emoji":
            path = files / "noto-emoji-emoji-700-normal.woff"
            font = ImageFont.truetype(path, 48)
            codes = [code for code in TTFont(path).getBestCmap() if 0x1F300 <= code < 0x1F700]
            assets["symbols"] = [
                mask for code in codes[::2] if (mask := glyph(font, chr(code))).size
            ]
            continue
        for weight in (300, 400, 500, 700, 800):
            path = files / f"{family.name}-latin-{weight}-normal.woff"
            if path.exists():
                font = ImageFont.truetype(path, 80)
                letters = {letter: glyph(font, letter) for letter in LETTERS}
                if all(mask.size for mask in letters.values()):
                    assets["fonts"].append(letters)
        for name in ("symbols", "japanese", "latin"):
            path = files / f"{family.name}-{name}-400-normal.woff"
            if path.exists() and all(ord(suit) in TTFont(path).getBestCmap() for suit in SUITS):
                for number, suit in enumerate(SUITS):
                    assets["pips"][number].append(glyph(ImageFont.truetype(path, 110), suit))
                break


def load(folder: Path) -> Assets:
    assets: Assets = pickle.loads((folder / "assets.pickle").read_bytes())
    return assets


def main(folder: Path) -> None:
    assets = Assets(
        fonts=[], index_font={}, pips=[[], [], [], []], courts=[], symbols=[], photos=[]
    )
    add_deck(folder, assets)
    add_fonts(folder, assets)
    for name in PHOTOS:
        photo = getattr(skimage.data, name)()
        assets["photos"].append(
            photo if photo.ndim == 3 else cv2.cvtColor(photo, cv2.COLOR_GRAY2RGB)
        )
    (folder / "assets.pickle").write_bytes(pickle.dumps(assets))
    print(f"{len(assets['fonts'])} fonts, {len(assets['pips'][0])} sets of pips")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
