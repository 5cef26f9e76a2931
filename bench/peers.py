"""One peer's work on a log, in a process of its own: python peers.py classic|evidently LOG.

It prints a line as soon as it has its first result, and a last line with the seconds that
it worked, which leave out the start of Python and the loading of its libraries.
"""

import json
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

PREFIXES = {"user": "用户:", "assistant": "客服:"}
FIRST_RESULT = "first result"
Reply = tuple[str, str]


def replies(log: Path) -> Iterator[Reply]:
    """Give the history and the text of each bot message that follows a user message."""
    for line in log.read_text(encoding="utf-8").splitlines():
        history: list[str] = []
        user_spoke = False
        for message in json.loads(line)["messages"]:
            role, content = message["role"], message.get("content")
            if role not in PREFIXES or not content:
                continue
            if role == "assistant" and user_spoke:
                yield "\n".join(history), content
            user_spoke |= role == "user"
            history.append(PREFIXES[role] + content)


def triples(parsed: Any) -> list[tuple[str, str, str]]:
    return [
        (subject.lower_, verb.lemma_, thing.lower_)
        for verb in parsed
        for subject in verb.children
        if subject.dep_ in ("nsubj", "nsubjpass")
        for thing in verb.children
        if thing.dep_ in ("dobj", "attr")
    ]


def classic(work: list[Reply]) -> float:
    """The published recipe, in batches, which is faster than its reply-by-reply form."""
    import spacy
    from sentence_transformers import SentenceTransformer

    started = time.perf_counter()
    encoder = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
    parser = spacy.load("en_core_web_sm", disable=["ner"])
    scores = []
    for at in range(0, len(work), 128):
        histories, texts = (list(side) for side in zip(*work[at : at + 128], strict=True))
        vectors = (encoder.encode(side, normalize_embeddings=True) for side in (histories, texts))
        cosines = (next(vectors) * next(vectors)).sum(1)
        for cosine, history, text in zip(cosines, parser.pipe(histories), parser.pipe(texts), strict=True):
            said, claims = triples(history), triples(text)
            conflicts = sum(new[0] == old[0] and new[1] != old[1] for new in claims for old in said)
            scores.append(0.6 * cosine + 0.4 * max(0, 1 - conflicts / max(1, len(claims))))
        print(FIRST_RESULT, flush=True)
    return time.perf_counter() - started


def evidently(work: list[Reply]) -> float:
    import pandas as pd
    import sentence_transformers  # noqa: F401  Evidently imports it late, and no peer is charged for imports
    from evidently import Dataset
    from evidently.descriptors import SemanticSimilarity

    started = time.perf_counter()
    similarity = SemanticSimilarity(columns=["history", "response"], model="paraphrase-multilingual-MiniLM-L12-v2")
    Dataset.from_pandas(pd.DataFrame(work, columns=["history", "response"]), descriptors=[similarity]).as_dataframe()
    print(FIRST_RESULT, flush=True)
    return time.perf_counter() - started


if __name__ == "__main__":
    print({"classic": classic, "evidently": evidently}[sys.argv[1]](list(replies(Path(sys.argv[2])))))
