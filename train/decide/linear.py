"""Weighted logistic models: one over named features, and a head over words and vectors."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from .table import Array, Table

ENCODERS = ("english", "multilingual")
Loss = Callable[[Array], tuple[float, Array]]


def descend(loss: Loss, size: int, steps: int, lowest: list[float] | None = None) -> Array:
    bounds = [(low, np.inf) for low in lowest] if lowest else None
    found = minimize(loss, np.zeros(size), jac=True, method="L-BFGS-B", bounds=bounds, options={"maxiter": steps})
    return np.round(np.asarray(found.x), 4)


def log_loss(logits: Array, labels: Array, weights: Array) -> tuple[float, Array]:
    """The loss, and its slope in each logit."""
    return float(weights @ (np.logaddexp(0, logits) - labels * logits)), weights * (expit(logits) - labels)


@dataclass
class Linear:
    names: list[str]
    weights: Array
    bias: float = 0

    def __call__(self, table: Table) -> Array:
        logits: Array = table.columns(self.names).astype(float) @ self.weights + self.bias
        return logits

    def stored(self) -> dict[str, Any]:
        terms = [{"feature": n, "weight": w} for n, w in zip(self.names, self.weights.tolist(), strict=True)]
        return {"linear": terms, "bias": self.bias}


def fit_linear(
    table: Table, names: list[str], labels: Array, weights: Array, rising: bool = False, base: Array | float = 0
) -> Linear:
    """With `rising`, no measurement counts against the label. A flag still may. `base` is added to the log-odds."""
    x, shrinkage = table.columns(names).astype(float), 0.5
    lowest = [0 if rising and not np.isin(column, (0, 1)).all() else -np.inf for column in x.T]

    def loss(w: Array) -> tuple[float, Array]:
        value, slopes = log_loss(base + x @ w[:-1] + w[-1], labels, weights)
        return value + shrinkage * w[:-1] @ w[:-1] / 2, np.r_[slopes @ x + shrinkage * w[:-1], slopes.sum()]

    w = descend(loss, len(names) + 1, 500, [*lowest, -np.inf])
    return Linear(names, w[:-1], float(w[-1]))


@dataclass
class Head:
    words: Array
    vectors: Array  # a column for each encoder

    def __call__(self, table: Table, encoder: Array) -> Array:
        by_vector = (table.vectors @ self.vectors.astype("f4"))[table.vector_index, encoder]
        logits: Array = table.words @ self.words + by_vector
        return logits

    def stored(self, table: Table) -> dict[str, Any]:
        words = {word: w for word, w in zip(table.vocabulary, self.words.tolist(), strict=True) if w}
        return {"words": words, "vectors": dict(zip(ENCODERS, self.vectors.T.tolist(), strict=True))}


def fit_head(table: Table, encoder: Array, domains: Array, labels: Array, weights: Array, base: Array) -> Head:
    """Learn what words and vectors add to the `base` log-odds. A word counts only if several domains have it."""
    word_shrinkage, vector_shrinkage, fewest_domains, faintest = 6.0, 0.5, 3, 0.02
    rows, columns = table.words.nonzero()
    spread = np.bincount(np.unique(columns * (domains.max() + 1) + domains[rows]) // (domains.max() + 1))
    kept = np.flatnonzero(spread >= fewest_domains)
    used, index = np.unique(table.vector_index, return_inverse=True)
    words, vectors, cells = table.words[:, kept].astype(float), table.vectors[used], index * len(ENCODERS) + encoder
    shrinkage = np.r_[
        np.full(len(kept), word_shrinkage), np.full(vectors.shape[1] * len(ENCODERS), vector_shrinkage), 0
    ]

    def loss(w: Array) -> tuple[float, Array]:
        by_vector = vectors @ w[len(kept) : -1].reshape(-1, len(ENCODERS)).astype("f4")
        value, slopes = log_loss(base + words @ w[: len(kept)] + by_vector.ravel()[cells] + w[-1], labels, weights)
        by_cell = np.bincount(cells, slopes, by_vector.size).reshape(by_vector.shape).astype("f4")
        gradient = np.r_[slopes @ words, (vectors.T @ by_cell).ravel(), slopes.sum()]
        return value + (shrinkage * w) @ w / 2, gradient + shrinkage * w

    w = descend(loss, len(shrinkage), 40)
    by_word = np.zeros(len(table.vocabulary))
    by_word[kept] = np.where(abs(w[: len(kept)]) >= faintest, w[: len(kept)], 0)
    return Head(by_word, w[len(kept) : -1].reshape(-1, len(ENCODERS)))
