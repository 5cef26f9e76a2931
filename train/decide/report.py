"""Say how the checks do on the domains that each fold left out."""

import json
from pathlib import Path

import numpy as np
from scipy.stats import rankdata

from .replies import UNHEARD_FOLD, UNTRUE, Replies
from .table import Array


def auc(scores: Array, labels: Array) -> float:
    faulty, faultless = labels.sum(), (~labels).sum()
    return float((rankdata(scores)[labels].sum() - faulty * (faulty + 1) / 2) / max(1, faulty * faultless))


def ratio(part: Array, whole: Array) -> float:
    return float((part & whole).sum() / max(1, whole.sum()))


def report(
    replies: Replies, confidence: dict[tuple[str, ...], Array], thresholds: dict[str, float], work: Path
) -> None:
    """Print a table by fault, and write one by source to held-out.md."""
    found = {names: confident >= thresholds[names[0]] for names, confident in confidence.items()}
    clean = ~replies.faulty & ~replies.doubtful
    real, planted = replies.kind == "real", replies.kind == "planted"
    print(f"{'':18}{'from':>6}{'precision':>10}{'recall':>8}{'planted':>9}{'AUC':>7}{'tagged F1':>11}{'alarms':>8}")
    for names, confident in confidence.items():
        has, known = replies.labels(*names)
        tagged, edited = known & (replies.kind == "tagged"), has & planted | (replies.kind == "harmless")
        f1 = 2 * (found[names] & has & tagged).sum() / max(1, (found[names] & tagged).sum() + (has & tagged).sum())
        print(
            f"{names[0]:18}{thresholds[names[0]]:6.2f}{ratio(has, found[names] & real & known):10.3f}"
            f"{ratio(found[names], has & real):8.3f}{ratio(found[names], has & planted):9.3f}"
            f"{auc(confident[edited], has[edited]):7.3f}{f1:11.3f}{ratio(found[names], clean & real):8.4f}"
        )

    flagged, doubt = np.any(list(found.values()), 0), 1 - np.prod([1 - c for c in confidence.values()], 0)
    named = np.any([found[names] & replies.labels(*names)[0] for names in found], 0)
    faulty = replies.labels(*(name for names in found for name in names))[0]
    sets = replies.field("set")
    source = np.where(sets == "agents", np.char.add("agents: ", replies.domains[replies.domain]), sets)
    lines = [
        "| Left out | Replies | Faulty | Precision | Recall | False alarms | AUC | Planted found |",
        "| --- " * 8 + "|",
    ]
    whole = np.isin(replies.kind, ("real", "written"))
    groups = {name: source == name for name in sorted(set(source[whole]))}
    for name, own in (
        groups
        | {
            f"{title}, {language}": (sets != "written") & (replies.lang == lang) & own
            for title, own in {"all real": True, "first fold": replies.fold == UNHEARD_FOLD}.items()
            for lang, language in (("en", "English"), ("zh", "Chinese"))
        }
    ).items():
        judged = own & whole & (clean | faulty)
        figures = ratio(faulty, flagged & judged), ratio(flagged, faulty & judged), ratio(flagged, clean & judged)
        cells = [f"{x:.3f}" for x in (*figures, auc(doubt[judged], faulty[judged]), ratio(named, planted & own))]
        if not (faulty & judged).any():
            cells[0] = cells[1] = cells[3] = ""
        lines.append(f"| {name} | {judged.sum()} | {(faulty & judged).sum()} | {' | '.join(cells)} |")
    print(*lines, sep="\n")
    (work / "held-out.md").write_text("\n".join(lines) + "\n", encoding="utf-8")
    # For reading the errors.
    with (work / "held-out.jsonl").open("w", encoding="utf-8") as out:
        for i, r in enumerate(replies.all):
            doubts = {"untrue" if names == UNTRUE else names[0]: round(c[i], 4) for names, c in confidence.items()}
            print(json.dumps(r | doubts, ensure_ascii=False), file=out)
