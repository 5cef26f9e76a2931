"""Fit what orders the replies that have no fault."""

import numpy as np

from .linear import fit_head, fit_linear
from .replies import FOLDS, Replies
from .stack import REPLY, Stack
from .table import Table


def fit_relevance(table: Table, replies: Replies) -> Stack:
    """On the written chat that the tagger has not seen, since its view of the rest is too sure."""
    reply = table.keys[:, REPLY]
    off_topic, known = replies.labels("off-topic")
    unseen = (known & (replies.kind == "tagged") & (replies.field("set") == "chat"))[reply]
    return Stack(
        fit_linear(table.take(unseen), table.names, ~off_topic[reply[unseen]], np.ones(unseen.sum()), rising=True)
    )


def fit_small_talk(table: Table, replies: Replies) -> Stack:
    reply = table.keys[:, REPLY]
    encoder, domain, fold = replies.encoder[reply], replies.domain[reply], replies.fold[reply]
    chat = np.isin(replies.field("set"), ("chat", "dbdc3", "cped"))[reply]
    weights = 1.0 * np.isin(replies.kind, ("chat", "real", "written", "assumed", "tagged"))[reply]
    held_out = np.zeros(len(table))
    for k in range(FOLDS + 1):  # the last fit leaves nothing out
        rows = (weights > 0) & (fold != k)
        head = fit_head(table.take(rows), encoder[rows], domain[rows], chat[rows], weights[rows], np.zeros(rows.sum()))
        held_out[fold == k] = head(table.take(fold == k), encoder[fold == k])
    return Stack(fit_linear(table.plus(head=held_out), [*table.names, "head"], chat, weights), head=head)
