"""Score logs on a Spark cluster, into a run that `dialogeval report` and `gate` read.

    spark-submit spark/score.py LOG... --out RUN --models DIR

Spark reads, groups, retries and commits. Each partition goes through one `dialogeval score --stream`.
"""

from __future__ import annotations

import argparse
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import IO, Any

import log_records
import pyarrow as pa
from pyspark import SparkFiles, StorageLevel
from pyspark.sql import DataFrame, SparkSession, Window
from pyspark.sql import functions as F

# The name of the archive that the executors get, and of the folder that it becomes.
ARCHIVE = "dialogeval-archive"
TABLES = ("messages", "sessions", "findings")
BATCH_BYTES = 1 << 20


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("logs", nargs="+", metavar="LOG", help="files, folders or globs that Spark can read")
    add("--out", required=True, metavar="RUN", help="a folder that does not exist yet")
    add("--models", required=True, type=Path, metavar="DIR", help="a folder that `dialogeval models fetch` filled")
    add("--binary", default="dialogeval", metavar="FILE", help="the dialogeval to ship (default: the one on PATH)")
    add("--config", action="append", default=[], type=Path, metavar="FILE", help="as for `dialogeval score`")
    add("--method", default="default", help="as for `dialogeval score`")
    add("--no-mask", action="store_true", help="as for `dialogeval score`")
    add("--format", choices=["jsonl", "parquet"], default="jsonl", help="of the logs (default: jsonl)")
    add(
        "--group-by",
        metavar="FIELD",
        help="for logs with several records to a dialog: the field that holds the dialog's id",
    )
    add("--partitions", type=int, metavar="N", help="the number of scoring tasks (default: four for each core)")
    return parser.parse_args()


def pack(args: argparse.Namespace, archive: Path) -> None:
    """Gather all that a scorer needs, so that no executor uses the network."""
    binary = Path(
        shutil.which(args.binary) or sys.exit(f"{args.binary} was not found; name the binary with --binary")
    ).resolve()
    with tarfile.open(archive, "w", dereference=True) as packed:
        packed.add(binary, "dialogeval")
        for runtime in binary.parent.glob("libonnxruntime*"):
            packed.add(runtime, runtime.name)
        packed.add(args.models, "models")
        for n, config in enumerate(args.config):
            packed.add(config, f"config-{n}.yaml")


def scorer_flags(args: argparse.Namespace, threads: str) -> list[str]:
    """The flags of a scorer whose working folder is the archive."""
    configs = [f"--config=config-{n}.yaml" for n in range(len(args.config))]
    return ["--offline", "--models=models", f"--method={args.method}", f"--threads={threads}", *configs] + [
        "--no-mask"
    ] * args.no_mask


def unpacked_archive() -> Path:
    folder = Path(SparkFiles.get(ARCHIVE))
    (folder / "dialogeval").chmod(0o755)  # Spark drops the modes of a plain tar
    return folder


def ask(*arguments: str, stdin: str = "") -> str:
    """Run the shipped binary on the driver. It reports its own errors."""
    done = subprocess.run(
        ["./dialogeval", *arguments], cwd=unpacked_archive(), input=stdin, stdout=subprocess.PIPE, text=True
    )
    if done.returncode:
        sys.exit(done.returncode)
    return done.stdout


def feed(batches: Iterable[pa.RecordBatch], stdin: IO[bytes]) -> int:
    count = 0
    # A broken pipe means that the scorer died, which its exit code tells better.
    with suppress(BrokenPipeError), stdin:
        for batch in batches:
            for line in batch.column(0):
                count += 1
                stdin.write(line.as_py() + b"\n")
    return count


def score_partition(flags: list[str], batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    """Fail the task, so that Spark tries it again, unless the scorer answers every line and exits 0."""
    folder = unpacked_archive()
    command = ["./dialogeval", "score", "--stream", *flags]
    with tempfile.TemporaryFile() as stderr, ThreadPoolExecutor(1) as feeder:
        scorer = subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=stderr)
        assert scorer.stdin and scorer.stdout
        try:
            sent, answered = feeder.submit(feed, batches, scorer.stdin), 0
            while lines := scorer.stdout.readlines(BATCH_BYTES):
                # A scorer that dies can leave half a line.
                whole = [line for line in lines if line.endswith(b"\n")]
                answered += len(whole)
                yield pa.record_batch([pa.array(whole, pa.string())], ["result"])
            code = scorer.wait()
        finally:
            scorer.kill()
            scorer.wait()
        if code or answered != sent.result():
            stderr.seek(0)
            said = stderr.read().decode(errors="replace")
            raise RuntimeError(f"dialogeval exited {code} after {answered} of {sent.result()} lines: {said}")


