"""python -m fit.references EXAMPLES WEIGHTS OUT: write what each saved network makes of a few held-out examples.

A Go test must get the same from their text.
"""

import argparse
import gzip
import json
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional as F

from .dialogs import collate, prepare
from .encoder import Encoder, load_adapter
from .heads import Heads
from .loop import DEVICE, Example, read_examples
from .recipes import RECIPES

PAIRS, DIALOGS = 60, 6


def rounded(values: Tensor) -> Any:
    return values.double().round(decimals=3).tolist()


def of_pairs(encoder: Encoder, stored: dict[str, Tensor], examples: list[Example]) -> list[dict[str, Any]]:
    examples = examples[:: len(examples) // PAIRS][:PAIRS]
    dense, out = ([stored[f"classifier.{n}.{part}"] for part in ("weight", "bias")] for n in ("dense", "out_proj"))
    logits = F.linear(F.linear(encoder.first_states([e["ids"] for e in examples]), *dense).tanh(), *out)
    return [e["texts"] | {"logits": row} for e, row in zip(examples, rounded(logits), strict=True)]


def of_dialog(encoder: Encoder, stored: dict[str, Tensor], header: Example, example: Example) -> dict[str, Any]:
    sequences, batch = collate([prepare(example, header)])
    # A run judges a reply without the user's reaction first.
    batch["reaction"].fill_(-1)
    heads = Heads(encoder.hidden, batch["style"].shape[1], header).to(DEVICE).eval()
    heads.load_state_dict({name: stored[name] for name in heads.state_dict()})
    m = heads(encoder(sequences), batch)
    messages = []
    for i, said in enumerate(example["messages"]):
        wanted = [m["tags"][i].sigmoid(), m["risk"][i].sigmoid()]
        if batch["is_user"][i]:
            wanted.append(m["anger"][i].softmax(-1))
        if batch["is_reply"][i]:
            wanted += [m["judgements"][i].sigmoid(), m["ties"][i][batch["window"][i] >= 0].sigmoid().flatten()]
        messages.append({"role": said["role"], "text": said["text"], "probabilities": rounded(torch.cat(wanted))})
    return {"messages": messages, "solved": rounded(m["solved"][0].sigmoid())}


def plain_dialogs(examples: list[Example]) -> list[Example]:
    """Dialogs with no alternative reply, and no message that the tagger skips."""
    plain = [e for e in examples if all("chunks" in m and not m["alternative"] for m in e["messages"])]
    return sorted(plain, key=lambda e: -len(e["messages"]))[:DIALOGS]


@torch.no_grad()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "examples", "weights", "out":
        parser.add_argument(name, type=Path)
    args = parser.parse_args()
    references = {}
    for name, recipe in RECIPES.items():
        if name.endswith("verifier"):  # the refined one ships
            continue
        header, examples = read_examples(args.examples / f"{name}.jsonl.gz")
        lang = "en" if name.startswith("english") else "zh"
        examples = [e for e in examples if e["held_out"] and e["lang"] == lang]
        shipped = name.replace("refined", "verifier")
        path = args.weights / f"{shipped}.safetensors"
        encoder, stored = Encoder(header, recipe, [], path).to(DEVICE).eval(), load_adapter(path)
        if name.endswith("tagger"):
            references[shipped] = {"dialogs": [of_dialog(encoder, stored, header, e) for e in plain_dialogs(examples)]}
        else:
            references[shipped] = {"pairs": of_pairs(encoder, stored, examples)}
    args.out.write_bytes(gzip.compress(json.dumps(references, ensure_ascii=False).encode(), mtime=0))


if __name__ == "__main__":
    main()
