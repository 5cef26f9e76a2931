"""Fit the tagger: one pass over each message that serves every head."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from .dialogs import LEVELS, NONE, Dialog, collate, prepare
from .encoder import Encoder
from .heads import Heads, pool
from .loop import DEVICE, Example, Sequences, allowed_loss, by_source, descend, draw, sample
from .recipes import Recipe


class Tagger(nn.Module):
    def __init__(self, header: Example, style: int, recipe: Recipe, text: Sequences) -> None:
        super().__init__()
        self.encoder = Encoder(header, recipe, text)
        self.heads = Heads(self.encoder.hidden, style, header)
        self.adapted = False

    def forward(self, sequences: Sequences, batch: dict[str, Tensor]) -> dict[str, Tensor]:
        encoder = self.encoder
        states = encoder(sequences) if self.adapted else encoder.published(sequences, encoder.tuned.stop)
        outputs: dict[str, Tensor] = self.heads(states, batch)
        return outputs


def known_loss(logits: Tensor, labels: Tensor) -> Tensor:
    """Binary cross-entropy over the labels that are not NaN: each column's mean, summed."""
    known = ~labels.isnan()
    losses = F.binary_cross_entropy_with_logits(logits, labels.nan_to_num() * 0.98 + 0.002, reduction="none")
    return ((losses * known).sum(0) / known.sum(0).clamp_min(1)).sum()


def losses(tagger: Tagger, header: Example, dialogs: list[Dialog], anchor: float) -> dict[str, Tensor]:
    sequences, batch = collate(dialogs)
    m = tagger(sequences, batch)
    kinds = [len(header[kind]) for kind in ("tags", "risks", "judgements", "ties")]
    tags, risks, judgements, ties = batch["labels"].split(kinds, -1)
    is_reply = batch["is_reply"]
    judgements, ties = (labels.masked_fill(~is_reply[:, None], torch.nan) for labels in (judgements, ties))

    # The published vector keeps what the encoder knows of the world from being trained away.
    published = tagger.encoder.published(sequences, tagger.encoder.all_layers)
    published = pool(published, batch["token_message"], len(tags), "mean")

    levels = batch["levels"]
    exact = levels.sum(-1) == 1
    scale = torch.arange(LEVELS, device=DEVICE).float()
    distance = (m["anger"].softmax(-1) * (scale - levels.float().argmax(-1, keepdim=True)).abs()).sum(-1)

    at_evidence = (batch["window"][..., None] == batch["evidence"][:, None]) & (batch["evidence"][:, None] != NONE)
    elsewhere = m["ties"].log_softmax(1) * at_evidence

    # A reply that fits its own history is told from the others in the batch, and one that states
    # something is off topic in another dialog. Apologies and questions fit nearly anywhere.
    off_topic, relevance = judgements[:, 0], judgements[:, -1]
    fitting = (is_reply & (judgements[:, :-1].nansum(-1) + ties.nansum(-1) == 0) & ~(relevance < 0.6)).nonzero()[:, 0]
    dialog_of = torch.repeat_interleave(torch.tensor([len(d.arrays["labels"]) for d in dialogs])).to(DEVICE)
    parents = batch["window"][:, 0]
    rivals = (is_reply[None] & (parents[fitting, None] != parents)) | (off_topic == 1)[None]
    rivals[torch.arange(len(fitting)), fitting] = True
    matches = (m["expected"][fitting] @ m["answer"].T * 12).masked_fill(~rivals, -1e4)
    statements = (is_reply & (tags[:, header["tags"].index("sorry") :].sum(-1) == 0)).nonzero()[:, 0]
    said = statements[torch.randint(len(statements), (len(tags),), device=DEVICE)]
    swapped = tagger.heads.replies(m, batch, said)["judgements"]
    foreign = is_reply & (dialog_of[said] != dialog_of)
    swapped_labels = torch.tensor([1.0, 0.15], device=DEVICE).where(foreign[:, None], torch.nan)

    return {
        "tags": 0.6 * known_loss(m["tags"], tags),
        "risk": 2 * known_loss(m["risk"], risks),
        "anger": 1.5 * (allowed_loss(m["anger"], levels) + 0.5 * distance * exact).sum() / (~levels.all(-1)).sum(),
        "judgements": known_loss(m["judgements"], judgements) + known_loss(m["judgements"][:, 0], off_topic),
        "swapped": 0.15 * known_loss(swapped[:, [0, -1]], swapped_labels),
        "ties": known_loss(m["ties"].amax(1), ties) - 0.3 * elsewhere.sum() / at_evidence.sum().clamp_min(1),
        "matches": 0.25 * F.cross_entropy(matches, fitting),
        "solved": 0.2 * known_loss(m["solved"], batch["solved"]),
        "meaning": anchor * (1 - F.cosine_similarity(m["meaning"], published)).mean(),
    }


def fit(header: Example, examples: list[Example], recipe: Recipe) -> Tagger:
    readable = [e for e in examples if any("chunks" in m for m in e["messages"])]
    sources = by_source(readable)
    style = next(len(m["style"]) for m in readable[0]["messages"] if "style" in m)
    text = sample(sources, recipe, lambda e: [chunk["ids"] for m in e["messages"] for chunk in m.get("chunks", ())])
    tagger = Tagger(header, style, recipe, text).to(DEVICE)
    prepared: dict[int, Dialog] = {}

    def next_losses() -> dict[str, Tensor]:
        drawn = draw(sources, recipe)
        prepared.update({id(e): prepare(e, header) for e in drawn if id(e) not in prepared})
        return losses(tagger, header, [prepared[id(e)] for e in drawn], recipe.anchor)

    descend(tagger.heads, recipe.warm_up, 2 * recipe.rate, next_losses)
    tagger.adapted = True
    descend(tagger, recipe.steps, recipe.rate, next_losses)
    return tagger
