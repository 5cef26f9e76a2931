"""python -m fit EXAMPLES WEIGHTS [NAME...]: fit each adapter on its exported examples."""

import argparse
import dataclasses
import random
from pathlib import Path

import torch

from . import judge, measure, reader
from .loop import Settings, read_examples

SETTINGS = {
    "english-reader": Settings(steps=1000, rank=16, rate=2e-3, warm_up=200),
    "multilingual-reader": Settings(steps=1000, rank=16, rate=2e-3, warm_up=200),
    "english-judge": Settings(steps=800, rank=8, rate=1e-3),
    "multilingual-judge": Settings(steps=1500, rank=16, rate=2e-3),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("examples", type=Path)
    parser.add_argument("weights", type=Path)
    parser.add_argument("names", nargs="*", default=list(SETTINGS))
    parser.add_argument("--steps", type=int, help="fewer steps, to try the fitting out")
    parser.add_argument("--hold-out", action="store_true", help="leave out the tenth that is marked for measuring")
    args = parser.parse_args()
    for name in args.names:
        random.seed(1)
        torch.manual_seed(1)
        settings = dataclasses.replace(SETTINGS[name], steps=args.steps or SETTINGS[name].steps)
        header, examples = read_examples(args.examples / f"{name}.jsonl.gz")
        held_out = [e for e in examples if args.hold_out and e["held_out"]]
        examples = [e for e in examples if not (args.hold_out and e["held_out"])]
        language, kind = name.split("-")
        print(name, len(examples), "examples", flush=True)
        network = (reader.fit if kind == "reader" else judge.fit)(language, header, examples, settings)
        network.encoder.save(network.heads, args.weights / f"{name}.safetensors")
        if held_out:
            measure.report(network, header, held_out)


if __name__ == "__main__":
    main()