def score(bundles: DataFrame, flags: list[str], partitions: int) -> DataFrame:
    """Give the scorer's answer to each bundle."""
    # As bytes, so that the scorer is the one to find text that is not UTF-8.
    answers = (
        bundles.repartition(partitions, "file", "number")
        .select(F.col("bundle").cast("binary"))
        .mapInArrow(partial(score_partition, flags), "result STRING")
    )
    message, session, finding = ask("schema", "--format=spark", *TABLES).splitlines()
    place = "file: STRING, record: BIGINT, reason: STRING"
    result = f"session: {session}, messages: ARRAY<{message}>, findings: ARRAY<{finding}>, rejected: STRUCT<{place}>"
    schema = (
        f"results ARRAY<STRUCT<{result}>>, links ARRAY<STRUCT<key: STRING, weak: BOOLEAN>>,"
        f" warnings ARRAY<STRUCT<{place}, count: BIGINT>>"
    )
    parsed = F.from_json("result", schema, {"mode": "FAILFAST", "maxStringLen": str(1 << 30)})
    return answers.select(parsed.alias("answer")).select("answer.*").persist(StorageLevel.DISK_ONLY)


def check_links(answers: DataFrame, field: str | None) -> None:
    """Fail if records that `score` would have joined went into different bundles."""
    links = answers.select(F.inline("links")).groupBy("key").agg(F.count("*").alias("n"), F.min("weak").alias("weak"))
    joined = links.where("key != '' and not weak")
    if parted := joined.where("n > 1").count():
        mend = f"--group-by {field} does not bring them together" if field else "name their id with --group-by"
        sys.exit(f"{parted} dialog(s) or trace(s) have records on several lines: {mend}, or use `dialogeval score`")
    if not links.where("key = ''").isEmpty() and not joined.isEmpty():
        sys.exit("a rejected row names no dialog, so Spark cannot tell which one is incomplete; see rejected.jsonl")


def count_warnings(answers: DataFrame) -> list[dict[str, Any]]:
    first = F.min(F.struct("file", "record")).alias("first")
    counted = answers.select(F.inline("warnings")).groupBy("reason").agg(first, F.sum("count").alias("count"))
    return [row.asDict() for row in counted.select("first.*", "reason", "count").orderBy("file", "record").take(50)]


def write_tables(results: DataFrame, out: str, partitions: int) -> Any:
    """Write each dialog once, and in one order in all three tables. Give the totals of what was written."""
    key = F.col("session.session_key")
    dialogs = (
        results.where(key.isNotNull())
        .withColumn("key", key)
        .repartition(partitions, "key")
        .withColumn("copy", F.row_number().over(Window.partitionBy("key").orderBy("session.source")))
        .where("copy = 1")
        .sortWithinPartitions("key")
        .persist(StorageLevel.DISK_ONLY)
    )
    for table, rows in zip(TABLES, (F.inline("messages"), F.col("session.*"), F.inline("findings")), strict=True):
        dialogs.select(rows).write.parquet(f"{out}/{table}", compression="zstd")
    counted = {
        "messages": F.size("messages"),
        "replies": F.col("session.reply_count"),
        "unscored": F.size(F.filter("messages", lambda m: m["unscored"].isNotNull())),
        "findings": F.size("findings"),
    }
    return dialogs.agg(
        F.count("*").alias("dialogs"), *(F.sum(column).alias(name) for name, column in counted.items())
    ).collect()[0]


