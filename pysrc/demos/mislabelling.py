"""Lesson 7's experiment: train on 200 examples with some labels flipped, and score on 1,000 true labels."""

from functools import lru_cache
from itertools import repeat

import numpy as np

from ensembles import GradientBoostingClassifier, RandomForestClassifier
from ensembles.arrays import Floats, Indices
from ensembles.boosting import boost
from ensembles.datasets import make_circles
from ensembles.growth import Grower
from ensembles.losses import LogLoss
from ensembles.rules import read_rules
from ensembles.sampling import generator
from ensembles.structure import values_reached

FLIPPED = (0, 0.1, 0.2, 0.3)
REPEATS = 6
TRAINED = 200
# These err as scikit-learn's 100 trees at a rate of 0.1 do, and keep a reader waiting less than half as long.
TREES, RATE = 40, 0.25


def rings(seed: int, draw: int) -> tuple[Floats, Indices, Floats, Indices]:
    """The training examples, with their labels as [example, share flipped]; and the others, with their true ones."""
    X, y = make_circles(TRAINED + 1000, noise=0.15, factor=0.5, random_state=(seed * REPEATS + draw) % 2**31)
    is_flipped = np.arange(TRAINED)[:, None] < np.round(TRAINED * np.array(FLIPPED))
    return X[:TRAINED], y[:TRAINED, None] ^ is_flipped, X[TRAINED:], y[TRAINED:]


@lru_cache(maxsize=500)
def forest_error(leaf: int, flipped: float, seed: int, draw: int) -> float:
    X, labels, others, truth = rings(seed, draw)
    model = RandomForestClassifier(TREES, min_samples_leaf=leaf, random_state=draw)
    return 1 - model.fit(X, labels[:, FLIPPED.index(flipped)]).score(others, truth)


class EachColumn(LogLoss):
    """y and f are [example, column], and each column is a problem of its own."""

    def best_constant(self, y: Floats, weight: Floats) -> Floats:  # type: ignore[override]
        return np.array([LogLoss().best_constant(column, weight) for column in y.T])

    def leaf_values(self, y: Floats, f: Floats, leaf: Indices, weight: Floats) -> Floats:
        return super().leaf_values(y, f, leaf, weight[:, None])


@lru_cache(maxsize=500)
def boosting_errors(leaf: int, depth: int, seed: int, draw: int) -> dict[float, float]:
    """Of a `GradientBoostingClassifier` at each share. Their rounds go side by side, in a third of the time."""
    X, labels, others, truth = rings(seed, draw)
    like = GradientBoostingClassifier(min_samples_leaf=leaf, max_depth=depth)
    rules = read_rules(like, "squared_error", *X.shape)._replace(negligible=1e-20)
    y, weight, loss = labels.astype(np.float64), np.full(TRAINED, 1 / TRAINED), EachColumn()
    grower, samples = Grower(X, rules, generator(0)), repeat(weight, TREES)
    trees = [tree for one in boost(y, weight, loss, RATE, grower, samples) for tree in one.trees]
    steps = RATE * values_reached(trees, others).reshape(TREES, len(FLIPPED), -1)
    f = loss.best_constant(y, weight)[:, None] + steps.sum(axis=0)  # [share, example]
    return dict(zip(FLIPPED, ((f > 1e-12) != truth).mean(axis=1).tolist(), strict=True))
