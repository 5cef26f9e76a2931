"""Fit the judge: NLI over an earlier message and a reply."""

import torch
from torch import Tensor, nn

from .encoder import Encoder
from .loop import DEVICE, Example, Sequences, allowed_loss, by_source, descend, draw, sample
from .recipes import Recipe

CLASSES = "CEN"


class Judge(nn.Module):
    def __init__(self, checkpoint: str, recipe: Recipe, text: Sequences) -> None:
        super().__init__()
        self.encoder = Encoder(checkpoint, recipe, text)
        hidden = self.encoder.hidden
        self.dense, self.out = nn.Linear(hidden, hidden), nn.Linear(hidden, len(CLASSES))
        self.heads = nn.ModuleDict({"classifier": nn.ModuleDict({"dense": self.dense, "out_proj": self.out})})
        published = {name: value for name, value in self.encoder.base.items() if name.startswith("classifier.")}
        if published:
            self.heads.load_state_dict(published)
            self.dense.requires_grad_(False)

    def forward(self, sequences: Sequences) -> Tensor:
        lengths = torch.tensor([len(s) for s in sequences], device=DEVICE)
        logits: Tensor = self.out(self.dense(self.encoder(sequences, lengths.cumsum(0) - lengths)).tanh())
        return logits


def fit(header: Example, examples: list[Example], recipe: Recipe) -> Judge:
    sources = by_source([e | {"source": e["source"] + "!" * (e["allowed"] == "C")} for e in examples])
    judge = Judge(header["checkpoint"], recipe, sample(sources, recipe, lambda e: [e["ids"]])).to(DEVICE)

    def losses() -> dict[str, Tensor]:
        batch = draw(sources, recipe)
        allowed = torch.tensor([[c in e["allowed"] for c in CLASSES] for e in batch], device=DEVICE)
        logits = judge([e["ids"] for e in batch])
        # A little smoothing keeps the probabilities apart near 0 and 1, where the tail is ranked.
        return {"nli": allowed_loss(logits, allowed).mean(), "smoothing": -0.02 * logits.log_softmax(-1).mean()}

    descend(judge, recipe.steps, recipe.rate, losses)
    judge.out.bias.data[CLASSES.index("C")] -= recipe.caution
    return judge
