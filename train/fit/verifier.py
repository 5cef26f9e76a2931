"""Fit the verifier: NLI over an earlier message and a reply."""

from pathlib import Path

import torch
from torch import Tensor, nn

from .encoder import Encoder
from .loop import DEVICE, Example, Sequences, allowed_loss, by_source, descend, draw, faults_apart, sample
from .recipes import Recipe

CLASSES = "CEN"


class Verifier(nn.Module):
    def __init__(self, header: Example, recipe: Recipe, text: Sequences, earlier: Path | None) -> None:
        super().__init__()
        self.encoder = Encoder(header, recipe, text, earlier)
        hidden = self.encoder.hidden
        self.dense, self.out = nn.Linear(hidden, hidden), nn.Linear(hidden, len(CLASSES))
        self.heads = nn.ModuleDict({"classifier": nn.ModuleDict({"dense": self.dense, "out_proj": self.out})})
        published = {name: value for name, value in self.encoder.base.items() if name.startswith("classifier.")}
        if published:
            self.heads.load_state_dict(published)
            self.dense.requires_grad_(False)

    def forward(self, sequences: Sequences) -> Tensor:
        logits: Tensor = self.out(self.dense(self.encoder.first_states(sequences)).tanh())
        return logits


def fit(header: Example, examples: list[Example], recipe: Recipe, earlier: Path | None) -> Verifier:
    sources = by_source(faults_apart(examples))
    verifier = Verifier(header, recipe, sample(sources, recipe, lambda e: [e["ids"]]), earlier).to(DEVICE)

    def losses() -> dict[str, Tensor]:
        batch = draw(sources, recipe)
        allowed = torch.tensor([[c in e["allowed"] for c in CLASSES] for e in batch], device=DEVICE)
        logits = verifier([e["ids"] for e in batch])
        # A little smoothing keeps the probabilities apart near 0 and 1, where the tail is ranked.
        return {"nli": allowed_loss(logits, allowed).mean(), "smoothing": -0.02 * logits.log_softmax(-1).mean()}

    descend(verifier, recipe.steps, recipe.rate, losses)
    verifier.out.bias.data[CLASSES.index("C")] -= recipe.caution
    return verifier
