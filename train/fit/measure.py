"""Report a fitted network on the held-out examples, for choosing settings and thresholds."""

import torch
from torch import Tensor

from .dialogs import LEVELS, collate, prepare
from .loop import Example, by_source
from .reranker import Reranker
from .tagger import Tagger
from .verifier import Verifier

BATCH = 128


def summary(scores: Tensor, labels: Tensor) -> str:
    known = ~labels.isnan()
    scores, truth = scores[known], labels[known] > 0.5
    if truth.all() or not truth.any():
        return ""
    area = (scores[truth, None] > scores[~truth]).float().mean()
    thresholds = torch.arange(1, 10, device=scores.device) / 10
    flagged = scores >= thresholds[:, None]
    f1 = 2 * (flagged & truth).sum(1) / (flagged.sum(1) + truth.sum())
    return f"n {int(truth.sum())} auc {area:.3f} f1 {f1[4]:.2f}, best {f1.max():.2f} at {thresholds[f1.argmax()]:.1f}"


@torch.no_grad()
def report(network: Tagger | Verifier | Reranker, header: Example, examples: list[Example]) -> None:
    for source, group in by_source(examples).items():
        batches = [group[i : i + BATCH] for i in range(0, len(group), BATCH)]
        if isinstance(network, Verifier):
            scores = torch.cat([network([e["ids"] for e in batch]).softmax(-1)[:, 0] for batch in batches])
            print(source, summary(scores, scores.new_tensor([e["allowed"].startswith("C") for e in group])))
        elif isinstance(network, Reranker):
            scores = torch.cat([network([e["ids"] for e in batch]).sigmoid() for batch in batches])
            print(source, summary(scores, scores.new_tensor([e["answered"] for e in group])))
        else:
            report_tagger(source, network, header, batches)


def report_tagger(source: str, tagger: Tagger, header: Example, batches: list[list[Example]]) -> None:
    parts = []
    for examples in batches:
        sequences, batch = collate([prepare(e, header) for e in examples])
        m = tagger(sequences, batch)
        logits = torch.cat([m["tags"], m["risk"], m["judgements"], m["ties"].amax(1)], -1)
        anger = m["anger"].softmax(-1) @ logits.new_tensor(range(LEVELS))
        exact = batch["levels"].sum(-1) == 1
        levels = torch.stack([anger[exact], batch["levels"][exact].float().argmax(-1)], -1)
        parts.append((logits.sigmoid(), batch["labels"], levels, m["solved"].sigmoid(), batch["solved"]))
    scores, labels, levels, solved, solved_labels = (torch.cat(column) for column in zip(*parts, strict=True))
    names = header["tags"] + header["risks"] + header["judgements"] + header["ties"]
    lines = {name: summary(scores[:, i], labels[:, i]) for i, name in enumerate(names)}
    lines["solved"] = summary(solved, solved_labels)
    if len(levels) > 1:
        lines["anger"] = f"pearson {levels.T.corrcoef()[0, 1]:.3f}"
    for name, line in lines.items():
        if line:
            print(source, name, line)
