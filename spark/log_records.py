"""Read logs with Spark into the records that `dialogeval score` would read, and bundle those of one dialog."""

from __future__ import annotations

import base64
import json
import math
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, date, datetime
from decimal import Decimal
from functools import partial, reduce
from typing import Any
from urllib.parse import unquote

import pyarrow as pa
from pyspark.sql import Column, DataFrame, SparkSession, Window
from pyspark.sql import functions as F

# Spark reads every file of a folder, and `score` only those with a log's name.
PART_NAME = r"^part-[\w-]+(\.txt)?|^\d+_\d+"
LOG_NAME = {
    "jsonl": re.compile(
        rf"(\.(json|jsonl|ndjson|log)([._-][\d._-]+)?|{PART_NAME})(\.(gz|zst|zstd|bz2|lz4|snappy))?$", re.I
    ),
    "parquet": re.compile(rf"(\.parquet|{PART_NAME})$", re.I),
}
OTHER_NAME = re.compile(r"\.(csv|tsv|xlsx|parquet)\b", re.I)


def plain(value: Any) -> Any:
    """Give a value of a Parquet file as `score` reads it."""
    match value:
        case dict():
            return {str(plain(key)): plain(inner) for key, inner in value.items()}
        case list():
            return [plain(inner) for inner in value]
        case bytes():
            with suppress(UnicodeDecodeError):
                return value.decode()
            return value.hex()
        case float() if not math.isfinite(value):
            return None
        case float() if value.is_integer() and abs(value) <= 2**53:
            return int(value)
        case Decimal():
            return format(value, "f")
        case datetime():
            utc = value.astimezone(UTC) if value.tzinfo else value
            return utc.strftime("%Y-%m-%dT%H:%M:%S.%f").rstrip("0").rstrip(".") + "Z"
        case date():
            return value.isoformat()
    return value


def rows_as_json(units: dict[str, str], batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    """Spark's own to_json would drop nulls, and write text that is stored as bytes in Base64."""
    for batch in batches:
        rows = batch.column("record").to_pylist(maps_as_pydicts="lossy")
        for row in rows:
            row.update({name: f"{row[name]}{unit}" for name, unit in units.items() if row[name] is not None})
        texts = pa.array([json.dumps(plain(row), ensure_ascii=False) for row in rows], pa.string())
        yield pa.record_batch([texts, *batch.columns[1:]], ["record", *batch.schema.names[1:]])


def duration_units(file: str, arrow_schema: str | None) -> dict[str, str]:
    """Find the columns that Arrow wrote as durations, which Spark takes for bare integers."""
    fields = pa.ipc.read_schema(pa.py_buffer(base64.b64decode(arrow_schema))) if arrow_schema else []
    for field in fields:
        if "duration[" in str(field.type) and not pa.types.is_duration(field.type):
            sys.exit(f"{file}: Spark cannot read the durations inside the column {field.name}; use `dialogeval score`")
    return {field.name: field.type.unit for field in fields if pa.types.is_duration(field.type)}


def read_parquet(spark: SparkSession, files: list[str]) -> DataFrame:
    """Read each set of files with the same columns by itself, so that no row loses a column or gains one."""
    context: Any = spark.sparkContext
    alike: dict[tuple[str, tuple[tuple[str, str], ...]], list[str]] = defaultdict(list)
    for file in files:
        path = context._jvm.org.apache.hadoop.fs.Path(file)
        reader = context._jvm.org.apache.parquet.hadoop.ParquetFileReader
        footer = reader.readFooter(context._jsc.hadoopConfiguration(), path).getFileMetaData()
        units = duration_units(file, footer.getKeyValueMetaData().get("ARROW:schema"))
        alike[footer.getSchema().toString(), tuple(units.items())].append(re.sub(r"[][{}*?\\]", r"\\\g<0>", file))
    frames = []
    for (_, durations), group in alike.items():
        rows = placed(spark.read.option("recursiveFileLookup", True).parquet(*group), F.struct("*"))
        schema = "record STRING, file STRING, block BIGINT, place BIGINT"
        frames.append(rows.mapInArrow(partial(rows_as_json, dict(durations)), schema))
    return reduce(DataFrame.unionByName, frames)


def placed(frame: DataFrame, record: Column) -> DataFrame:
    # Spark gives a URI, in which a plus is no space.
    path = F.url_decode(F.replace(F.regexp_replace("_metadata.file_path", "^file:/+", "/"), F.lit("+"), F.lit("%2B")))
    return frame.select(
        record.alias("record"),
        path.alias("file"),
        F.col("_metadata.file_block_start").alias("block"),
        F.monotonically_increasing_id().alias("place"),
    )


def read_records(spark: SparkSession, logs: list[str], log_format: str) -> DataFrame:
    """Give each record as JSON, with its file and its number there."""
    lines = spark.read.option("recursiveFileLookup", True).text(logs, lineSep="\n")
    files = sorted(unquote(file) for file in lines.inputFiles())
    for file in files:
        name = file.rpartition("/")[2]
        named = any(log.rpartition("/")[2] == name for log in logs) and not OTHER_NAME.search(name)
        if not named and not LOG_NAME[log_format].search(name):
            sys.exit(f"{file} is not named as a {log_format} log; set --format, or name the logs with a glob")
    if not files:
        sys.exit("nothing could be read: there are no logs")
    records = read_parquet(spark, files) if log_format == "parquet" else placed(lines, F.col("value"))
    number = F.row_number().over(Window.partitionBy("file").orderBy("block", "place"))
    return records.select(F.col("record").alias("json"), "file", number.alias("number")).where(
        F.col("json").rlike(r"\S")
    )


def bundle_records(records: DataFrame, field: str | None) -> DataFrame:
    """Make a bundle of the records that have one value in the field, or else of each record."""
    entry = F.concat(F.lit("\x1e"), "file", F.lit(":"), "number", F.lit("\t"), "json")
    if not field:
        return records.select(entry.alias("bundle"), "file", "number")
    # As for `score`, sessionId is session_id. The pattern also finds the id on a line that is cut short.
    name = "[_ -]?".join(re.escape(letter) for letter in re.sub("[_ -]", "", field.rpartition(".")[2]))
    loose = F.regexp_extract("json", rf'(?i)"{name}"\s*:\s*"?([^",}}]*)', 1)
    value = F.coalesce(F.get_json_object("json", f"$.{field}"), loose)
    key = F.when(value.isin("", "null"), F.concat_ws("\t", "file", "number")).otherwise(value)
    rows = F.array_sort(F.collect_list(F.struct("file", "number", entry.alias("entry"))))
    first = F.col("rows")[0]
    return (
        records.groupBy(key)
        .agg(rows.alias("rows"))
        .select(
            F.array_join("rows.entry", "").alias("bundle"), first["file"].alias("file"), first["number"].alias("number")
        )
    )
