"""The sizes of each network, and what goes into each of its batches."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    steps: int
    rate: float
    # Examples in a batch, by source and language. A verifier's "source!" is that source's contradictions,
    # which are drawn apart from the rest so that their share is fixed.
    mix: dict[str, int]
    pool: int  # use only this many batches' worth of a source, since each new example must be encoded
    layers: int | None = None  # keep only this many of the encoder's layers
    frozen: int = 0  # leave this many of its lowest layers as published
    rank: int = 16  # of the change that training makes
    width: int = 0  # prune feed-forward blocks to this many neurons
    narrowed: int | None = None  # prune only this many of the lowest layers: a verifier's last reads one token
    repair: int = 48  # the rank of the change that makes up for the pruning
    warm_up: int = 0  # steps that fit the heads alone, on the published states
    caution: float = 0  # log-odds taken from a verifier's contradictions, which are commoner in a batch than in a log
    dropout: float = 0.1
    anchor: float = 20  # the weight of keeping the published sentence vector recoverable


RECIPES = {
    "english-tagger": Recipe(steps=1250, warm_up=300, frozen=3, width=1024, repair=96, rate=2.5e-3, pool=400, mix={
        "dialogs/en": 8, "singles/en": 36, "rants/en": 8, "chat/en": 2, "star/en": 1, "dbdc3/en": 1,
        "citod/en": 2, "goemotions/en": 16, "convabuse/en": 1, "bitext/en": 1,
    }),
    "multilingual-tagger": Recipe(steps=1150, warm_up=300, frozen=8, width=768, repair=64, rate=2.5e-3, pool=260, mix={
        "dialogs/zh": 9, "singles/zh": 36, "rants/zh": 8, "chat/zh": 2, "crosswoz/zh": 1, "cped/zh": 1,
        "psysuicide/zh": 5, "dbdc3/en": 1, "singles/en": 8, "dialogs/en": 1,
    }),
    "english-verifier": Recipe(steps=650, frozen=4, width=2048, narrowed=5, rate=1.5e-3, pool=240, mix={
        "dialogs!/en": 9, "dialogs/en": 22, "chat!/en": 2, "chat/en": 6, "pairs!/en": 5, "pairs/en": 9,
        "citod!/en": 2, "citod/en": 4, "star/en": 5,
    }),
    "multilingual-verifier": Recipe(steps=1200, frozen=4, layers=8, width=768, narrowed=7, rate=3e-3, pool=300,
                                 caution=0.5, mix={
        "dialogs!/zh": 10, "dialogs/zh": 26, "chat!/zh": 5, "chat/zh": 10, "pairs!/zh": 11, "pairs/zh": 19,
        "crosswoz/zh": 4, "dialogs!/en": 3, "dialogs/en": 4, "chat!/en": 1, "chat/en": 2, "pairs!/en": 3,
        "pairs/en": 5, "mnli!/en": 2, "mnli/en": 4, "snli-cad!/en": 2, "snli-cad/en": 4,
        "flips!/zh": 10, "flips/zh": 10,
    }),
    # These go on from the verifiers above, with the lessons that train/decide chose from real logs.
    "english-refined": Recipe(steps=650, frozen=3, rank=32, rate=1e-3, dropout=0, pool=650, mix={
        "untrue!/en": 10, "untrue/en": 15, "dialogs!/en": 1, "dialogs/en": 2, "pairs!/en": 1,
    }),
    "multilingual-refined": Recipe(steps=850, frozen=3, layers=8, rank=32, rate=1.5e-3, dropout=0, pool=850, mix={
        "untrue!/zh": 5, "untrue/zh": 9, "untrue!/en": 4, "untrue/en": 5,
        "dialogs!/zh": 2, "dialogs/zh": 3, "pairs!/zh": 2, "pairs/zh": 3, "chat!/zh": 1, "chat/zh": 1,
    }),
    "english-reranker": Recipe(steps=1900, frozen=2, rank=32, rate=1.2e-3, dropout=0.05, pool=1900, mix={
        "questions!/en": 4, "questions/en": 4, "re-ask!/en": 2, "re-ask/en": 4, "answers!/en": 3, "answers/en": 3,
        "off-topic!/en": 3, "off-topic/en": 5, "turns!/en": 2, "turns/en": 2,
    }),
    "multilingual-reranker": Recipe(steps=1700, frozen=4, layers=11, width=768, narrowed=10, repair=64, rank=32,
                                    rate=1e-3, dropout=0.05, pool=1700, mix={
        "questions!/zh": 3, "questions/zh": 4, "re-ask!/zh": 2, "re-ask/zh": 3, "answers!/zh": 3, "answers/zh": 3,
        "off-topic!/zh": 3, "off-topic/zh": 4, "turns!/zh": 1, "turns/zh": 2, "questions!/en": 1, "questions/en": 1,
        "answers!/en": 1, "answers/en": 1,
    }),
}  # fmt: skip