class RunFolder:
    """The run's folder, on any file system that Spark knows."""

    def __init__(self, spark: SparkSession, out: str) -> None:
        context: Any = spark.sparkContext
        self.path = partial(context._jvm.org.apache.hadoop.fs.Path, out)
        self.files = self.path(".").getFileSystem(context._jsc.hadoopConfiguration())
        self.files.setWriteChecksum(False)

    def exists(self) -> bool:
        return bool(self.files.exists(self.path(".")))

    def count_parts(self, table: str) -> int:
        return len(self.files.globStatus(self.path(f"{table}/part-*.parquet")))

    def write(self, name: str, lines: Iterable[str]) -> None:
        """Write a file whole or not at all."""
        temporary = self.path(f".{name}.partial")
        stream = self.files.create(temporary)
        for line in lines:
            stream.write(f"{line}\n".encode())
        stream.close()
        if not self.files.rename(temporary, self.path(name)):
            raise OSError(f"cannot rename {temporary}")


def run(spark: SparkSession, args: argparse.Namespace, scratch: Path) -> None:
    folder = RunFolder(spark, args.out)
    if folder.exists():
        sys.exit(f"{args.out} exists; remove it, or choose another --out")
    pack(args, archive := scratch / f"{ARCHIVE}.tar")
    spark.sparkContext.addArchive(f"{archive}#{ARCHIVE}")
    flags = scorer_flags(args, threads=str(spark.conf.get("spark.task.cpus", "1")))
    ask("score", "--stream", f"--manifest={scratch / 'manifest.json'}", *flags)
    manifest = json.loads((scratch / "manifest.json").read_text(encoding="utf-8"))

    partitions = args.partitions or 4 * spark.sparkContext.defaultParallelism
    spark.sparkContext.addPyFile(log_records.__file__)  # the executors convert Parquet rows with it
    records = log_records.read_records(spark, args.logs, args.format)
    answers = score(log_records.bundle_records(records, args.group_by), flags, partitions)
    results = answers.select(F.inline("results"))
    read, rejected, fingerprints = results.agg(
        F.count("*"), F.count("rejected"), F.collect_set("session.fingerprint")
    ).collect()[0]
    rejections = results.where("rejected is not null").orderBy("rejected").select(F.to_json("rejected"))
    folder.write("rejected.jsonl", (row[0] for row in rejections.toLocalIterator()))
    check_links(answers, args.group_by)
    if read == rejected:
        sys.exit(f"nothing could be read; see {args.out}/rejected.jsonl")
    if fingerprints != [manifest["fingerprint"]]:
        sys.exit(
            f"the executors scored with the fingerprints {fingerprints}, and the driver's is {manifest['fingerprint']}"
        )

    counts = write_tables(results, args.out, partitions).asDict()
    manifest["counts"] = counts | {"rejected": rejected, "duplicates": read - rejected - counts["dialogs"]}
    # The scorer rejects an empty line under its file's name, which it masks.
    named = ask("score", "--stream", *flags, stdin="".join(f"{log}:0\t\n" for log in args.logs))
    manifest["inputs"] = [{"path": json.loads(line)["rejected"]["file"]} for line in named.splitlines()]
    if warnings := count_warnings(answers):
        manifest["warnings"] = warnings
    for warning in warnings:
        print("warning: {file}:{record}: {reason} ({count} in all)".format(**warning), file=sys.stderr)
    manifest["parts"] = {table: folder.count_parts(table) for table in TABLES}
    manifest["finished"] = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    folder.write("manifest.json", [json.dumps(manifest, indent=2, ensure_ascii=False)])
    print(f"{counts['dialogs']} scored, {rejected} rejected; next: dialogeval report {args.out}")
    if rejected / read > (limit := manifest["max_rejected_share"]):
        sys.exit(
            f"{rejected} of {read} records were rejected, more than the {limit:.2%} that run.max_rejected_share allows"
        )


def main() -> None:
    args = parse_arguments()
    settings: dict[str, Any] = {
        "spark.sql.parquet.outputTimestampType": "TIMESTAMP_MICROS",
        "spark.sql.session.timeZone": "UTC",
        "spark.hadoop.fs.permissions.umask-mode": "077",
    }
    with (
        tempfile.TemporaryDirectory() as scratch,
        SparkSession.builder.appName("dialogeval").config(map=settings).getOrCreate() as spark,
    ):
        run(spark, args, Path(scratch))


if __name__ == "__main__":
    main()
