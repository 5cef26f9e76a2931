"""Fit one fault's model. Each stage learns from what the one before made of domains that it had not seen."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import expit

from .linear import ENCODERS, Head, Linear, fit_head, fit_linear
from .replies import FOLDS, Replies
from .table import Array, Table
from .trees import Size, Trees, fit_trees

# The keys of a candidate.
REPLY, START, END, SENTENCE, EVIDENCE, PAIR = 0, 1, 2, 3, slice(4, 7), 7
REACTION, SEEN = "next_", "next_seen"
# Trees hedge even on these, so the last layer weighs them too.
PLAIN_CASES = ("code_was_given",)
# A dialog that is stuck already has more faults. Planted ones hide that from the trees, so the last layer weighs it.
STUCK = ("earlier_stalls", "user_insisted")
ROUGH = Size(trees=40, leaves=12)


@dataclass
class Stack:
    linear: Linear
    trees: Trees | None = None
    head: Head | None = None

    def stored(self, table: Table) -> dict[str, Any]:
        return (
            self.linear.stored()
            | (self.trees.stored() if self.trees else {})
            | (self.head.stored(table) if self.head else {})
        )

    def references(self, name: str, table: Table, encoder: Array) -> list[dict[str, Any]]:
        """A few inputs with their log-odds, which the Go code must match."""
        rows = np.linspace(0, len(table) - 1, 4).astype(int)
        staged = few = table.take(rows)
        if self.head:
            staged = staged.plus(head=self.head(few, encoder[rows]))
        if self.trees:
            staged = staged.plus(trees=self.trees(staged))
        logits = self.linear(staged).tolist()
        return [
            few.input(i, ENCODERS[encoder[row]]) | {"model": name, "logit": logits[i]} for i, row in enumerate(rows)
        ]


def best_of_each(reply: Array, scores: Array) -> Array:
    """The row of each reply's highest score."""
    order = np.lexsort((-scores, reply))
    return order[np.r_[True, np.diff(reply[order]) != 0]]


def examples(table: Table, replies: Replies, faults: tuple[str, ...]) -> tuple[Array, Array]:
    """Label and weigh the candidates. Those of a faulty reply that touch its faulty words share the blame."""
    reply = table.keys[:, REPLY]
    has, known = replies.labels(*faults)
    weights = (replies.learning * known)[reply]
    # A reply with another fault may arguably have this one too.
    weights *= np.where(replies.faulty & ~has, 0.3, 1)[reply]
    weights *= np.where(has & np.isin(replies.kind, ("real", "ranked")), 1.5, 1)[
        reply
    ]  # these are few, and what counts
    touches = (table.keys[:, START] < replies.end[reply]) & (table.keys[:, END] > replies.start[reply])
    untouched = np.bincount(reply, touches, len(replies)) == 0
    return has[reply], np.where(has[reply], weights * (touches | untouched[reply]), weights)


def share_blame(table: Table, labels: Array, weights: Array, odds: Array) -> Array:
    reply, blamed = table.keys[:, REPLY], odds * labels * (weights > 0)
    return np.where(labels, weights * blamed / np.maximum(np.bincount(reply, blamed)[reply], 1e-12), weights)


def calibrate(table: Table, names: list[str], labels: Array, weights: Array) -> Linear:
    """A planted fault has no reaction, so what a reaction tells is learnt from the replies that have one."""
    cues, seen = [name for name in table.names if name.startswith(REACTION) and name != SEEN], table.column(SEEN)
    names = names + [name for name in PLAIN_CASES + STUCK if name in table.names]
    alone = fit_linear(table, names, labels, weights)
    slopes = fit_linear(table, cues, labels, weights * seen, rising=True, base=alone(table)).weights.clip(0)
    # The end of a log is no cue: no reaction counts as the average one.
    average = np.average(np.exp(Linear(cues, slopes)(table)), weights=weights * seen * ~labels)
    reaction = Linear([*cues, SEEN], np.r_[slopes, -np.log(average).round(4)])
    rest = fit_linear(table, names, labels, weights, base=reaction(table))
    return Linear(names + reaction.names, np.r_[rest.weights, reaction.weights], rest.bias)


def fit_stack(table: Table, replies: Replies, faults: tuple[str, ...], size: Size) -> tuple[Stack, Array]:
    """Give the model, and each candidate's log-odds from a model that did not see its domain."""
    reply = table.keys[:, REPLY]
    encoder, fold, domain = replies.encoder[reply], replies.fold[reply], replies.domain[reply]
    names = [name for name in table.names if not name.startswith(REACTION)]
    labels, weights = examples(table, replies, faults)

    # A rough model says which candidate of a faulty reply is the culprit, and which faultless ones teach little.
    even = share_blame(table, labels, weights, np.ones(len(table)))
    rough = fit_trees(table.take(even > 0), names, labels[even > 0], even[even > 0], ROUGH)(table)
    weights = share_blame(table, labels, weights, np.exp(rough))
    chance = np.where(labels, 1, np.clip(expit(rough) / 0.02, 0.15, 1))
    taught = (weights > 0.01) & (np.random.default_rng(1).random(len(table)) < chance)
    weights = weights / chance

    held_out = np.zeros(len(table))
    for k in range(FOLDS + 1):  # the last fit leaves nothing out
        rows = taught & (fold != k)
        head = fit_head(table.take(rows), encoder[rows], domain[rows], labels[rows], weights[rows], rough[rows])
        held_out[fold == k] = head(table.take(fold == k), encoder[fold == k])
    table, names = table.plus(head=held_out), [*names, "head"]

    held_out = np.zeros(len(table))
    for k in range(FOLDS + 1):
        rows = taught & (fold != k)
        trees = fit_trees(table.take(rows), names, labels[rows], weights[rows], size)
        if k < FOLDS:
            held_out[fold == k] = trees(table.take(fold == k))
    table = table.plus(trees=held_out)

    has, known = replies.labels(*faults)
    best = best_of_each(reply, held_out)
    linear = calibrate(
        table.take(best),
        ["trees", "has_calls", "multilingual"],
        has[reply[best]],
        (replies.real_mix * known)[reply[best]],
    )
    return Stack(linear, trees, head), linear(table)


def fit_social(table: Table, replies: Replies, fault: str) -> tuple[Stack, Array]:
    """These faults are too rare in the real logs for trees, and each has one candidate with few features."""
    reply = table.keys[:, REPLY]
    has, known = replies.labels(fault)
    weights = (social_mix(replies) * known)[reply]
    held_out = np.zeros(len(table))
    for k in range(FOLDS + 1):
        unseen = replies.fold[reply] == k
        linear = fit_linear(table, table.names, has[reply], weights * ~unseen, rising=True)
        held_out[unseen] = linear(table.take(unseen))
    return Stack(linear), held_out


def social_mix(replies: Replies) -> Array:
    """Only the tagged dialogs have angry users, so they must count for much, though less than in a log."""
    return np.where(replies.kind == "tagged", 0.5, 2 * replies.real_mix)
