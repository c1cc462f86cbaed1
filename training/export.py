"""Writes the trained networks for crates/reader: export.py FOLDER MODELS.

A file is a run of convolutions, in 16-bit little-endian words. Each has seven numbers (kernel
height and width, stride, padding, inputs, outputs, and how many layers back the input to add to
its output lies), then its weights by row, column, input and output, then its biases, both as
bfloat16. All but the last end in a ReLU.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from networks import LAST_MAP, Residual
from train import load


def words(layer: nn.Module, norm: nn.Module | None, back: int = 0) -> bytes:
    assert isinstance(layer, nn.Conv2d | nn.Linear)
    weight: Tensor = layer.weight
    bias = layer.bias if layer.bias is not None else torch.zeros(len(weight))
    stride, padding = 1, 0
    if isinstance(layer, nn.Conv2d):
        stride, padding = layer.stride[0], int(layer.padding[0])
    else:
        weight = weight.reshape(len(weight), -1, *((1, 1) if norm is None else LAST_MAP))
    if isinstance(norm, nn.BatchNorm1d | nn.BatchNorm2d):
        assert norm.running_var is not None
        assert norm.running_mean is not None
        gain = norm.weight / (norm.running_var + norm.eps).sqrt()
        weight, bias = (
            weight * gain[:, None, None, None],
            (bias - norm.running_mean) * gain + norm.bias,
        )
    outputs, inputs, height, width = weight.shape
    header = np.array([height, width, stride, padding, inputs, outputs, back], "<u2")
    values = (
        torch.cat([weight.permute(2, 3, 1, 0).flatten(), bias])
        .detach()
        .bfloat16()
        .view(torch.int16)
    )
    return header.tobytes() + values.numpy().astype("<i2").tobytes()


def layers(network: nn.Sequential) -> Iterator[bytes]:
    for part, following in zip(network, [*list(network)[1:], None], strict=True):
        if isinstance(part, Residual):
            for number, inner in enumerate(part.layers, 1):
                assert isinstance(inner, nn.Sequential)
                yield words(inner[0], inner[1], number if number == len(part.layers) else 0)
        elif isinstance(part, nn.Sequential):
            yield words(part[0], part[1])
        elif isinstance(part, nn.Conv2d | nn.Linear):
            yield words(part, following)


if __name__ == "__main__":
    for name in ("finder", "namer"):
        (Path(sys.argv[2]) / f"{name}.weights").write_bytes(
            b"".join(layers(load(name, Path(sys.argv[1]))))
        )
