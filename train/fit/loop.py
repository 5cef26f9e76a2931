"""What the fitting of the tagger and of the verifier share."""

import gzip
import json
import random
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from .recipes import Recipe

Example = dict[str, Any]
Sequences = list[list[int]]
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
FAST_BFLOAT = DEVICE == "cuda" or torch.cpu._is_avx512_bf16_supported()
SAMPLE_TOKENS = 40_000


def read_examples(path: Path) -> tuple[Example, list[Example]]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        header, *examples = map(json.loads, lines)
    return header, examples


def by_source(examples: list[Example]) -> dict[str, list[Example]]:
    """Group the examples, each source's in a random order."""
    sources = defaultdict(list)
    for example in random.sample(examples, len(examples)):
        sources[f"{example['source']}/{example['lang']}"].append(example)
    return sources


def faults_apart(pairs: list[Example]) -> list[Example]:
    """Make the faulty pairs of each source a source of their own, with a "!" after its name."""
    return [e | {"source": e["source"] + "!" * e["allowed"].startswith("C")} for e in pairs]


def draw(sources: dict[str, list[Example]], recipe: Recipe) -> list[Example]:
    return [
        e for source, count in recipe.mix.items() for e in random.sample(sources[source][: count * recipe.pool], count)
    ]


def sample(sources: dict[str, list[Example]], recipe: Recipe, encode: Callable[[Example], Sequences]) -> Sequences:
    """Text like that of the batches, enough to tell which neurons it uses."""
    sequences: Sequences = []
    while sum(map(len, sequences)) < SAMPLE_TOKENS:
        sequences += [sequence for example in draw(sources, recipe) for sequence in encode(example)]
    return sequences


def descend(network: nn.Module, steps: int, rate: float, losses: Callable[[], dict[str, Tensor]]) -> None:
    # The meaning head starts as the identity, which decay and full steps would only blur.
    gentle = [p for name, p in network.named_parameters() if "meaning" in name]
    others = [p for name, p in network.named_parameters() if "meaning" not in name]
    groups: list[dict[str, Any]] = [{"params": others}, {"params": gentle, "lr": rate / 10, "weight_decay": 0}]
    optimizer = torch.optim.AdamW(groups, rate, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (steps / 15), 1 - step / steps)
    )
    network.train()
    for step in range(steps):
        parts = losses()
        optimizer.zero_grad()
        torch.autograd.backward(torch.stack(list(parts.values())).sum())
        nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimizer.step()
        schedule.step()
        if step % 25 == 0 or step == steps - 1:
            print(step, *(f"{name} {loss.item():.3f}" for name, loss in parts.items()), flush=True)
    network.eval()


def allowed_loss(logits: Tensor, allowed: Tensor) -> Tensor:
    """Cross-entropy for labels that allow several classes. A row that allows all costs nothing."""
    return -logits.log_softmax(-1).masked_fill(~allowed, -1e4).logsumexp(-1)
