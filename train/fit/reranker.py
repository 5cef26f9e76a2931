"""Fit the reranker: whether a reply and the user's words answer each other."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from .encoder import SAMPLE_BATCH, Encoder
from .loop import DEVICE, Example, Sequences, by_source, descend, draw, faults_apart, sample
from .recipes import Recipe

# It keeps a wrong label from pulling without end.
SMOOTHING = 0.02


class Reranker(nn.Module):
    def __init__(self, header: Example, recipe: Recipe, text: Sequences) -> None:
        super().__init__()
        self.encoder = Encoder(header, recipe, text)
        hidden = self.encoder.hidden
        self.dense, self.out = nn.Linear(hidden, hidden), nn.Linear(hidden, 1)
        self.heads = nn.ModuleDict({"classifier": nn.ModuleDict({"dense": self.dense, "out_proj": self.out})})
        # The published first state differs little between pairs. A head on it learns nothing until it is standardised.
        with torch.no_grad():
            states = self.encoder.to(DEVICE).eval().first_states(text[: 4 * SAMPLE_BATCH])
        self.mean, self.spread = states.mean(0), states.std(0)

    def forward(self, sequences: Sequences) -> Tensor:
        standard = (self.encoder.first_states(sequences) - self.mean) / self.spread
        logits: Tensor = self.out(self.dense(standard).tanh())
        return logits[:, 0]

    @torch.no_grad()
    def fold_standardising(self) -> None:
        self.dense.weight /= self.spread
        self.dense.bias -= self.dense.weight @ self.mean
        self.mean, self.spread = torch.zeros_like(self.mean), torch.ones_like(self.spread)


def fit(header: Example, examples: list[Example], recipe: Recipe) -> Reranker:
    sources = by_source(faults_apart(examples))
    reranker = Reranker(header, recipe, sample(sources, recipe, lambda e: [e["ids"]])).to(DEVICE)

    def losses() -> dict[str, Tensor]:
        batch = draw(sources, recipe)
        logits = reranker([e["ids"] for e in batch])
        targets = logits.new_tensor([1 - SMOOTHING if e["answered"] else SMOOTHING for e in batch])
        return {"answered": F.binary_cross_entropy_with_logits(logits, targets)}

    descend(reranker, recipe.steps, recipe.rate, losses)
    reranker.fold_standardising()
    return reranker
