"""A frozen BERT encoder with a trainable low-rank change to each matrix."""

from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional as F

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


class Encoder(nn.Module):
    def __init__(self, checkpoint: str, layers: int | None, rank: int, device: str) -> None:
        super().__init__()
        published = load_file(checkpoint, device=device)
        roberta = "roberta.embeddings.LayerNorm.bias" in published
        self.first_position, self.epsilon = (2, 1e-5) if roberta else (0, 1e-12)
        self.base = {name.removeprefix("roberta."): value for name, value in published.items()}
        self.hidden = len(self.base["embeddings.LayerNorm.bias"])
        self.all_layers = sum(name.endswith("intermediate.dense.bias") for name in self.base)
        self.layers = min(layers or self.all_layers, self.all_layers)
        shapes = [self.base[f"encoder.layer.0.{matrix}.weight"].shape for matrix in MATRICES]
        self.up = nn.ParameterList(torch.zeros(self.layers, rows, rank) for rows, _ in shapes)
        self.down = nn.ParameterList(torch.randn(self.layers, rank, cols) / (3 * cols) ** 0.5 for _, cols in shapes)
        self.stacked = [
            torch.stack([self.base[f"encoder.layer.{i}.{matrix}.weight"] for i in range(self.all_layers)])
            for matrix in MATRICES
        ]

    def forward(self, sequences: list[list[int]], published: bool = False) -> tuple[Tensor, Tensor]:
        """Give the states of all tokens in a row, and the index of each sequence's first."""
        device = self.stacked[0].device
        lengths = torch.tensor([len(s) for s in sequences])
        starts = lengths.cumsum(0) - lengths
        real = torch.arange(int(lengths.max())) < lengths[:, None]
        slots = real.flatten().nonzero()[:, 0].to(device)
        positions = slots % real.shape[1] + self.first_position
        ids = torch.tensor([token for s in sequences for token in s], device=device)
        x = self.base["embeddings.word_embeddings.weight"][ids]
        if self.training and not published:
            x = x * (torch.rand(len(x), 1, device=device) > DROPOUT / 2)  # no single word may carry a label
        x = x + self.base["embeddings.position_embeddings.weight"][positions]
        x = self.normalize(x + self.base["embeddings.token_type_embeddings.weight"][0], "embeddings.")

        if published:
            weights = [w.unbind() for w in self.stacked]
        else:
            changes = zip(self.stacked, self.up, self.down, strict=True)
            weights = [(w[: self.layers] + up @ down).unbind() for w, up, down in changes]
        mask = real.to(device)[:, None, None, :]
        dropout = DROPOUT if self.training and not published else 0.0
        for i, layer in enumerate(zip(*weights, strict=True)):
            x = self.layer(x, f"encoder.layer.{i}.", layer, slots, mask, dropout)
        return x.float(), starts.to(device)

    def layer(
        self, x: Tensor, prefix: str, weights: tuple[Tensor, ...], slots: Tensor, mask: Tensor, dropout: float
    ) -> Tensor:
        def linear(matrix: int, value: Tensor) -> Tensor:
            return F.linear(value, weights[matrix], self.base[f"{prefix}{MATRICES[matrix]}.bias"])

        # Only attention needs the sequences padded.
        size, length = mask.shape[0], mask.shape[-1]
        packed = torch.cat([linear(matrix, x) for matrix in range(3)], -1)
        padded = packed.new_zeros(size * length, 3 * self.hidden).index_copy(0, slots, packed)
        query, key, value = padded.view(size, length, 3, HEADS, -1).permute(2, 0, 3, 1, 4)
        attended = F.scaled_dot_product_attention(query, key, value, mask).transpose(1, 2).flatten(0, 1).flatten(1)
        x = self.normalize(x + F.dropout(linear(3, attended.index_select(0, slots)), dropout), prefix + "attention.output.")
        return self.normalize(x + F.dropout(linear(5, F.gelu(linear(4, x))), dropout), prefix + "output.")

    def normalize(self, x: Tensor, prefix: str) -> Tensor:
        weight, bias = self.base[prefix + "LayerNorm.weight"], self.base[prefix + "LayerNorm.bias"]
        return F.layer_norm(x, (self.hidden,), weight, bias, self.epsilon)

    def save(self, heads: nn.Module, path: Path) -> None:
        """Write the changes and the heads, each matrix in 8 bits with a scale for each row."""
        tensors = dict(heads.state_dict())
        for matrix, up, down in zip(MATRICES, self.up, self.down, strict=True):
            for i in range(self.layers):
                tensors |= {f"encoder.layer.{i}.{matrix}.up": up[i], f"encoder.layer.{i}.{matrix}.down": down[i]}
        stored = {}
        for name, tensor in tensors.items():
            value = tensor.detach().float().cpu()
            if value.dim() == 2:
                scale = value.abs().amax(1, keepdim=True).clamp_min(1e-12) / 127
                stored[name + ".scale"], value = scale.flatten(), (value / scale).round().to(torch.int8)
            stored[name] = value.contiguous()
        save_file(stored, path)
