"""Write the table of docs/accuracy.md: python bench/accuracy.py ./dialogeval FOLDER...

The folders hold the dev splits, as NAME.dev.jsonl.gz. Every figure is one that `dialogeval eval` gives.
"""

import argparse
import json
import re
import subprocess
import tempfile
from pathlib import Path

PAGE = Path(__file__).resolve().parent.parent / "docs" / "accuracy.md"
# The sets have no labels for these, so their findings could only count as false.
UNLABELLED = ("invented-argument", "malformed-reply", "no-reply", "tool-loop")
REAL = "agents bots agents-zh desk-zh"
SERVICE = "service-en service-zh"
# What is measured, on which sets, and the label and statistic by which `eval` names it.
ROWS = [
    ("Replies with a finding that are faulty", REAL, "any fault", "precision"),
    ("Faulty replies that have a finding", REAL, "any fault", "recall"),
    ("Faultless replies that have a finding", REAL, "any fault", "false-alarm rate"),
    ("The score finds faulty replies, AUC", "agents bots", "any fault", "AUC of score"),
    ("Planted faults that have a finding", "planted-en planted-zh", "any fault", "recall"),
    ("The score finds planted faults, AUC", "planted-en planted-zh", "any fault", "AUC of score"),
    ("Unfaithful answers, AUC", "faq ragtruth-qa ragtruth-data2txt clapnq-rated", "unsupported", "AUC of consistency"),
    ("`contradiction`, precision", "tau " + SERVICE, "contradiction", "precision"),
    ("`contradiction`, recall", "tau " + SERVICE, "contradiction", "recall"),
    ("Contradictions in small talk, AUC", "citod abceval cdconv", "contradiction", "AUC of consistency"),
    ("Coherence against ratings, Spearman", "dbdc3 usr-tc usr-pc", "relevance", "Spearman with coherence"),
    ("Replies with a finding that are faulty", SERVICE, "any fault", "precision"),
    ("Faulty replies that have a finding", SERVICE, "any fault", "recall"),
    ("Anger level, quadratic kappa", SERVICE, "level", "quadratic kappa"),
    ("Anger score, Spearman", "levels-en levels-zh", "level", "Spearman with anger_score"),
    ("`handoff`, F1", SERVICE, "handoff", "F1"),
    ("`threat`, F1", SERVICE, "threat", "F1"),
    ("`risk`, recall", SERVICE, "risk", "recall"),
    ("`risk`, F1", SERVICE + " psysuicide", "risk", "F1"),
    ("`solved`, F1", SERVICE, "solved", "F1"),
    ("`handed_off`, F1", SERVICE, "handed_off", "F1"),
]


def evaluate(binary: str, path: Path) -> dict[tuple[str, str], str]:
    with tempfile.NamedTemporaryFile("w", suffix=".yaml") as config:
        json.dump({"checks": {name: {"enabled": False} for name in UNLABELLED}}, config)
        config.flush()
        printed = subprocess.check_output([binary, "eval", "--json", "--config", config.name, path])
    figures = json.loads(printed)["sets"][0]["figures"]
    return {(f["label"], f["statistic"]): cell(f["value"], f["count"]) for f in figures}


def cell(value: float | None, count: int) -> str:
    return "no case" if value is None else f"{value:.3f} ({count:,})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("folders", type=Path, nargs="+")
    args = parser.parse_args()
    paths = {path.name.split(".")[0]: path for folder in args.folders for path in folder.glob("*.dev.jsonl.gz")}
    names = sorted({name for row in ROWS for name in row[1].split()})
    if missing := [name for name in names if name not in paths]:
        parser.error(f"no dev split of {', '.join(missing)}")
    figures = {name: evaluate(args.binary, paths[name]) for name in names}
    table = "| Measure | Set, figure, and the count behind it |\n| --- | --- |\n"
    for title, sets, label, statistic in ROWS:
        table += f"| {title} | {'; '.join(f'{name} {figures[name][label, statistic]}' for name in sets.split())} |\n"
    page = re.sub(r"^\| Measure \|.*?\n(?=\n)", table, PAGE.read_text(encoding="utf-8"), count=1, flags=re.M | re.S)
    PAGE.write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
