"""Trains one network on every scenes-*.npz in a folder, and writes NAME.pt there.

The namer learns from the finder's mistakes, so the finder comes first.
An existing NAME.pt is the starting point.
"""

import argparse
import time
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

import networks
from batches import CELLS, Scenes, as_input, decode_finder

Figures = dict[str, Tensor]


def run(network: nn.Module, inputs: Tensor) -> Tensor:
    with torch.autocast("cpu", torch.bfloat16):
        outputs: Tensor = network(inputs)
    return outputs.float()


def finder_loss(network: nn.Module, scenes: Scenes) -> Figures:
    pictures, targets, counts = scenes.for_finder(32)
    outputs = run(network, pictures).flatten(2).transpose(1, 2)
    wanted = targets[..., 0] > 0
    logits, total = outputs[..., 0], wanted.sum().clamp(min=20)
    losses = functional.binary_cross_entropy_with_logits(logits, targets[..., 0], reduction="none")
    focus = torch.where(wanted, 1.5, logits.detach().sigmoid().sqrt()) * counts
    errors = functional.smooth_l1_loss(
        outputs[wanted][:, 1:], targets[wanted][:, 1:], reduction="none", beta=0.1
    )
    place = (errors * torch.tensor([0.7, 0.7, 1.5, 1.5, 2, 1, 1])).sum() / total
    return {
        "loss": (losses * focus).sum() / total + place,
        "found": (logits[wanted] > -1).sum() / total,
        "false cells a scene": ((logits > -1) & counts & ~wanted).sum() / len(pictures),
        "direction error": errors[:, 2:4].sum() / total,
    }


def namer_loss(network: nn.Module, scenes: Scenes) -> Figures:
    crops, ranks, suits, shifts = scenes.for_namer(128)
    outputs = run(network, crops)
    real, is_index = outputs[: len(ranks)], (torch.arange(len(crops)) < len(ranks)).float()
    shift = functional.smooth_l1_loss(real[:, networks.SHIFT], shifts, beta=0.03)
    loss = (
        functional.binary_cross_entropy_with_logits(outputs[:, networks.IS_INDEX], is_index) * 1.5
        + functional.cross_entropy(real[:, networks.RANKS], ranks, label_smoothing=0.005)
        + functional.cross_entropy(real[:, networks.SUITS], suits, label_smoothing=0.005) * 1.5
        + shift * 6
    )
    return {
        "loss": loss,
        "index": ((outputs[:, networks.IS_INDEX] > 0) == is_index).float().mean(),
        "rank": (real[:, networks.RANKS].argmax(1) == ranks).float().mean(),
        "suit": (real[:, networks.SUITS].argmax(1) == suits).float().mean(),
        "shift": shift,
    }


def load(name: str, folder: Path) -> nn.Sequential:
    network = networks.finder() if name == "finder" else networks.namer()
    if (folder / f"{name}.pt").exists():
        network.load_state_dict(torch.load(folder / f"{name}.pt"))
    for layer in network.modules():
        if isinstance(layer, nn.Conv2d):
            layer.weight.data = layer.weight.data.contiguous(memory_format=torch.channels_last)
    return network


@torch.no_grad()
def collect_mistakes(finder: nn.Module, scenes: Scenes) -> None:
    found_in, frames = [], []
    for first in range(max(0, len(scenes) - 60_000), len(scenes), 50):
        pictures = as_input(np.stack(scenes.pictures[first : first + 50])) / 127.5 - 1
        outputs = run(finder.eval(), pictures).flatten(2).transpose(1, 2).numpy()
        scene, cell = np.nonzero(outputs[..., 0] > -1.8)
        found_in.append(scene + first)
        frames.append(decode_finder(outputs[scene, cell], CELLS[cell]))
    where, what = np.concatenate(found_in), np.concatenate(frames)
    astray = scenes.is_astray(where, what)
    scenes.mistakes = where[astray], what[astray]
    print(f"{astray.sum()} mistakes among {len(astray)} finds", flush=True)


def as_matrix(weight: Tensor) -> Tensor:
    return weight.permute(0, 2, 3, 1).flatten(1) if weight.ndim == 4 else weight


def train(name: str, folder: Path, scenes: Scenes, steps: int, rate: float) -> None:
    network = load(name, folder)
    # Muon takes only matrices, so it gets views of the inner layers.
    inner = [weight for weight in network.parameters() if weight.ndim > 1][1:-1]
    views = [as_matrix(weight.detach()) for weight in inner]
    rest = [
        weight for weight in network.parameters() if all(weight is not other for other in inner)
    ]
    optimisers = [
        torch.optim.Muon(views, rate, weight_decay=0.05, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(rest, rate, weight_decay=0.0, fused=True),
    ]
    history: list[dict[str, float]] = []
    for step in range(1, steps + 1):
        figures = (finder_loss if name == "finder" else namer_loss)(network, scenes)
        network.zero_grad()
        torch.autograd.backward(figures["loss"])
        for weight, view in zip(inner, views, strict=True):
            assert weight.grad is not None
            view.grad = as_matrix(weight.grad)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate * min(
                step / 60, 1, 1.4 * (1 - step / steps) + 0.005
            )
            optimiser.step()
        history.append({key: value.item() for key, value in figures.items()})
        if step % 500 == 0 or step == steps:
            means = ", ".join(
                f"{key} {np.mean([past[key] for past in history[-200:]]):.4f}" for key in figures
            )
            print(f"{name} step {step}, {time.process_time():.0f} s of CPU: {means}", flush=True)
            torch.save(network.state_dict(), folder / f"{name}.pt")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=["finder", "namer"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--rate", type=float, default=0.004)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.manual_seed(options.seed)
    scenes = Scenes(sorted(options.folder.glob("scenes-*.npz")), options.seed)
    if options.name == "namer":
        collect_mistakes(load("finder", options.folder), scenes)
    train(options.name, options.folder, scenes, options.steps, options.rate)


if __name__ == "__main__":
    main()
