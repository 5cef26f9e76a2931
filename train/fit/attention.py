"""Self-attention over sequences that lie end to end, with no padding."""

import torch
from torch import Tensor

from .loop import DEVICE, Sequences

HEADS = 12


class Attention:
    """A CPU takes short and long sequences apart, to pad less."""

    def __init__(self, sequences: Sequences) -> None:
        lengths = torch.tensor([len(s) for s in sequences])
        starts = lengths.cumsum(0) - lengths
        sizes = lengths.log2().mul(1.5).ceil() * (DEVICE == "cpu")
        self.groups = []
        order = []
        for size in sizes.unique():
            steps = torch.arange(int(lengths[sizes == size].max()))
            real = steps < lengths[sizes == size, None]
            self.groups.append((real.shape, real[:, None, None].to(DEVICE)))
            order.append(torch.where(real, starts[sizes == size, None] + steps, -1).flatten())
        rows = torch.cat(order)
        self.padded = rows.clamp_min(0).to(DEVICE)
        self.unpadded = rows.argsort()[int((rows < 0).sum()) :].to(DEVICE)

    def __call__(self, packed: Tensor) -> Tensor:
        parts = packed.index_select(0, self.padded).split([shape.numel() for shape, _ in self.groups])
        attended = []
        for part, (shape, mask) in zip(parts, self.groups, strict=True):
            query, key, value = part.view(*shape, 3, HEADS, -1).permute(2, 0, 3, 1, 4)
            # On a CPU, the fused kernel is three times slower in 16 bits.
            scores = (query * query.shape[-1] ** -0.5 @ key.mT).masked_fill(~mask, -1e4)
            attended.append((scores.softmax(-1) @ value).transpose(1, 2).flatten(0, 1))
        return torch.cat(attended).flatten(1).index_select(0, self.unpadded)
