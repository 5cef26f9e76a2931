"""The candidates that go to a verifier or a reranker: what it learns from them, and how much its verdict counts."""

import json
import subprocess
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import logit

from .linear import ENCODERS, Linear, fit_linear
from .replies import UNHEARD_FOLD, UNTRUE, Replies
from .stack import EVIDENCE, PAIR, REPLY, SENTENCE, best_of_each, examples
from .table import Array, Table

SUSPECTS_PER_REPLY = 2
# A cross-encoder costs as much as reading several messages, so it hears only this share of real replies.
SHARE_VERIFIED = {
    "untrue in talk": 0.25,
    "untrue in passages": 0.7,
    "untrue in records": 0.15,
    "re-ask": 0.12,
    "off-topic": 0.2,
}
RERANKED = ("re-ask", "off-topic")
Pairs = list[bytes]


def likeliest(table: Table, screen: Array) -> Table:
    """The candidates of each reply that the screen ranks highest. internal/score/check/review.go chooses alike."""
    kept: dict[int, list[int]] = defaultdict(list)
    seen, keys = set(), table.keys.tolist()
    for row in np.argsort(-screen, kind="stable").tolist():
        sentence = keys[row][REPLY], keys[row][SENTENCE]
        if len(kept[sentence[0]]) < SUSPECTS_PER_REPLY and (pair := (*sentence, *keys[row][EVIDENCE])) not in seen:
            seen.add(pair)
            kept[sentence[0]].append(row)
    rows = np.array(sorted(row for of_reply in kept.values() for row in of_reply))
    return table.take(rows).plus(screen=screen[rows])


def worth_verifying(name: str, suspects: Table, replies: Replies) -> float:
    highest = np.full(len(replies), -99.0)
    np.maximum.at(highest, suspects.keys[:, REPLY], suspects.column("screen"))
    usual = np.isin(replies.kind, ("real", "assumed")) & ~replies.faulty
    if name.startswith("untrue"):  # the other replies are in another setting
        usual &= highest > -99
    return round(float(np.quantile(highest[usual], 1 - SHARE_VERIFIED[name])), 2)


def lessons(
    name: str, faults: tuple[str, ...], suspects: Table, replies: Replies, pairs: Pairs
) -> list[dict[str, Any]]:
    """Each fault, each harmless edit, and the faultless suspects that a run would have verified."""
    reply, screen = suspects.keys[:, REPLY], suspects.column("screen")
    labels, weights = examples(suspects, replies, faults)
    usable = (weights > 0) & (suspects.keys[:, PAIR] >= 0) & (replies.fold[reply] != UNHEARD_FOLD)
    usable &= ~replies.labels("phantom-action")[0][reply]
    culprits = np.flatnonzero(usable & labels)
    # Claims are plentiful. The other faults need some easier lessons too.
    margin = (replies.kind[reply] == "harmless") + 2 * (faults != UNTRUE)
    doubted = screen >= worth_verifying(name, suspects, replies) - margin
    rows = np.r_[
        culprits[best_of_each(reply[culprits], screen[culprits])],
        np.flatnonzero(usable & ~replies.faulty[reply] & doubted),
    ]
    # Where a log has sources, what they do not bear out is a fault too.
    sourced = (suspects.column("results") > 0) & (faults == UNTRUE)
    allowed = np.where(labels, np.where(sourced, "CN", "C"), np.where(sourced, "E", "EN"))
    distinct = {pairs[suspects.keys[row, PAIR]]: row for row in rows}
    return [
        json.loads(pair)
        | {
            "source": name.split()[0],
            "allowed": str(allowed[row]),
            "lang": "zh" if replies.encoder[reply[row]] else "en",
        }
        for pair, row in distinct.items()
    ]


def hear(network: str, pairs: Pairs, encoder: Array, work: Path) -> list[Any]:
    """Ask the verifiers or the rerankers that a run uses."""
    for i, name in enumerate(ENCODERS):
        own = (pair for pair, index in zip(pairs, encoder, strict=True) if index == i)
        (work / f"{name}-{network}.pairs").write_bytes(b"\n".join(own))
    subprocess.run([work / "export", network, work], check=True)
    verdicts = [iter((work / f"{name}-{network}.verdicts").read_bytes().splitlines()) for name in ENCODERS]
    return [json.loads(next(verdicts[index])) for index in encoder]


def views_of(name: str, pairs: Pairs, encoder: Array, work: Path) -> dict[str, Array]:
    """The networks' log-odds, under the names that internal/score/check/review.go gives them."""
    if name in RERANKED:
        return {"answered": np.array(hear("reranker", pairs, encoder, work))}
    verdicts = [(v["Contradiction"], v["Entailment"]) for v in hear("verifier", pairs, encoder, work)]
    contradicted, entailed = logit(np.clip(verdicts, 1e-6, 1 - 1e-6)).T
    # Only where a log has sources is it a fault that nothing entails a claim.
    return {"contradicted": contradicted} | ({} if name.endswith("talk") else {"not_entailed": -entailed})


def weigh_verdicts(heard: Table, views: list[str], labels: Array, weights: Array) -> Linear:
    """Add to the screen only what the verdicts add. It knows from all domains how common faults are.

    Weighing both anew on the one unheard fold finds more planted re-asks, but raises more false alarms on real logs.
    """
    names = ["screen", "multilingual"]
    without, pooled = (fit_linear(heard, used, labels, weights) for used in (names, names + views))
    added = pooled.weights - np.r_[without.weights, np.zeros(len(views))]
    added[0] += 1
    return Linear(pooled.names, added.round(4), round(pooled.bias - without.bias, 4))


def fit_verified(
    name: str, faults: tuple[str, ...], suspects: Table, replies: Replies, pairs: Pairs, work: Path
) -> tuple[Linear, Table, Array]:
    """Pool the screen and the verifier, on domains that neither learnt from. Give the heard rows, and all log-odds."""
    reply, logits = suspects.keys[:, REPLY], suspects.column("screen").astype(float)
    has, known = replies.labels(*faults)
    chosen = (logits >= worth_verifying(name, suspects, replies)) & (suspects.keys[:, PAIR] >= 0)
    chosen &= (replies.fold[reply] == UNHEARD_FOLD) & (replies.real_mix[reply] > 0)
    heard, reply = suspects.take(chosen), reply[chosen]
    views = views_of(name, [pairs[i] for i in heard.keys[:, PAIR]], replies.encoder[reply], work)
    views |= {f"{view}_in_english": verdict * (1 - heard.column("multilingual")) for view, verdict in views.items()}
    heard = heard.plus(**views)
    for _ in range(4):  # a reply is judged by its likeliest suspect, which each fit may change
        best = best_of_each(reply, logits[chosen])
        labels, weights = has[reply[best]], (replies.real_mix * known)[reply[best]]
        linear = weigh_verdicts(heard.take(best), list(views), labels, weights)
        logits[chosen] = linear(heard)
    return linear, heard, logits
