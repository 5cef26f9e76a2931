"""Read every Parquet file under a folder with pyarrow and DuckDB, and print its rows as JSON.

With --rewrite, save each file again as Spark would: with every field optional.
"""

import json
import sys
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq


def optional(kind: pa.DataType) -> pa.DataType:
    if pa.types.is_struct(kind):
        return pa.struct([(field.name, optional(field.type)) for field in kind])
    if pa.types.is_map(kind):
        return pa.map_(kind.key_type, optional(kind.item_type))
    if pa.types.is_list(kind):
        return pa.list_(optional(kind.value_type))
    return kind


def main() -> None:
    folder = Path(sys.argv[1])
    rows = {}
    duckdb.execute("set TimeZone = 'UTC'")
    for path in sorted(folder.rglob("*.parquet")):
        table = pq.read_table(path)
        table.validate(full=True)
        if duckdb.read_parquet(str(path)).to_arrow_table().to_pylist() != table.to_pylist():
            sys.exit(f"{path}: pyarrow and DuckDB read different rows")
        rows[path.relative_to(folder).as_posix()] = table.to_pylist()
        if "--rewrite" in sys.argv:
            schema = pa.schema([(field.name, optional(field.type)) for field in table.schema])
            pq.write_table(pa.Table.from_pylist(table.to_pylist(), schema), path)
    json.dump(rows, sys.stdout, default=str)


if __name__ == "__main__":
    main()
