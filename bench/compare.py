# /// script
# requires-python = ">=3.11"
# dependencies = ["evidently==0.7.23", "pandas<3", "sentence-transformers<5.2", "spacy"]
# ///
"""Run dialogeval and its peers on the same replies, in turns, and print the medians and their ratios.

uv run --with SPACY_MODEL_WHEEL bench/compare.py BINARY LOG... [--dialogs N | --replies N]

The logs are chat JSONL or tau-bench JSON, gzipped. Their starts are joined into one log.
"""

import argparse
import gzip
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any

import peers


@dataclass
class Measured:
    seconds: float
    first_result: float
    megabytes: float


def median(runs: list[Measured]) -> Measured:
    return Measured(*map(statistics.median, zip(*map(astuple, runs), strict=True)))


def start_of(path: Path, dialogs: int | None, replies: int | None) -> list[dict[str, Any]]:
    text = gzip.decompress(path.read_bytes()).decode()
    records = json.loads(text) if text.startswith("[") else [json.loads(line) for line in text.splitlines()]
    taken: list[dict[str, Any]] = []
    count = 0
    for record in records[:dialogs]:
        if replies is not None and count >= replies:
            break
        messages = record.get("messages") or record["traj"]
        taken.append({"id": f"{path.name}:{len(taken)}", "messages": messages})
        first_user = next((i for i, m in enumerate(messages) if m["role"] == "user"), len(messages))
        count += sum(m["role"] == "assistant" and bool(m.get("content")) for m in messages[first_user:])
    return taken


def measure(command: list[str], output: Path, has_result: Callable[[], bool]) -> Measured:
    started, first_result = time.perf_counter(), None
    with output.open("w") as out, tempfile.TemporaryFile("w+") as errors:
        process = subprocess.Popen(command, stdout=out, stderr=errors)
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            if first_result is None and has_result():
                first_result = time.perf_counter() - started
            time.sleep(0.02)
        if ended[1]:
            errors.seek(0)
            sys.exit(f"{' '.join(command)} failed:\n{errors.read()}")
    seconds = time.perf_counter() - started
    return Measured(seconds, first_result or seconds, ended[2].ru_maxrss / 1024)


def run_ours(binary: str, log: Path, run: Path, *flags: str) -> Measured:
    command = [binary, "score", str(log), "--out", str(run), *flags]
    return measure(command, run.with_suffix(".txt"), lambda: any(run.glob("messages/part-*.parquet")))


def run_peer(name: str, log: Path) -> Measured:
    output = log.with_name(name + ".txt")
    command = [sys.executable, peers.__file__, name, str(log)]
    measured = measure(command, output, lambda: peers.FIRST_RESULT in output.read_text())
    measured.seconds = float(output.read_text().splitlines()[-1])
    return measured


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary")
    parser.add_argument("logs", nargs="+", type=Path)
    parser.add_argument("--dialogs", type=int, help="take this many dialogs of each log")
    parser.add_argument("--replies", type=int, help="take dialogs of each log until they hold this many replies")
    parser.add_argument("--peers", nargs="*", default=["classic", "evidently"], choices=["classic", "evidently"])
    parser.add_argument("--runs", type=int, default=3, help="how many turns each tool takes")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        dialogs = [d for path in args.logs for d in start_of(path, args.dialogs, args.replies)]
        log, ten = work / "log.jsonl", work / "ten.jsonl"
        for path, chosen in (log, dialogs), (ten, dialogs[:5] + dialogs[-5:]):
            path.write_text("".join(json.dumps(d) + "\n" for d in chosen))
        count = sum(1 for _ in peers.replies(log))

        run_ours(args.binary, ten, work / "warm")  # fetches the models and writes their graphs
        small = run_ours(args.binary, ten, work / "ten")
        turns = [
            {
                "dialogeval": run_ours(args.binary, log, work / f"all-{turn}"),
                "dialogeval, 1 thread": run_ours(args.binary, log, work / f"one-{turn}", "--threads", "1"),
                **{name: run_peer(name, log) for name in args.peers},
            }
            for turn in range(args.runs)
        ]
    results = {name: median([turn[name] for turn in turns]) for name in turns[0]}

    print(f"{count} replies in {len(dialogs)} dialogs, on {os.cpu_count()} cores")
    print(f"{'':22}{'replies/s':>10}{'ours is':>9}{'peak MB':>9}{'first result':>14}")
    for name, m in results.items():
        ratio = m.seconds / results["dialogeval"].seconds
        print(f"{name:22}{count / m.seconds:10.1f}{ratio:8.1f}x{m.megabytes:9.0f}{m.first_result:13.1f}s")
    for name in args.peers:
        ratios = (turn[name].seconds / turn["dialogeval"].seconds for turn in turns)
        print(f"beside {name}, turn by turn:", ", ".join(f"{ratio:.1f}x" for ratio in ratios))
    print(f"ten dialogs take dialogeval {small.seconds:.1f}s")


if __name__ == "__main__":
    main()
