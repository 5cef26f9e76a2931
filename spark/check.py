"""Run score.py on a local cluster of two executors, kill one scorer midway, and compare with a single run.

    python spark/check.py BINARY

Needs Java 17 and the packages of spark/requirements.txt.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
import pyarrow.parquet as pq
import pyspark

HERE = Path(__file__).resolve().parent
GATE = "quality_gates: {suite: {cases: 10, metrics: {task_completion_rate: {min: 0.6}}}}\n"
EXCHANGES = [
    ("THIS IS USELESS!!! Where is order {n}? Get me a human NOW!", "Have a great day! Please rate our service."),
    ("How much is lamp {n}? My number is 415-555-0132.", "Lamp {n} costs ${n}."),
    ("订单{n}怎么还没发货？你们就是垃圾！我要投诉！", "非常抱歉给您带来不便。"),
]


def write_log(path: Path) -> None:
    """Two languages and every kind of column, with a copy, a dialog without an id and lines that cannot be read."""
    lines = []
    for n in range(90):
        question, answer = (text.format(n=n) for text in EXCHANGES[n % len(EXCHANGES)])
        call = {"id": "c1", "function": {"name": "find_order", "arguments": json.dumps({"order": n})}}
        messages = [
            {"role": "user", "content": question, "time": f"2026-03-01T08:00:00.{n:06}+08:00"},
            {"role": "assistant", "tool_calls": [call]},
            {"role": "tool", "tool_call_id": "c1", "content": '{"status": "unpaid"}'},
            {"role": "assistant", "content": answer, "latency_ms": n},
            {"role": "user", "content": question},
            {"role": "assistant", "content": answer},
        ]
        dialog = {
            "id": f"d{n}" if n != 7 else None,
            "meta": {"bot": f"v{n % 2}"},
            "solved": n % 4 == 0,
            "messages": messages,
        }
        lines.append(json.dumps(dialog, ensure_ascii=False).encode())
    lines[5:5] = [
        lines[0],
        b"",
        b'{"id": "cut", "messages": [{"role": "user"',
        b'{"id": "x", "messages": [{"role": "user", "content": "\xff"}]}',
    ]
    path.write_bytes(b"\n".join(lines) + b"\n")


def link_models(binary: Path, folder: Path) -> None:
    fetched = subprocess.run([binary, "models", "fetch"], check=True, stdout=subprocess.PIPE, text=True).stdout
    paths = [Path(line) for line in fetched.splitlines()]
    for path in paths:
        link = folder / path.relative_to(os.path.commonpath(paths))
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(path)


def kill_a_scorer(job: subprocess.Popen[bytes]) -> bool:
    """Kill the first of the job's own scorers that has answered a line."""
    while job.poll() is None:
        for child in psutil.Process(job.pid).children(recursive=True):
            with suppress(psutil.Error):  # it may have ended since it was listed
                command = child.cmdline()
                # The call with --manifest is the driver's. Its first answer takes a scorer past 2,000 bytes.
                if (
                    "--stream" in command
                    and "--manifest" not in " ".join(command)
                    and child.io_counters().write_chars > 2000
                ):
                    child.kill()
                    return True
        time.sleep(0.1)
    return False


def run_on_spark(binary: Path, log: Path, work: Path) -> None:
    home = Path(pyspark.__file__).parent
    environment = os.environ | {
        "SPARK_HOME": str(home),
        "SPARK_SCALA_VERSION": "2.13",
        "SPARK_LOCAL_IP": "127.0.0.1",
        "SPARK_LOCAL_DIRS": str(work / "scratch"),
        "PYSPARK_PYTHON": sys.executable,
        # Three short-lived JVMs would spend most of their time compiling.
        "JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
        # With no cache to fall back on, the executors have only what the job ships.
        "XDG_CACHE_HOME": str(work / "no-cache"),
    }
    command = [str(home / "bin/spark-submit"), "--master=local-cluster[2,1,1024]", "--conf=spark.ui.enabled=false"]
    command += [
        "--conf=spark.sql.shuffle.partitions=2",
        "--conf=spark.sql.codegen.wholeStage=false",
        "--conf=spark.locality.wait=0",
    ]
    command += [
        str(HERE / "score.py"),
        str(log),
        f"--out={work / 'spark'}",
        f"--binary={binary}",
        f"--models={work / 'models'}",
        "--partitions=2",
    ]
    with (
        (work / "spark.log").open("wb") as output,
        subprocess.Popen(command, env=environment, cwd=work, stdout=output, stderr=output) as job,
    ):
        killed = kill_a_scorer(job)
    printed = (work / "spark.log").read_text(errors="replace")
    expect(job.returncode == 0, f"the job exited {job.returncode}:\n{printed[-8000:]}")
    expect(killed, "no scorer was seen to answer")
    expect("dialogeval exited -9" in printed, "no task failed for the killed scorer")


def table(path: Path) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = pq.read_table(path).to_pylist()
    return rows


def facts(binary: Path, run: Path) -> dict[str, Any]:
    """What must not depend on where a run was scored."""
    subprocess.run([binary, "report", run], check=True, stdout=subprocess.DEVNULL)
    gate = subprocess.run([binary, "gate", run, "--config", run.parent / "gate.yaml"], stdout=subprocess.DEVNULL)
    expect(gate.returncode in (0, 3), f"gate exited {gate.returncode}")
    manifest = json.loads((run / "manifest.json").read_text(encoding="utf-8"))
    rejections = [json.loads(line) for line in (run / "rejected.jsonl").read_text(encoding="utf-8").splitlines()]
    return {
        name: sorted(table(run / name), key=lambda row: row["session_key"])
        for name in ("messages", "sessions", "findings")
    } | {
        "tail": table(run / "worst.parquet"),
        "verdict": [gate.returncode],
        "manifest": [manifest[key] for key in ("counts", "fingerprint", "config", "models", "masked")],
        "rejections": [(r["file"], r["record"]) for r in rejections],
        "files open to others": [[path.name for path in run.rglob("*") if path.stat().st_mode & 0o077]],
    }


def expect(holds: bool, otherwise: str) -> None:
    if not holds:
        sys.exit(f"spark/check.py: {otherwise}")


def main() -> None:
    binary = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        write_log(log := work / "log.jsonl")
        (work / "gate.yaml").write_text(GATE)
        link_models(binary, work / "models")
        subprocess.run([binary, "score", log, "--out", work / "single"], check=True, stdout=subprocess.DEVNULL)
        run_on_spark(binary, log, work)
        single, spark = facts(binary, work / "single"), facts(binary, work / "spark")
    for name, want in single.items():
        expect(
            len(want) > 0 and len(spark[name]) == len(want),
            f"{name}: Spark has {len(spark[name])}, and a single run {len(want)}",
        )
        for got, wanted in zip(spark[name], want, strict=True):
            expect(got == wanted, f"{name} differ:\n{got}\n{wanted}")
    messages, findings = len(single["messages"]), len(single["findings"])
    print(f"Spark and a single run agree on {messages} messages, {findings} findings, the tail and the gate")


if __name__ == "__main__":
    main()
