"""The sizes of each network, and what goes into each of its batches."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    steps: int
    rate: float
    # Examples in a batch, by source and language. A judge's "source!" is that source's contradictions,
    # which are drawn apart from the rest so that their share is fixed.
    mix: dict[str, int]
    pool: int  # use only this many batches' worth of a source, since each new example must be encoded
    layers: int | None = None  # keep only this many of the encoder's layers
    frozen: int = 0  # leave this many of its lowest layers as published
    rank: int = 16  # of the change that training makes
    width: int = 0  # prune feed-forward blocks to this many neurons
    narrowed: int | None = None  # prune only this many of the lowest layers: a judge's last reads one token
    repair: int = 48  # the rank of the change that makes up for the pruning
    warm_up: int = 0  # steps that fit the heads alone, on the published states
    caution: float = 0  # log-odds taken from a judge's contradictions, which are commoner in a batch than in a log
    anchor: float = 20  # the weight of keeping the published sentence vector recoverable


RECIPES = {
    "english-reader": Recipe(steps=1250, warm_up=300, frozen=3, width=1024, repair=96, rate=2.5e-3, pool=400, mix={
        "dialogs/en": 8, "singles/en": 36, "rants/en": 8, "chat/en": 2, "star/en": 1, "dbdc3/en": 1,
        "citod/en": 2, "goemotions/en": 16, "convabuse/en": 1, "bitext/en": 1,
    }),
    "multilingual-reader": Recipe(steps=1150, warm_up=300, frozen=8, width=768, repair=64, rate=2.5e-3, pool=260, mix={
        "dialogs/zh": 9, "singles/zh": 36, "rants/zh": 8, "chat/zh": 2, "crosswoz/zh": 1, "cped/zh": 1,
        "psysuicide/zh": 5, "dbdc3/en": 1, "singles/en": 8, "dialogs/en": 1,
    }),
    "english-judge": Recipe(steps=650, frozen=4, width=2048, narrowed=5, rate=1.5e-3, pool=240, mix={
        "dialogs!/en": 9, "dialogs/en": 22, "chat!/en": 2, "chat/en": 6, "pairs!/en": 5, "pairs/en": 9,
        "citod!/en": 2, "citod/en": 4, "star/en": 5,
    }),
    "multilingual-judge": Recipe(steps=1200, frozen=4, layers=8, width=768, narrowed=7, rate=3e-3, pool=300,
                                 caution=0.5, mix={
        "dialogs!/zh": 10, "dialogs/zh": 26, "chat!/zh": 5, "chat/zh": 10, "pairs!/zh": 11, "pairs/zh": 19,
        "crosswoz/zh": 4, "dialogs!/en": 3, "dialogs/en": 4, "chat!/en": 1, "chat/en": 2, "pairs!/en": 3,
        "pairs/en": 5, "mnli!/en": 2, "mnli/en": 4, "snli-cad!/en": 2, "snli-cad/en": 4,
        "flips!/zh": 10, "flips/zh": 10,
    }),
}  # fmt: skip
