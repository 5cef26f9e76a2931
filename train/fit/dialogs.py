"""Turn exported dialogs into the arrays of a batch. internal/score/tagger/context.go finds the same context."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor

from .loop import DEVICE, Example

WINDOW = 24
LEVELS = 6
OVERLAPS = 11
NONE = -1
INDEX_ARRAYS = ("window", "turn", "last_user", "last_bot", "reaction", "evidence", "ending")


@dataclass
class Dialog:
    chunks: list[tuple[int, Example]]  # with the index of their message
    arrays: dict[str, Any]


def covered(terms: set[int], other: set[int]) -> float:
    return len(terms & other) / max(1, len(terms))


def overlaps(reply: Example, earlier: Example, distance: int) -> list[float]:
    words, numbers = reply["words"], reply["numbers"]
    their_words, their_numbers = earlier["words"], earlier["numbers"]
    return [
        covered(words, their_words),
        covered(their_words, words),
        covered(numbers, their_numbers),
        bool(numbers - their_numbers),
        bool(their_numbers - numbers),
        bool(numbers - their_numbers and their_numbers - numbers),
        earlier["role"] == "user",
        earlier["role"] == "bot",
        1 / (1 + distance),
        reply["denies"] and not earlier["denies"],
        earlier["denies"] and not reply["denies"],
    ]


def prepare(example: Example, header: Example) -> Dialog:
    messages = example["messages"]
    size = len(messages)
    names = header["tags"] + header["risks"] + header["judgements"] + header["ties"]
    read = [
        m | {"words": set(m["words"] or ()), "numbers": set(m["numbers"] or ())} if "chunks" in m else m
        for m in messages
    ]
    style = next((len(m["style"]) for m in messages if "style" in m), 0)
    a: dict[str, Any] = {
        "style": np.zeros((size, style), np.float32),
        "labels": np.full((size, len(names)), np.nan, np.float32),
        "levels": np.ones((size, LEVELS), bool),
        "is_user": np.array([m["role"] == "user" for m in messages]),
        "is_reply": np.zeros(size, bool),
        "window": np.full((size, WINDOW), NONE),
        "turn": np.full((size, WINDOW), NONE),
        "last_user": np.full(size, NONE),
        "last_bot": np.full(size, NONE),
        "reaction": np.full(size, NONE),
        "alternative": np.array([m["alternative"] for m in messages]),
        "overlaps": np.zeros((size, WINDOW, OVERLAPS), np.float32),
        "evidence": np.full((size, len(header["ties"])), NONE),
    }
    histories: list[list[int]] = []  # newest first
    for i, m in enumerate(read):
        parent = m["parent"]
        history = [] if parent == NONE else ([parent] * ("chunks" in read[parent]) + histories[parent])[:WINDOW]
        histories.append(history)
        if "chunks" not in m:
            continue
        a["style"][i] = m["style"]
        a["labels"][i] = [(m["labels"] or {}).get(name, np.nan) for name in names]
        a["evidence"][i] = [(m["evidence"] or {}).get(name, NONE) for name in header["ties"]]
        if m["levels"]:
            a["levels"][i] = [level in m["levels"] for level in range(LEVELS)]
        a["window"][i, : len(history)] = history
        if m["role"] == "user" and history:
            a["reaction"][history[0]] = i
        a["last_user"][i] = next((j for j in history if read[j]["role"] == "user"), NONE)
        a["last_bot"][i] = next((j for j in history if read[j]["role"] == "bot"), NONE)
        if m["role"] != "bot" or a["last_user"][i] == NONE:
            continue
        a["is_reply"][i] = True
        a["overlaps"][i, : len(history)] = [overlaps(m, read[j], distance) for distance, j in enumerate(history)]
        for n, j in enumerate(history[history.index(a["last_user"][i]) :]):
            if read[j]["role"] != "user":
                break
            a["turn"][i, n] = j

    main_line = [i for i, m in enumerate(read) if "chunks" in m and not m["alternative"]][::-1][:WINDOW]
    a["ending"] = np.array([main_line + [NONE] * (WINDOW - len(main_line))])
    a["solved"] = np.array([np.nan if example["solved"] is None else example["solved"]], np.float32)
    return Dialog([(i, chunk) for i, m in enumerate(read) for chunk in m.get("chunks", ())], a)


def collate(dialogs: list[Dialog]) -> tuple[list[list[int]], dict[str, Tensor]]:
    """Give the batch's sequences, and its arrays with every index counted from the batch's start."""
    offsets = np.cumsum([0] + [len(d.arrays["labels"]) for d in dialogs])[:-1]
    arrays = {}
    for name in dialogs[0].arrays:
        parts = [d.arrays[name] for d in dialogs]
        joined = np.concatenate(parts)
        if name in INDEX_ARRAYS:
            shift = np.repeat(offsets, [len(p) for p in parts]).reshape(-1, *[1] * (joined.ndim - 1))
            joined = np.where(joined == NONE, NONE, joined + shift)
        arrays[name] = joined

    sequences: list[list[int]] = []
    token_message: list[int] = []
    token_clause: list[int] = []
    clause_message: list[int] = []
    for offset, dialog in zip(offsets, dialogs, strict=True):
        for i, chunk in dialog.chunks:
            sequences.append(chunk["ids"])
            token_message += [offset + i] * len(chunk["ids"])
            clauses = [NONE] * len(chunk["ids"])
            for start, end in zip([1, *chunk["clause_ends"]], chunk["clause_ends"], strict=False):
                clauses[start:end] = [len(clause_message)] * (end - start)
                clause_message.append(offset + i)
            token_clause += clauses
    owners = {"token_message": token_message, "token_clause": token_clause, "clause_message": clause_message}
    arrays |= {name: np.array(values) for name, values in owners.items()}
    return sequences, {name: torch.from_numpy(array).to(DEVICE) for name, array in arrays.items()}
