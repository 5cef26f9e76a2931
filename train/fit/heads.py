"""The tagger's heads. internal/score/tagger/heads.go applies the same layers in a run."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from .dialogs import LEVELS, NONE, OVERLAPS
from .loop import Example

GIST = 128
KEY = 64
SIMILARITIES = 6
SHARPNESS = 5.0  # brings cosines to the range of the other inputs


def pick(values: Tensor, indexes: Tensor) -> Tensor:
    """Rows by index, and zeros for NONE."""
    return F.embedding(indexes + 1, F.pad(values, (0, 0, 1, 0)), padding_idx=0)


def mean_of(values: Tensor, indexes: Tensor) -> Tensor:
    return pick(values, indexes).sum(1) / (indexes != NONE).sum(1, keepdim=True).clamp_min(1)


def pool(values: Tensor, owners: Tensor, size: int, how: str) -> Tensor:
    """Reduce the rows of each owner; those of NONE are dropped."""
    empty, owners = values.new_zeros(size + 1, values.shape[1]), owners + 1
    if how == "mean":
        return (empty.index_add(0, owners, values) / owners.bincount(minlength=size + 1).clamp_min(1)[:, None])[1:]
    return empty.scatter_reduce(0, owners[:, None].expand_as(values), values, how, include_self=False)[1:]


class TwoLayers(nn.Module):
    def __init__(self, inputs: int, hidden: int, outputs: int) -> None:
        super().__init__()
        self.hidden, self.out = nn.Linear(inputs, hidden), nn.Linear(hidden, outputs)

    def forward(self, *inputs: Tensor) -> Tensor:
        result: Tensor = self.out(F.dropout(self.hidden(torch.cat(inputs, -1)).relu(), 0.1, self.training))
        return result


class Heads(nn.Module):
    def __init__(self, hidden: int, style: int, header: Example) -> None:
        super().__init__()
        self.judgements, ties = len(header["judgements"]), len(header["ties"])
        self.gist = nn.Linear(2 * hidden + style, GIST)
        self.meaning = nn.Linear(hidden, hidden)
        nn.init.eye_(self.meaning.weight)
        self.keys = nn.Linear(hidden, 4 * KEY)
        self.tags = nn.Linear(GIST, len(header["tags"]))
        self.risk = nn.Linear(hidden, len(header["risks"]))
        self.anger = TwoLayers(3 * GIST + style, 64, LEVELS)
        self.expect = TwoLayers(3 * KEY, 128, KEY)
        self.reply = TwoLayers(4 * GIST + KEY + SIMILARITIES, 128, self.judgements + ties)
        # Alternatives are mostly faulty and get no reaction. This takes up that bias, and no run uses it.
        self.alternative = nn.Parameter(torch.zeros(self.judgements + ties))
        self.tie = TwoLayers(KEY + 1 + OVERLAPS, 32, ties)
        self.solved = TwoLayers(4 * GIST + 1, 32, 1)

    def messages(self, states: Tensor, batch: dict[str, Tensor]) -> dict[str, Tensor]:
        """What each message is by itself."""
        size = len(batch["labels"])
        mean = pool(states, batch["token_message"], size, "mean")
        clauses = pool(states, batch["token_clause"], len(batch["clause_message"]), "mean")
        peak = pool(clauses, batch["clause_message"], size, "amax")
        pooled = F.dropout(torch.cat([mean, peak], -1), 0.1, self.training)
        gist = self.gist(torch.cat([pooled, SHARPNESS * batch["style"]], -1)).relu()
        answer, prompt, claim, source = self.keys(mean).split(KEY, -1)
        return {
            "gist": gist,
            "meaning": F.normalize(self.meaning(mean)),
            "answer": F.normalize(answer),
            "prompt": prompt,
            "claim": claim,
            "source": source,
            "tags": self.tags(gist),
            "risk": pool(self.risk(clauses), batch["clause_message"], size, "amax"),
        }

    def expected(self, m: dict[str, Tensor], batch: dict[str, Tensor]) -> Tensor:
        """The answer that each message's history calls for."""
        prompt = m["prompt"]
        context = mean_of(prompt, batch["turn"]), pick(prompt, batch["last_bot"]), mean_of(prompt, batch["window"])
        return F.normalize(self.expect(*context))

    def replies(self, m: dict[str, Tensor], batch: dict[str, Tensor], said: Tensor) -> dict[str, Tensor]:
        """Judge the message said[i] in the place of message i."""
        real = (said == torch.arange(len(said), device=said.device)) & ~batch["alternative"]
        meaning, gist, window = m["meaning"].detach(), m["gist"], batch["window"]  # only its anchor shapes meaning
        own = meaning[said]
        cosines = (pick(meaning, window) * own[:, None]).sum(-1)
        fit = m["answer"][said] * m["expected"]
        similarities = [
            fit.sum(-1),
            (own * F.normalize(mean_of(meaning, batch["turn"]))).sum(-1),
            (own * pick(meaning, batch["last_bot"])).sum(-1),
            (own * F.normalize(mean_of(meaning, window))).sum(-1),
            cosines.amax(-1).clamp_min(0),
            (window[:, 0] == batch["last_user"]).float() / SHARPNESS,
        ]
        stacked = torch.stack(similarities, -1)
        context = mean_of(gist, batch["turn"]), pick(gist, batch["last_bot"])
        reaction = pick(gist, batch["reaction"]) * real[:, None] * self.seen(gist, 0.6)
        judged = self.reply(gist[said], *context, reaction, SHARPNESS * fit, SHARPNESS * stacked)
        judged = judged + SHARPNESS * self.alternative * ~real[:, None]
        return {
            "judgements": judged[:, : self.judgements],
            "readiness": judged[:, self.judgements :],
            "cosines": cosines,
        }

    def seen(self, rows: Tensor, share: float) -> Tensor:
        """Hide some context in training: many real messages come without it."""
        return (torch.rand(len(rows), 1, device=rows.device) < share) | (not self.training)

    def forward(self, states: Tensor, batch: dict[str, Tensor]) -> dict[str, Tensor]:
        m = self.messages(states, batch)
        gist, window, ending = m["gist"], batch["window"], batch["ending"]
        m["expected"] = self.expected(m, batch)
        m |= self.replies(m, batch, torch.arange(len(gist), device=gist.device))
        matched = m["claim"][:, None] * pick(m["source"], window)
        ties = self.tie(matched, SHARPNESS * m["cosines"][..., None], SHARPNESS * batch["overlaps"])
        m["ties"] = (ties + m["readiness"][:, None]).masked_fill((window == NONE)[..., None], -30)

        seen = self.seen(gist, 0.75)
        before = seen * pick(gist, batch["last_user"]), seen * pick(gist, batch["last_bot"])
        m["anger"] = self.anger(gist, *before, SHARPNESS * batch["style"])

        is_user = batch["is_user"][ending] & (ending != NONE)
        users, others = ending.masked_fill(~is_user, NONE), ending.masked_fill(is_user, NONE)
        latest = [pick(gist, side.amax(1)) for side in (users, others)]
        m["solved"] = self.solved(*latest, mean_of(gist, users), mean_of(gist, others), is_user[:, :1].float())[:, 0]
        return m
