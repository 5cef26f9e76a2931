"""The sizes of each network, and what goes into each of its batches."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    steps: int
    rank: int
    rate: float
    # Examples in a batch, by source and language. A judge's "source!" is that source's contradictions,
    # which are drawn apart from the rest so that their share is fixed.
    mix: dict[str, int]
    layers: int | None = None  # keep only this many of the encoder's layers
    frozen: int = 0  # leave this many of its lowest layers as published
    warm_up: int = 0  # steps that fit the heads alone, on the published states
    anchor: float = 30  # the weight of keeping the published sentence vector recoverable


RECIPES = {
    "english-reader": Recipe(steps=900, rank=16, rate=2e-3, warm_up=100, mix={
        "dialogs/en": 14, "singles/en": 48, "rants/en": 16, "chat/en": 3, "star/en": 4, "dbdc3/en": 2,
        "citod/en": 6, "goemotions/en": 48, "convabuse/en": 2, "bitext/en": 2,
    }),
    "multilingual-reader": Recipe(steps=900, rank=16, rate=2e-3, warm_up=100, mix={
        "dialogs/zh": 13, "singles/zh": 44, "rants/zh": 16, "chat/zh": 4, "crosswoz/zh": 2, "cped/zh": 3,
        "psysuicide/zh": 8, "dialogs/en": 6, "singles/en": 20, "chat/en": 2, "star/en": 1, "dbdc3/en": 2,
        "goemotions/en": 24,
    }),
    "english-judge": Recipe(steps=800, rank=8, rate=1e-3, mix={
        "dialogs!/en": 20, "dialogs/en": 56, "chat!/en": 5, "chat/en": 10, "pairs!/en": 8, "pairs/en": 16,
        "citod!/en": 3, "citod/en": 5, "star/en": 12, "mnli!/en": 2, "mnli/en": 4,
    }),
    "multilingual-judge": Recipe(steps=1400, rank=16, rate=2e-3, mix={
        "dialogs!/zh": 16, "dialogs/zh": 44, "chat!/zh": 6, "chat/zh": 12, "pairs!/zh": 12, "pairs/zh": 24,
        "crosswoz/zh": 10, "dialogs!/en": 12, "dialogs/en": 24, "chat!/en": 3, "chat/en": 6,
        "pairs!/en": 5, "pairs/en": 10, "mnli!/en": 10, "mnli/en": 20, "snli-cad!/en": 6, "snli-cad/en": 12,
    }),
}  # fmt: skip
