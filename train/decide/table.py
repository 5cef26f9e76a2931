"""Read the inputs of one model, as train/export/table.go writes them."""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, vstack

Array: TypeAlias = NDArray[Any]


@dataclass(frozen=True)
class Table:
    """A row for each candidate. `keys` are the numbers that the export put before it."""

    keys: Array
    names: list[str]
    features: Array
    vocabulary: list[str]
    words: csr_matrix
    # Candidates share vectors. Index -1 is a vector of zeros.
    vector_index: Array
    vectors: Array

    @classmethod
    def read(cls, folder: Path, model: str) -> Self:
        header = json.loads((folder / f"{model}.json").read_text(encoding="utf-8"))

        def array(name: str, kind: str = "<i4") -> Array:
            return np.fromfile(folder / f"{model}.{name}", kind)

        def sparse(counts: Array, columns: Array, values: Array, names: list[str]) -> csr_matrix:
            return csr_matrix((values, columns, np.r_[0, counts.cumsum()]), (len(counts), len(names)))

        rows, words = array("rows").reshape(-1, header["Columns"]), array("words")
        names, vocabulary, width = header["Features"], header["Words"] or [], max(1, header["Width"])
        # Go's maps have no order, and a fit should not depend on it.
        order = np.argsort(names)
        features = sparse(rows[:, -3], array("features"), array("values", "<f4"), names)[:, order].toarray()
        vectors = np.r_[array("vectors", "<f4"), np.zeros(width, "f4")].reshape(-1, width)
        counts = sparse(rows[:, -2], words, np.ones(len(words), "f4"), vocabulary)
        return cls(rows[:, :-3], sorted(names), features, vocabulary, counts, rows[:, -1], vectors)

    @classmethod
    def joined(cls, parts: list[Self]) -> Self:
        """The parts were taken from one table."""
        return replace(
            parts[0],
            keys=np.concatenate([part.keys for part in parts]),
            features=np.concatenate([part.features for part in parts]),
            words=csr_matrix(vstack([part.words for part in parts])),
            vector_index=np.concatenate([part.vector_index for part in parts]),
        )

    def __len__(self) -> int:
        return len(self.keys)

    def take(self, rows: Array) -> Self:
        return replace(
            self,
            keys=self.keys[rows],
            features=self.features[rows],
            words=self.words[rows],
            vector_index=self.vector_index[rows],
        )

    def column(self, name: str) -> Array:
        return self.features[:, self.names.index(name)]

    def columns(self, names: list[str]) -> Array:
        return self.features[:, [self.names.index(name) for name in names]]

    def plus(self, **columns: Array) -> Self:
        features = np.column_stack([self.features, *columns.values()]).astype("f4")
        return replace(self, names=self.names + list(columns), features=features)

    def input(self, row: int, encoder: str) -> dict[str, Any]:
        """One row as the Go code takes it."""
        words = self.words[row]
        return {
            "features": {n: float(x) for n, x in zip(self.names, self.features[row], strict=True) if x},
            "words": [
                self.vocabulary[i] for i, n in zip(words.indices, words.data, strict=True) for _ in range(int(n))
            ],
            "vector": self.vectors[self.vector_index[row]].tolist() if self.vector_index[row] >= 0 else None,
            "encoder": encoder,
        }
