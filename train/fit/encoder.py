"""A frozen BERT encoder, pruned, with a trainable low-rank change to each matrix of its top layers."""

from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional as F

from .attention import Attention
from .loop import DEVICE, FAST_BFLOAT, Example, Sequences
from .prune import prune
from .recipes import Recipe

MATRICES = (
    "attention.self.query",
    "attention.self.key",
    "attention.self.value",
    "attention.output.dense",
    "intermediate.dense",
    "output.dense",
)
SAMPLE_BATCH = 64


def load_adapter(path: Path) -> dict[str, Tensor]:
    """Read what Encoder.save wrote."""
    stored = load_file(path, device=DEVICE)
    for name in [name for name in stored if name + ".scale" in stored]:
        stored[name] = stored[name] * stored.pop(name + ".scale")[:, None]
    return stored


class Encoder(nn.Module):
    """States are those of all tokens in a row, with no padding."""

    def __init__(self, header: Example, recipe: Recipe, sample: Sequences, earlier: Path | None = None) -> None:
        """With an `earlier` adapter, training goes on from the model that it makes."""
        super().__init__()
        published = load_file(header["checkpoint"], device=DEVICE)
        self.separator = header["separator"]
        roberta = "roberta.embeddings.LayerNorm.bias" in published
        self.first_position, self.epsilon = (2, 1e-5) if roberta else (0, 1e-12)
        self.base = {name.removeprefix("roberta.").removeprefix("bert."): value for name, value in published.items()}
        self.hidden = len(self.base["embeddings.LayerNorm.bias"])
        self.all_layers = sum(name.endswith("intermediate.dense.bias") for name in self.base)
        self.dropout = recipe.dropout
        self.tuned = range(recipe.frozen, recipe.layers or self.all_layers)
        # What is merged into the base already: the neurons that each block keeps, and the two factors of each change.
        self.merged: dict[str, Tensor] = {}
        if earlier:
            self.resume(earlier)
        elif recipe.width:
            self.narrow(sample, recipe)
        if FAST_BFLOAT:  # once, and not at each use
            self.base |= {n: v.bfloat16() for n, v in self.base.items() if n.startswith("encoder.") and "Norm" not in n}
        self.names = [f"encoder.layer.{i}.{matrix}" for i in self.tuned for matrix in MATRICES]
        shapes = [self.base[name + ".weight"].shape for name in self.names]
        self.up = nn.ParameterList(torch.zeros(rows, recipe.rank) for rows, _ in shapes)
        self.down = nn.ParameterList(torch.randn(recipe.rank, cols) / (3 * cols) ** 0.5 for _, cols in shapes)
        self.known: dict[int, dict[tuple[int, ...], Tensor]] = {}

    @torch.no_grad()
    def narrow(self, sample: Sequences, recipe: Recipe) -> None:
        """Prune each feed-forward block for text like the sample. Later, "published" means this model."""
        layers = range(recipe.narrowed or self.tuned.stop)
        neurons = len(self.base["encoder.layer.0.intermediate.dense.bias"])
        grams = torch.zeros(len(layers), neurons, neurons, device=DEVICE)
        for start in range(0, len(sample), SAMPLE_BATCH):
            batch = sample[start : start + SAMPLE_BATCH]
            self.run(self.embed(batch), batch, layers, adapted=False, grams=grams)
        for i in layers:
            output = f"encoder.layer.{i}.output.dense"
            p = prune(self.base[output + ".weight"], grams[i], recipe.width, recipe.repair)
            self.merge(output, {".kept": p.kept, ".up": p.up, ".down": p.down})

    def resume(self, path: Path) -> None:
        stored = load_adapter(path)
        self.base |= {name: value for name, value in stored.items() if name.startswith("classifier.")}
        # Pruning comes first, since a wide layer's change is to the neurons that remain.
        changed = [name.removesuffix(".up") for name in stored if name.endswith(".up")]
        for name in sorted(changed, key=lambda name: name + ".kept" not in stored):
            self.merge(name, {part: stored[name + part] for part in (".kept", ".up", ".down") if name + part in stored})

    def merge(self, name: str, change: dict[str, Tensor]) -> None:
        """A block's wide layer and its output lose the same neurons."""
        if ".kept" in change:
            kept, wide = change[".kept"].long(), name.replace("output.dense", "intermediate.dense")
            self.base[name + ".weight"] = self.base[name + ".weight"][:, kept]
            self.base |= {part: self.base[part][kept] for part in (wide + ".weight", wide + ".bias")}
        self.base[name + ".weight"] = self.base[name + ".weight"] + change[".up"] @ change[".down"]
        self.merged |= {name + part: value for part, value in change.items()}

    def forward(self, sequences: Sequences, wanted: Tensor | None = None) -> Tensor:
        """The states of the wanted tokens, or of all."""
        x = self.published(sequences, self.tuned.start)
        if self.training:
            x = x * (torch.rand(len(x), 1, device=DEVICE) > self.dropout / 2)  # no single word may carry a label
        return self.run(x, sequences, self.tuned, adapted=True, wanted=wanted)

    def first_states(self, sequences: Sequences) -> Tensor:
        lengths = torch.tensor([len(s) for s in sequences], device=DEVICE)
        return self.forward(sequences, lengths.cumsum(0) - lengths)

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
        ends = [s.index(self.separator) if self.separator else len(s) for s in sequences]
        second = [int(p > end) for s, end in zip(sequences, ends, strict=True) for p in range(len(s))]
        return self.normalize(words[ids] + places[positions] + types[second], "embeddings.")

    def run(
        self,
        x: Tensor,
        sequences: Sequences,
        layers: range,
        adapted: bool,
        wanted: Tensor | None = None,
        grams: Tensor | None = None,
    ) -> Tensor:
        dropout = self.dropout if adapted and self.training else 0.0

        def linear(layer: int, matrix: int, value: Tensor) -> Tensor:
            name = f"encoder.layer.{layer}.{MATRICES[matrix]}"
            y = F.linear(value, self.base[name + ".weight"], self.base[name + ".bias"])
            if not adapted:
                return y
            change = self.names.index(name)
            return torch.addmm(y, F.linear(value, self.down[change]), self.up[change].T)

        attention = Attention(sequences)
        with torch.autocast(DEVICE, torch.bfloat16, enabled=FAST_BFLOAT and grams is None):
            for i in layers:
                attended = attention(torch.cat([linear(i, matrix, x) for matrix in range(3)], -1))
                if wanted is not None and i == layers[-1]:
                    x, attended = x[wanted], attended[wanted]
                x = self.normalize(
                    x + F.dropout(linear(i, 3, attended), dropout), f"encoder.layer.{i}.attention.output."
                )
                wide = F.gelu(linear(i, 4, x))
                if grams is not None:
                    grams[i].addmm_(wide.T.float(), wide.float())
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
        for name, merged in self.merged.items():
            tensors[name] = torch.cat([tensors[name], merged], int(name.endswith(".up"))) if name in tensors else merged
        stored = {}
        for name, tensor in tensors.items():
            value = tensor.detach().float().cpu()
            if value.dim() == 2:
                scale = value.abs().amax(1, keepdim=True).clamp_min(1e-12) / 127
                stored[name + ".scale"], value = scale.flatten(), (value / scale).round().to(torch.int8)
            stored[name] = value.contiguous()
        save_file(stored, path)
