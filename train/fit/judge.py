"""Fit the judge: NLI over an earlier message and a reply."""

import torch
from torch import Tensor, nn

from .encoder import Encoder
from .loop import DEVICE, Example, Settings, allowed_loss, by_source, descend, draw

CLASSES = "CEN"
# Pairs in a batch, by source. A contradiction is drawn apart from the rest, so its share is fixed.
MIXES = {
    "english": {
        "dialogs!/en": 20, "dialogs/en": 56, "chat!/en": 5, "chat/en": 10, "pairs!/en": 8, "pairs/en": 16,
        "citod!/en": 3, "citod/en": 5, "star/en": 12, "mnli!/en": 2, "mnli/en": 4,
    },
    "multilingual": {
        "dialogs!/zh": 16, "dialogs/zh": 44, "chat!/zh": 6, "chat/zh": 12, "pairs!/zh": 12, "pairs/zh": 24,
        "crosswoz/zh": 10, "dialogs!/en": 12, "dialogs/en": 24, "chat!/en": 3, "chat/en": 6,
        "pairs!/en": 5, "pairs/en": 10, "mnli!/en": 10, "mnli/en": 20, "snli-cad!/en": 6, "snli-cad/en": 12,
    },
}  # fmt: skip


class Judge(nn.Module):
    def __init__(self, checkpoint: str, settings: Settings) -> None:
        super().__init__()
        self.encoder = Encoder(checkpoint, settings)
        hidden = self.encoder.hidden
        self.dense, self.out = nn.Linear(hidden, hidden), nn.Linear(hidden, len(CLASSES))
        self.heads = nn.ModuleDict({"classifier": nn.ModuleDict({"dense": self.dense, "out_proj": self.out})})
        published = {name: value for name, value in self.encoder.base.items() if name.startswith("classifier.")}
        if published:
            self.heads.load_state_dict(published)
            self.dense.requires_grad_(False)

    def forward(self, sequences: list[list[int]]) -> Tensor:
        lengths = torch.tensor([len(s) for s in sequences], device=DEVICE)
        states, starts = self.encoder(sequences), lengths.cumsum(0) - lengths
        logits: Tensor = self.out(self.dense(states[starts]).tanh())
        return logits


def fit(name: str, header: Example, examples: list[Example], settings: Settings) -> Judge:
    judge = Judge(header["checkpoint"], settings).to(DEVICE)
    sources = by_source([e | {"source": e["source"] + "!" * (e["allowed"] == "C")} for e in examples], lambda e: e)

    def losses() -> dict[str, Tensor]:
        batch = draw(sources, MIXES[name])
        allowed = torch.tensor([[c in e["allowed"] for c in CLASSES] for e in batch], device=DEVICE)
        logits = judge([e["ids"] for e in batch])
        # A little smoothing keeps the probabilities apart near 0 and 1, where the tail is ranked.
        return {"nli": allowed_loss(logits, allowed).mean(), "smoothing": -0.02 * logits.log_softmax(-1).mean()}

    descend(judge, settings.steps, settings.rate, losses)
    return judge
