"""Fit how the tagger's and the wording's opinions of one message are pooled."""

from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import log_softmax, softmax

from .linear import Linear, descend, fit_linear
from .stack import Stack
from .table import Array, Table

LABEL, REAL = 0, 1
LEVELS = 6
# How many times worse it is to miss a flag than to raise it falsely. A false risk tops the report, so it costs as much.
COST_OF_A_MISS = {"threat": 2.0, "handoff": 2.0}


def fit_messages(folder: Path) -> dict[str, Any]:
    stored: dict[str, Any] = {"models": {}, "reference": []}
    for name in sorted(path.stem for path in folder.glob("*.json")):
        table = Table.read(folder, name)
        linear = fit_levels(table) if name == "level" else fit_flag(name, table)
        stored["models"][name] = linear.stored()
        stored["reference"] += Stack(linear).references(name, table, np.zeros(len(table), int))
    return stored


def fit_flag(name: str, table: Table) -> Linear:
    labels, real = table.keys[:, LABEL] == 1, table.keys[:, REAL] == 1
    linear = fit_linear(table, table.names, labels, np.where(labels, COST_OF_A_MISS.get(name, 1), 1), rising=True)
    flagged = linear(table) >= 0
    print(f"{name:12} recall {flagged[labels].mean():.3f}  precision {labels[flagged].mean():.3f}", end="")
    print(f"  {flagged[real].sum()} of {real.sum()} calm messages" if real.any() else "")
    return linear


def fit_levels(table: Table) -> Linear:
    """A message has a row for each level, and their log-odds compete."""
    x = table.features.astype(float).reshape(-1, LEVELS, len(table.names))
    labels = table.keys[:, LABEL].reshape(-1, LEVELS)

    def loss(w: Array) -> tuple[float, Array]:
        slopes = softmax(x @ w, 1) - labels
        return w @ w / 2 - (labels * log_softmax(x @ w, 1)).sum(), np.einsum("ml,mlf->f", slopes, x) + w

    return Linear(table.names, descend(loss, len(table.names), 500))
