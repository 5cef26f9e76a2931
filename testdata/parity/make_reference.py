# /// script
# requires-python = ">=3.11"
# dependencies = ["sentence-transformers"]
# ///
"""Write reference.json.gz: what sentence-transformers and transformers give for the parity tests' texts.

uv run testdata/parity/make_reference.py
"""

import gzip
import json
from pathlib import Path
from typing import Any

import torch
from sentence_transformers import SentenceTransformer
from transformers import AutoModelForSequenceClassification, AutoTokenizer

HERE = Path(__file__).parent
ENCODERS = {
    "english": ("sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"),
    "multilingual": (
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    ),
}
NLI, NLI_REVISION = "cross-encoder/nli-MiniLM2-L6-H768", "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d"

AWKWARD = [
    "",
    "   ",
    "Where is my order?",
    "I've waited 12 days!!! It's $25.99, isn't it? They'll say we'd RE-ORDER.",
    "你好，订单２０２６的退款（１９９．００元）怎么还没到？！……“失败”、【急】～",
    "Ｆｕｌｌ－ｗｉｄｔｈ　ＡＢＣ ① ² ㎏ ﬁ ™",
    "so angry 😡😡 👨‍👩‍👧 ❤️ 🇨🇳 👍🏽",
    "line one\r\nline two\n\n\tindented  twice   \r\n",
    "a literal </s> and <s> and <unk> <pad> and  <mask> here",
    "a literal [SEP] and [CLS][MASK] and [数字x]",
    "Café naïve résumé İstanbul ß ΟΔΟΣ e\u0301",
    "zero\u200bwidth\u00a0space\ufeff soft\u00adhyphen \x00nul \x7f \ufffd \u2028 \u0085end",
    "返品できますか？ 환불해 주세요 возврат денег استرداد คืนเงิน",
    "𠮷𠮷 龘龘 ꙮꙮ ▁already▁marked",
    "https://example.com/a?b=1&c=2 someone@example.com +1 (555) 010-0199",
    "x" * 120 + " antidisestablishmentarianism",
    "The parcel was held at the depot again. " * 40,
    "快递又被退回网点了，电话也打不通。" * 20,
]


def messages(language: str, count: int) -> list[str]:
    lines = (HERE / "../../train/data" / language / "dialogs-a01.txt").read_text(encoding="utf-8").splitlines()
    return [line.split(" | ")[1] for line in lines if line[:1] in ("U", "B", "~")][:count]


def main() -> None:
    english = messages("en", 201)
    texts = AWKWARD + english[:30] + messages("zh", 30)
    reference: dict[str, Any] = {"texts": texts}
    for key, (name, revision) in ENCODERS.items():
        model = SentenceTransformer(name, revision=revision, device="cpu")
        vectors = model.encode(texts, normalize_embeddings=True).astype(float).round(4).tolist()
        ids = model.tokenizer(texts, truncation=True, max_length=model.max_seq_length)["input_ids"]
        reference[key] = {"ids": ids, "vectors": vectors}

    pairs = list(zip(english, english[1:], strict=False)) + list(zip(AWKWARD[2:], AWKWARD[:1:-1], strict=True))
    pairs.append((AWKWARD[-2] * 2, AWKWARD[-2]))
    tokenizer = AutoTokenizer.from_pretrained(NLI, revision=NLI_REVISION)
    classifier = AutoModelForSequenceClassification.from_pretrained(NLI, revision=NLI_REVISION).eval()
    reference["pairs"] = []
    for premise, hypothesis in pairs:
        encoded = tokenizer(premise, hypothesis, truncation=True, return_tensors="pt")
        with torch.no_grad():
            label = classifier.config.id2label[int(classifier(**encoded).logits.argmax())]
        ids = encoded["input_ids"][0].tolist()
        reference["pairs"].append({"premise": premise, "hypothesis": hypothesis, "ids": ids, "label": label})
    (HERE / "reference.json.gz").write_bytes(gzip.compress(json.dumps(reference).encode(), mtime=0))


if __name__ == "__main__":
    main()
