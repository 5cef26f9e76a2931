"""python -m decide messages|screens|decisions WORK ROOT: fit from the exports in WORK, for the project at ROOT."""

import argparse
import gzip
import json
import pickle
from pathlib import Path
from typing import Any

from .checks import fit_decisions, fit_screens
from .messages import fit_messages


def write(path: Path, stored: dict[str, Any]) -> None:
    path.write_bytes(gzip.compress(json.dumps(stored, ensure_ascii=False, separators=(",", ":")).encode(), mtime=0))


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("step", choices=["messages", "screens", "decisions"])
parser.add_argument("work", type=Path)
parser.add_argument("root", type=Path)
args = parser.parse_args()

if args.step == "messages":
    write(args.work / "messages.json.gz", fit_messages(args.work / "opinions"))
elif args.step == "screens":
    (args.work / "screens.pickle").write_bytes(pickle.dumps(fit_screens(args.work)))
else:
    screens = pickle.loads((args.work / "screens.pickle").read_bytes())
    thresholds, checks = fit_decisions(screens, args.work.resolve()), screens.stored
    messages = json.loads(gzip.decompress((args.work / "messages.json.gz").read_bytes()))
    checks["models"] |= messages["models"]
    checks["reference"] += messages["reference"]
    write(args.root / "internal/model/weights/decisions.json.gz", checks)
    (args.root / "internal/fault/thresholds.json").write_text(json.dumps(thresholds, indent=2, sort_keys=True) + "\n")
