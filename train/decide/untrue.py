"""Name the kind of an untrue statement, and measure the rules that prove one."""

import numpy as np

from .linear import Linear
from .replies import UNTRUE, Replies
from .stack import REACTION, REPLY, Stack, best_of_each, examples
from .table import Table
from .trees import Size, fit_trees


def fit_names(table: Table, replies: Replies) -> dict[str, Stack]:
    """One model for each kind, over the untrue claims. The rated sets do not tell the kinds apart."""
    labels, weights = examples(table, replies, UNTRUE)
    blamed = np.flatnonzero(labels & (weights > 0) & (replies.kind[table.keys[:, REPLY]] != "rated"))
    rows = blamed[best_of_each(table.keys[blamed, REPLY], table.column("screen")[blamed])]
    untrue, names = table.take(rows), [name for name in table.names if not name.startswith(REACTION)]
    fitted = {}
    for kind in UNTRUE:
        has = replies.labels(kind)[0][untrue.keys[:, REPLY]]
        fitted[kind] = Stack(Linear(["trees"], np.ones(1)), fit_trees(untrue, names, has, weights[rows], Size(80, 8)))
    return fitted


def rule_precision(rules: list[str], replies: Replies) -> dict[str, float]:
    """The share of each rule's proofs that are right. A rule is meant to be certain, so it starts at four in five."""
    has, known = replies.labels(*UNTRUE)
    weights = known * np.where(
        np.isin(replies.kind, ("real", "ranked", "assumed")), 1, 0.25 * (replies.kind != "swapped")
    )
    hits, proofs = dict.fromkeys(rules, 4.0), dict.fromkeys(rules, 5.0)
    for r, right, weight in zip(replies.all, has, weights, strict=True):
        for rule in set(r["rules"] or ()):
            hits[rule] += weight * right
            proofs[rule] += weight
    return {rule: round(hits[rule] / proofs[rule], 3) for rule in sorted(proofs)}
