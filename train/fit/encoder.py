"""A frozen BERT encoder with a trainable low-rank change to each matrix of its top layers."""

from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional as F

from .loop import DEVICE
from .recipes import Recipe

MATRICES = (
    "attention.self.query",
    "attention.self.key",
    "attention.self.value",
    "attention.output.dense",
    "intermediate.dense",
    "output.dense",
)
HEADS = 12
DROPOUT = 0.1
Sequences = list[list[int]]


class Encoder(nn.Module):
    """States are those of all tokens in a row, with no padding."""

    def __init__(self, checkpoint: str, recipe: Recipe) -> None:
        super().__init__()
        published = load_file(checkpoint, device=DEVICE)
        roberta = "roberta.embeddings.LayerNorm.bias" in published
        self.first_position, self.epsilon = (2, 1e-5) if roberta else (0, 1e-12)
        self.base = {name.removeprefix("roberta."): value for name, value in published.items()}
        self.hidden = len(self.base["embeddings.LayerNorm.bias"])
        self.all_layers = sum(name.endswith("intermediate.dense.bias") for name in self.base)
        self.tuned = range(recipe.frozen, recipe.layers or self.all_layers)
        self.names = [f"encoder.layer.{i}.{matrix}" for i in self.tuned for matrix in MATRICES]
        shapes = [self.base[name + ".weight"].shape for name in self.names]
        self.up = nn.ParameterList(torch.zeros(rows, recipe.rank) for rows, _ in shapes)
        self.down = nn.ParameterList(torch.randn(recipe.rank, cols) / (3 * cols) ** 0.5 for _, cols in shapes)
        self.known: dict[int, dict[tuple[int, ...], Tensor]] = {}

    def forward(self, sequences: Sequences, wanted: Tensor | None = None) -> Tensor:
        """The states of the wanted tokens, or of all."""
        x = self.published(sequences, self.tuned.start)
        if self.training:
            x = x * (torch.rand(len(x), 1, device=DEVICE) > DROPOUT / 2)  # no single word may carry a label
        return self.run(x, sequences, self.tuned, adapted=True, wanted=wanted)

    @torch.no_grad()
    def published(self, sequences: Sequences, depth: int) -> Tensor:
        """The published model's states after some layers. Each sequence's are computed once."""
        known = self.known.setdefault(depth, {})
        if new := [list(s) for s in dict.fromkeys(map(tuple, sequences)) if s not in known]:
            start = self.tuned.start if depth > self.tuned.start else 0
            x = self.published(new, start) if start else self.embed(new)
            states = self.run(x, new, range(start, depth), adapted=False).half()
            known.update(zip(map(tuple, new), states.split([len(s) for s in new]), strict=True))
        return torch.cat([known[tuple(s)] for s in sequences]).float()

    def embed(self, sequences: Sequences) -> Tensor:
        ids = torch.tensor([token for s in sequences for token in s], device=DEVICE)
        positions = torch.tensor([p + self.first_position for s in sequences for p in range(len(s))], device=DEVICE)
        words, places, types = (
            self.base[f"embeddings.{t}_embeddings.weight"] for t in ("word", "position", "token_type")
        )
        return self.normalize(words[ids] + places[positions] + types[0], "embeddings.")

    def run(
        self, x: Tensor, sequences: Sequences, layers: range, adapted: bool, wanted: Tensor | None = None
    ) -> Tensor:
        dropout = DROPOUT if adapted and self.training else 0.0

        def linear(layer: int, matrix: int, value: Tensor) -> Tensor:
            name = f"encoder.layer.{layer}.{MATRICES[matrix]}"
            y = F.linear(value, self.base[name + ".weight"], self.base[name + ".bias"])
            if not adapted:
                return y
            change = self.names.index(name)
            return torch.addmm(y, F.linear(value, self.down[change]), self.up[change].T)

        attention = Attention(sequences)
        with torch.autocast(DEVICE, torch.bfloat16, enabled=DEVICE == "cuda"):
            for i in layers:
                attended = attention(torch.cat([linear(i, matrix, x) for matrix in range(3)], -1))
                if wanted is not None and i == layers[-1]:
                    x, attended = x[wanted], attended[wanted]
                x = self.normalize(
                    x + F.dropout(linear(i, 3, attended), dropout), f"encoder.layer.{i}.attention.output."
                )
                wide = F.gelu(linear(i, 4, x))
                x = self.normalize(x + F.dropout(linear(i, 5, wide), dropout), f"encoder.layer.{i}.output.")
        return x.float()

    def normalize(self, x: Tensor, prefix: str) -> Tensor:
        weight, bias = self.base[prefix + "LayerNorm.weight"], self.base[prefix + "LayerNorm.bias"]
        return F.layer_norm(x, (self.hidden,), weight, bias, self.epsilon)

    def save(self, heads: nn.Module, path: Path) -> None:
        """Write the changes and the heads, each matrix in 8 bits with a scale for each row."""
        tensors = dict(heads.state_dict())
        for name, up, down in zip(self.names, self.up, self.down, strict=True):
            tensors |= {name + ".up": up, name + ".down": down}
        stored = {}
        for name, tensor in tensors.items():
            value = tensor.detach().float().cpu()
            if value.dim() == 2:
                scale = value.abs().amax(1, keepdim=True).clamp_min(1e-12) / 127
                stored[name + ".scale"], value = scale.flatten(), (value / scale).round().to(torch.int8)
            stored[name] = value.contiguous()
        save_file(stored, path)


class Attention:
    """Self-attention within each sequence. A CPU takes short and long ones apart, to pad less."""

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
            attended.append(F.scaled_dot_product_attention(query, key, value, mask).transpose(1, 2).flatten(0, 1))
        return torch.cat(attended).flatten(1).index_select(0, self.unpadded)
