"""Run score.py on a local cluster of two executors, kill one scorer midway, and compare with a single run.

Then do the same for Parquet files of turns, which the job must refuse unless it is told how to group them.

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
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import psutil
import pyarrow as pa
import pyarrow.parquet as pq
import pyspark

HERE = Path(__file__).resolve().parent
# Logs that may lie beside the checkout, each with the flags that it needs.
SHARED = HERE.parent.parent / "shared" / "inputs" / "reading"
SHARED_LOGS = {
    "spark-session-id.jsonl": ["--group-by=session_id"],
    "spark-new-columns": ["--format=parquet"],
    "spark-binary-strings": ["--format=parquet"],
}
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
        b'{"id": "x", "messages": [{"role": "nobody", "content": "Hello"}]}',
    ]
    path.write_bytes(b"\n".join(lines) + b"\n")


def write_turns(folder: Path) -> None:
    """Turns with other columns each day: bytes for text, a null reply, a duration, one id months apart."""
    days: list[dict[str, list[Any]]] = [
        {
            "sessionId": [1.0, 1.0, 12345678.0, 1.0],
            "time": [datetime(2026, month, 1, 9, minute) for month, minute in ((3, 0), (3, 1), (3, 0), (6, 0))],
            "input": [b"When does lamp 7 arrive?", b"When is that?", b"Get me a human", b"Hello"],
            "output": [b"Lamp 7 arrives on Friday.", b"Lamp 7 arrives on Monday.", None, b"Hello!"],
        },
        {
            "sessionId": [12345678.0],
            "time": [datetime(2026, 3, 1, 9, 5)],
            "input": ["THIS IS USELESS!!! Get me a human NOW!"],
            "output": ["Have a great day! Please rate our service."],
            "latency_ms": [timedelta(milliseconds=1200)],
            "solved": [False],
        },
    ]
    for day, columns in enumerate(days):
        (partition := folder / f"day={day}").mkdir(parents=True)
        pq.write_table(pa.table(columns), partition / "turns.parquet")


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


def submit(binary: Path, work: Path, master: str, *arguments: str | Path) -> subprocess.Popen[bytes]:
    """Start the job, which prints to spark.log."""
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
    command = [str(home / "bin/spark-submit"), f"--master={master}", "--conf=spark.ui.enabled=false"]
    command += [
        "--conf=spark.sql.shuffle.partitions=2",
        "--conf=spark.sql.codegen.wholeStage=false",
        "--conf=spark.locality.wait=0",
    ]
    command += [str(HERE / "score.py"), f"--binary={binary}", f"--models={work / 'models'}", "--partitions=2"]
    with (work / "spark.log").open("wb") as output:
        return subprocess.Popen([*command, *arguments], env=environment, cwd=work, stdout=output, stderr=output)


def wait_for(job: subprocess.Popen[bytes], work: Path, code: int, words: str) -> None:
    job.wait()
    printed = (work / "spark.log").read_text(errors="replace")
    expect(job.returncode == code and words in printed, f"the job exited {job.returncode}:\n{printed[-8000:]}")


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


def compare(binary: Path, log: Path, run: Path, least_findings: int = 1) -> None:
    alone = run.with_name(f"{run.name}-single")
    subprocess.run([binary, "score", log, "--out", alone], check=True, stdout=subprocess.DEVNULL)
    single, spark = facts(binary, alone), facts(binary, run)
    for name, want in single.items():
        expect(len(spark[name]) == len(want), f"{name}: Spark has {len(spark[name])}, and a single run {len(want)}")
        for got, wanted in zip(spark[name], want, strict=True):
            expect(got == wanted, f"{name} differ:\n{got}\n{wanted}")
    messages, findings = len(single["messages"]), len(single["findings"])
    expect(messages > 0 and findings >= least_findings, f"{log.name} gave nothing to compare")
    print(
        f"{log.name}: Spark and a single run agree on {messages} messages, {findings} findings, the tail and the gate"
    )


def main() -> None:
    binary = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        write_log(log := work / "log.jsonl")
        write_turns(turns := work / "turns")
        (work / "gate.yaml").write_text(GATE)
        link_models(binary, work / "models")

        with submit(binary, work, "local-cluster[2,1,1024]", log, "--out=dialogs") as job:
            expect(kill_a_scorer(job), "no scorer was seen to answer")
            wait_for(job, work, 0, "dialogeval exited -9")
        compare(binary, log, work / "dialogs")

        arguments = [str(turns), "--format=parquet"]
        wait_for(submit(binary, work, "local[2]", *arguments, "--out=apart"), work, 1, "name their id with --group-by")
        wait_for(
            submit(binary, work, "local[2]", *arguments, "--out=joined", "--group-by=session_id"), work, 0, "3 scored"
        )
        compare(binary, turns, work / "joined")

        for name, flags in SHARED_LOGS.items():
            if (shared := (SHARED / name).resolve()).exists():
                wait_for(submit(binary, work, "local[2]", shared, f"--out={shared.stem}", *flags), work, 0, " scored")
                compare(binary, shared, work / shared.stem, least_findings=0)


if __name__ == "__main__":
    main()
