"""The labelled replies: how much each counts, and which fold holds it out."""

import json
from collections import Counter
from pathlib import Path
from zlib import crc32

import numpy as np

from .table import Array

FOLDS = 4
# The verifiers never learn from this fold, so that their weight can be fitted on it. It has real logs of each sort.
UNHEARD_FOLD, UNHEARD_DOMAINS = 0, ("airline", "rag-talk", "star", "crosswoz", "faithdial-audit")
LARGE_DOMAIN = 1000
UNTRUE = ("contradiction", "unsupported", "phantom-action")

# What a reply counts for, by its kind: in learning, and in the mix that stands for a real log. That mix sets the
# probabilities and thresholds. A planted fault counts little there, so that faults are as rare as in real logs.
WEIGHTS = {
    "real": (1, 1),
    "ranked": (1, 0.5),
    "assumed": (0.5, 0.5),
    "written": (1, 0.5),
    "planted": (1, 0.15),
    "harmless": (1, 0.15),
    "swapped": (0.35, 0),
    "tagged": (1.5, 0.25),
    "rated": (0.4, 0.1),
    "chat": (0, 0),
}


class Replies:
    def __init__(self, path: Path) -> None:
        with path.open(encoding="utf-8") as lines:
            self.all = [json.loads(line) for line in lines]
        self.kind, self.lang, self.start, self.end = map(self.field, ("kind", "lang", "start", "end"))
        self.encoder = (self.lang != "en").astype(int)
        self.learning, self.real_mix = np.array([WEIGHTS[kind] for kind in self.kind], float).T
        # The cinema bot is faulty in one reply of four, which would make every other log seem worse than it is.
        self.real_mix[self.field("set") == "bots"] *= 0.3
        self.domains, self.domain = np.unique(self.field("domain"), return_inverse=True)
        self.faulty = np.array([bool(r["faults"]) for r in self.all])
        self.doubtful = np.array([bool(r["unsure"]) for r in self.all])
        # The real domains even out the folds, and the many small written ones are dealt round.
        sizes, fold_of = np.zeros(FOLDS), {}
        sizes[UNHEARD_FOLD] = np.inf
        for domain, size in Counter(self.domain.tolist()).most_common():
            if self.domains[domain] in UNHEARD_DOMAINS:
                fold_of[domain] = UNHEARD_FOLD
            elif size < LARGE_DOMAIN:
                fold_of[domain] = crc32(self.domains[domain].encode()) % FOLDS
            else:
                fold_of[domain] = int(sizes.argmin())
                sizes[fold_of[domain]] += size
        self.fold = np.array([fold_of[domain] for domain in self.domain])

    def __len__(self) -> int:
        return len(self.all)

    def field(self, name: str) -> Array:
        return np.array([r.get(name) for r in self.all])

    def labels(self, *names: str) -> tuple[Array, Array]:
        """Which replies have one of the faults, and which are known either way."""
        has, unsure = (
            np.array([any(n in (r[key] or ()) for n in names) for r in self.all]) for key in ("faults", "unsure")
        )
        return has, (has | ~unsure) & (self.learning > 0)
