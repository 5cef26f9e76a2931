"""python -m fit EXAMPLES WEIGHTS NAME...: fit each adapter on its exported examples."""

import argparse
import dataclasses
import random
from pathlib import Path

import torch

from . import measure, reranker, tagger, verifier
from .loop import read_examples
from .recipes import RECIPES, Recipe


def fit(name: str, recipe: Recipe, examples_folder: Path, weights_folder: Path) -> None:
    random.seed(1)
    torch.manual_seed(1)
    header, examples = read_examples(examples_folder / f"{name}.jsonl.gz")
    taught = [e for e in examples if not e["held_out"]]
    print(name, len(taught), "examples", flush=True)
    # A verifier's first adapter stays with the examples. The one that ships is refined from it.
    verifier_file = name.replace("refined", "verifier") + ".safetensors"
    network: tagger.Tagger | verifier.Verifier | reranker.Reranker
    if name.endswith("tagger"):
        network, path = tagger.fit(header, taught, recipe), weights_folder / f"{name}.safetensors"
    elif name.endswith("reranker"):
        network, path = reranker.fit(header, taught, recipe), weights_folder / f"{name}.safetensors"
    elif name.endswith("verifier"):
        network, path = verifier.fit(header, taught, recipe, None), examples_folder / verifier_file
    else:
        network = verifier.fit(header, taught, recipe, examples_folder / verifier_file)
        path = weights_folder / verifier_file
    network.encoder.save(network.heads, path)
    measure.report(network, header, [e for e in examples if e["held_out"]])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("examples", type=Path)
    parser.add_argument("weights", type=Path)
    parser.add_argument("names", nargs="+", choices=list(RECIPES))
    parser.add_argument("--steps", type=int, help="fewer steps, to try the fitting out")
    args = parser.parse_args()
    for name in args.names:
        recipe = RECIPES[name]
        if args.steps:
            recipe = dataclasses.replace(recipe, steps=args.steps, warm_up=min(args.steps, recipe.warm_up))
        fit(name, recipe, args.examples, args.weights)


if __name__ == "__main__":
    main()
