# /// script
# requires-python = ">=3.11"
# dependencies = ["torch", "transformers", "sentencepiece", "protobuf"]
# ///
"""Print mDeBERTa's accuracy on gzipped NLI pairs, to set beside nli's BenchmarkOCNLI: uv run bench/teacher.py PAIRS."""

import gzip
import json
import sys

from transformers import pipeline

MODEL, REVISION = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli", "8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c"

classify = pipeline("text-classification", MODEL, revision=REVISION, dtype="float32")
with gzip.open(sys.argv[1], "rt", encoding="utf-8") as lines:
    pairs = sorted(map(json.loads, lines), key=lambda p: len(p["premise"] + p["hypothesis"]))
verdicts = classify([{"text": p["premise"], "text_pair": p["hypothesis"]} for p in pairs], batch_size=16)
print("accuracy", sum(v["label"] == p["label"] for v, p in zip(verdicts, pairs, strict=True)) / len(pairs))
