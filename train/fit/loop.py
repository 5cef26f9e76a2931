"""What the fitting of the reader and of the judge share."""

import gzip
import json
import random
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import torch
from torch import Tensor, nn

Example = dict[str, Any]
T = TypeVar("T")
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def read_examples(path: Path) -> tuple[Example, list[Example]]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        header, *examples = map(json.loads, lines)
    return header, examples


def by_source(examples: list[Example], prepare: Callable[[Example], T]) -> dict[str, list[T]]:
    sources = defaultdict(list)
    for example in examples:
        sources[f"{example['source']}/{example['lang']}"].append(prepare(example))
    return sources


def draw(sources: dict[str, list[T]], mix: dict[str, int]) -> list[T]:
    return [example for source, count in mix.items() for example in random.sample(sources[source], count)]


def descend(network: nn.Module, steps: int, rate: float, losses: Callable[[], dict[str, Tensor]]) -> None:
    optimizer = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.05, fused=True)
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
        if step % 50 == 0 or step == steps - 1:
            print(step, *(f"{name} {loss.item():.3f}" for name, loss in parts.items()), flush=True)
    network.eval()


def allowed_loss(logits: Tensor, allowed: Tensor) -> Tensor:
    """Cross-entropy for labels that allow several classes. A row that allows all costs nothing."""
    return -logits.log_softmax(-1).masked_fill(~allowed, -1e4).logsumexp(-1)
