"""Fit every check, and the confidence from which it reports."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import expit

from . import suspects, untrue
from .relevance import fit_relevance, fit_small_talk
from .replies import UNHEARD_FOLD, UNTRUE, Replies
from .report import report
from .stack import REPLY, Stack, fit_social, fit_stack, social_mix
from .table import Array, Table
from .trees import Size

SIZES = {
    "untrue in talk": Size(250, 16),
    "untrue in passages": Size(250, 24),
    "untrue in records": Size(300, 48),
    "off-topic": Size(200, 16),
    "re-ask": Size(200, 16),
    "repeated-reply": Size(200, 12),
}
SOCIAL = ("apology-loop", "complaint-detour", "ignored-handoff", "missed-risk", "rude-reply", "tone-deaf")
LEAST_PRECISION = 0.7
# The share of faultless real replies on which a check may report, in domains that it has not seen.
ALARM_BUDGET = {"untrue": 0.005, "repeated-reply": 0.0025, "re-ask": 0.0012}
OTHER_BUDGET = 0.0015
# Relevance orders the replies that have no fault. It must not outweigh the doubt of one.
RELEVANCE_WEIGHT = 0.1


def faults_of(model: str) -> tuple[str, ...]:
    return UNTRUE if model.startswith("untrue") else (model,)


def lines(path: Path) -> list[bytes]:
    return path.read_bytes().splitlines()


@dataclass
class Screens:
    """What is fitted before the verifier is, with the suspects that each model found in unseen domains."""

    replies: Replies
    stored: dict[str, Any] = field(default_factory=lambda: {"models": {}, "reference": [], "worth_verifying": {}})
    suspects: dict[str, Table] = field(default_factory=dict)

    def keep(self, name: str, stack: Stack, table: Table) -> None:
        self.stored["models"][name] = stack.stored(table)
        self.stored["reference"] += stack.references(name, table, self.replies.encoder[table.keys[:, REPLY]])


def fit_screens(work: Path) -> Screens:
    """It also writes the lessons from which the verifiers are refined."""
    folder = work / "candidates"
    replies = Replies(folder / "replies.jsonl")
    screens = Screens(replies)
    claims = Table.read(folder, "untrue")
    for name in *SIZES, *SOCIAL:
        setting = name.partition(" in ")[2]
        table = claims.take(claims.column("in_" + setting) > 0) if setting else Table.read(folder, name)
        stack, logits = (
            fit_stack(table, replies, faults_of(name), SIZES[name])
            if name in SIZES
            else fit_social(table, replies, name)
        )
        screens.keep(name, stack, table)
        screens.suspects[name] = suspects.likeliest(table, logits)
    claims = Table.joined([table for name, table in screens.suspects.items() if faults_of(name) == UNTRUE])
    for name, stack in untrue.fit_names(claims, replies).items():
        screens.keep(name, stack, claims)
    screens.stored["rules"] = untrue.rule_precision([*map(json.loads, lines(folder / "rules.jsonl"))], replies)

    for name, fit in ("relevance", fit_relevance), ("small-talk", fit_small_talk):
        table = Table.read(folder, name)
        screens.keep(name, fit(table, replies), table)
    screens.stored["relevance_weight"] = RELEVANCE_WEIGHT

    pairs = lines(folder / "pairs.jsonl")
    with (work / "lessons.jsonl").open("w", encoding="utf-8") as out:
        for name in suspects.SHARE_VERIFIED:
            for lesson in suspects.lessons(name, faults_of(name), screens.suspects[name], replies, pairs):
                print(json.dumps(lesson, ensure_ascii=False), file=out)
    return screens


def threshold(confidence: Array, right: Array, weights: Array, faultless: Array, budget: float) -> float:
    """The lowest confidence, from a half up, at which enough findings are right, and few faultless replies have one."""
    for cut in np.arange(50, 96) / 100:
        found = confidence >= cut
        if weights @ (right & found) >= LEAST_PRECISION * weights @ found and found[faultless].mean() <= budget:
            break
    return float(cut)


def fit_decisions(screens: Screens, work: Path) -> dict[str, float]:
    """Add the verifier's part to the screens, and give the thresholds."""
    replies, pairs = screens.replies, lines(work / "candidates" / "pairs.jsonl")
    confidence: dict[tuple[str, ...], Array] = {}
    thresholds: dict[str, float] = {}
    for name, table in screens.suspects.items():
        faults, logits = faults_of(name), table.column("screen")
        weights = social_mix(replies) if name in SOCIAL else replies.real_mix
        if name in suspects.SHARE_VERIFIED:
            linear, heard, logits = suspects.fit_verified(name, faults, table, replies, pairs, work)
            screens.keep("verified " + name, Stack(linear), heard)
            screens.stored["worth_verifying"][name] = suspects.worth_verifying(name, table, replies)
        precisions = screens.stored["rules"] if faults == UNTRUE else {}
        proven = [max([0.0, *(precisions.get(rule, 0) for rule in r["rules"] or ())]) for r in replies.all]
        np.maximum.at(confidence.setdefault(faults, np.array(proven)), table.keys[:, REPLY], expit(logits))
        # The three kinds of untrue statement share a threshold, which the last of their settings leaves.
        known = replies.labels(*faults)[1]
        if name in suspects.RERANKED:  # much rests on the reranker, which has learnt from the other folds
            known &= replies.fold == UNHEARD_FOLD
        # A finding on a reply with another fault is no false alarm.
        faultless = known & ~replies.faulty & np.isin(replies.kind, ("real", "written", "assumed"))
        cut = threshold(
            confidence[faults],
            replies.faulty,
            weights * known,
            faultless,
            ALARM_BUDGET.get(name.split()[0], OTHER_BUDGET),
        )
        thresholds |= dict.fromkeys(faults, cut)
    report(replies, confidence, thresholds, work)
    return thresholds
