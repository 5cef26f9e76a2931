"""Drop the neurons of a feed-forward block that service talk can best do without."""

from dataclasses import dataclass

import torch
from torch import Tensor

ROUNDS = 12
RIDGE = 0.05  # as a share of the median neuron's energy


@dataclass
class Pruned:
    kept: Tensor
    # up @ down, added to the kept neurons' weights, lets them stand in for the dropped ones.
    up: Tensor
    down: Tensor


def prune(weight: Tensor, gram: Tensor, width: int, rank: int) -> Pruned:
    """`weight` has a column for each neuron, and `gram` sums the products of their activations over some text."""
    gram = gram + RIDGE * gram.diag().median() * torch.eye(len(gram), device=gram.device)
    weight, gram = weight.double(), gram.double()
    wanted = weight @ gram
    kept = torch.arange(len(gram), device=gram.device)
    for remaining in torch.linspace(len(gram), width, ROUNDS + 1)[1:]:
        inverse = torch.cholesky_inverse(torch.linalg.cholesky(gram[kept][:, kept]))
        # What the block's output would lose without each neuron, once the others have made up for it.
        loss = (wanted[:, kept] @ inverse).square().sum(0) / inverse.diag()
        kept = kept[loss.topk(int(remaining)).indices.sort().values]

    root = torch.linalg.cholesky(gram[kept][:, kept])
    change = torch.cholesky_solve(wanted[:, kept].T, root).T - weight[:, kept]
    up = torch.linalg.svd(change @ root, full_matrices=False).U[:, :rank]
    return Pruned(kept, up.float(), (up.T @ change).float())
