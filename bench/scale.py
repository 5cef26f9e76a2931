"""Show how the time and memory of `score` grow: with the log, and within one dialog.

    python3 bench/scale.py BINARY LOG...

Each LOG is JSONL, plain or gzipped, with a `messages` list. Their dialogs are dealt in turn, and again
if there are too few; a repeat gets a new id and a new word in each message, so no cache can serve it.
Exits 1 if ten times the input takes over 1.2 times the memory.
"""

from __future__ import annotations

import argparse
import gzip
import itertools
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

Messages = list[dict[str, Any]]
MEMORY_LIMIT = 1.2


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


def read(path: Path) -> Iterator[Messages]:
    for copy in itertools.count():
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as lines:
            for line in lines:
                messages = [
                    {key: value for key, value in m.items() if key != "labels"} for m in json.loads(line)["messages"]
                ]
                yield [m | {"content": f"{m['content']} {copy}"} if copy and m.get("content") else m for m in messages]


def deal(logs: list[Path], size: int, pool: int | None = None) -> Iterator[Messages]:
    """Dialogs from each log in turn, with `size` messages in all."""
    dialogs = itertools.chain.from_iterable(zip(*map(read, logs), strict=True))
    for messages in itertools.cycle(itertools.islice(dialogs, pool)) if pool else dialogs:
        yield messages[:size]
        if (size := size - len(messages)) <= 0:
            return


def measure(binary: str, label: str, dialogs: Iterable[Messages]) -> Cost:
    with tempfile.TemporaryDirectory() as work:
        with open(f"{work}/log.jsonl", "w", encoding="utf-8") as log:
            for n, messages in enumerate(dialogs):
                print(json.dumps({"id": f"d{n}", "messages": messages}, ensure_ascii=False), file=log)
        start = time.monotonic()
        scorer = subprocess.Popen([binary, "score", log.name, "--out", f"{work}/run"], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(scorer.pid, 0)
        if status:
            sys.exit(f"{label}: score failed")
        cost = Cost(
            time.monotonic() - start,
            usage.ru_utime + usage.ru_stime,
            usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3),
        )
        run = Path(work, "run")
        replies = json.loads((run / "manifest.json").read_text(encoding="utf-8"))["counts"]["replies"]
        disk = sum(path.stat().st_size for path in run.rglob("part-*")) / 1e6
    print(f"{label:32}{replies:9}{cost.wall:9.1f}{cost.cpu:9.1f}{cost.megabytes:9.0f}{disk:11.2f}", flush=True)
    return cost


def growth(small: Cost, large: Cost) -> str:
    wall, cpu, memory = (after / before for before, after in zip(small, large, strict=True))
    return f"{wall:.1f} x the time, {cpu:.1f} x the CPU, {memory:.2f} x the memory"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary")
    parser.add_argument("logs", nargs="+", type=Path)
    parser.add_argument(
        "--messages", type=int, default=10_000, help="the smaller log; the larger has ten times as many"
    )
    parser.add_argument(
        "--pool", type=int, help="repeat so many dialogs word for word: quick, as the models skip copies"
    )
    args = parser.parse_args()

    print(f"{'':32}{'replies':>9}{'wall s':>9}{'CPU s':>9}{'peak MB':>9}{'tables MB':>11}")
    measure(args.binary, "warm-up", deal(args.logs, 40))
    small, large = (
        measure(args.binary, f"{size:,} messages", deal(args.logs, size, args.pool))
        for size in (args.messages, 10 * args.messages)
    )
    talk = list(itertools.chain.from_iterable(deal(args.logs[:1], 2000)))
    short = measure(args.binary, "10 dialogs of 200 messages", (talk[at : at + 200] for at in range(0, len(talk), 200)))
    long = measure(args.binary, "the same as 1 dialog of 2,000", [talk])
    print(f"ten times the log: {growth(small, large)}\nten times as long a dialog: {growth(short, long)}")
    if large.megabytes > MEMORY_LIMIT * small.megabytes:
        sys.exit(f"memory grew by more than {MEMORY_LIMIT} times")


if __name__ == "__main__":
    main()
