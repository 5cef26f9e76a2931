"""Boosted trees, and the form in which internal/score/fitted reads them."""

from dataclasses import dataclass
from typing import Any

import lightgbm as lgb

from .table import Array, Table

# More of these never makes a fault less likely, and more of those never makes it likelier.
RISING = {"head", "tie", "clash", "tagger_off_topic", "same_words", "same_meaning", "anchor_lead"}
RISING |= {"new_share", "ungrounded_share", "new_words", "ungrounded_words", "new_values", "reply_new_values"}
FALLING = {"similarity", "tagger_relevant", "two_records_cover", "named_field_agrees"}


@dataclass(frozen=True)
class Size:
    trees: int
    leaves: int


@dataclass
class Trees:
    names: list[str]
    booster: lgb.Booster

    def __call__(self, table: Table) -> Array:
        return self.booster.predict(table.columns(self.names), raw_score=True)

    def stored(self) -> dict[str, Any]:
        def flat(node: dict[str, Any], at: int) -> list[list[float]]:
            if "leaf_value" in node:
                return [[-1, round(node["leaf_value"], 6), 0]]
            low = flat(node["left_child"], at + 1)
            high = flat(node["right_child"], at + 1 + len(low))
            return [[node["split_feature"], node["threshold"], at + 1 + len(low)], *low, *high]

        trees = [flat(tree["tree_structure"], 0) for tree in self.booster.dump_model()["tree_info"]]
        return {"columns": self.names, "trees": trees}


def fit_trees(table: Table, names: list[str], labels: Array, weights: Array, size: Size) -> Trees:
    settings = {
        "objective": "binary",
        "learning_rate": min(0.3, 30 / size.trees),
        "extra_trees": True,  # thresholds drawn at random carry over better to a new domain
        "num_leaves": size.leaves,
        "min_data_in_leaf": 20,
        "min_sum_hessian_in_leaf": 1,
        "lambda_l2": 25,
        "feature_fraction": 0.3,
        "max_bin": 63,
        "use_missing": False,
        "monotone_constraints": [(name in RISING) - (name in FALLING) for name in names],
        "deterministic": True,
        "force_row_wise": True,
        "verbosity": -1,
    }
    data = lgb.Dataset(table.columns(names), labels, weight=weights)
    return Trees(names, lgb.train(settings, data, size.trees))
