"""Cross-validating four models on any table. Whatever learns from the target sees only a fold's training rows."""

import pickle
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from demos.cleaning import Feature
from demos.encoding import encoded, width
from demos.folding import grouped_folds
from ensembles import (
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    LogisticRegression,
    RandomForestClassifier,
    RandomForestRegressor,
    Ridge,
)
from ensembles.arrays import Floats, Indices, shares
from ensembles.sampling import shuffled

TREES = 30
MOST_FEATURES, MOST_COLUMNS = 20, 50  # in one model, before and after encoding
FEWEST_SAMPLED, MOST_SAMPLED = 400, 2000
WORK = 30_000  # rows × columns × trees in a round: what a browser can boost in a few seconds


class Problem(NamedTuple):
    features: list[Feature]
    y: Floats  # [row, output] one column of numbers, or a column of 0 and 1 for each class
    weight: Floats  # [output] how many of the file's rows each row of that class stands for
    group: Indices  # [row] those with the same number stay together


def affordable(features: list[Feature], outputs: int) -> int:
    """How many rows there is time for."""
    columns = np.mean([width(feature, outputs) for feature in features]) * min(len(features), MOST_FEATURES)
    work = min(columns, MOST_COLUMNS) * (outputs if outputs > 2 else 1)
    return int(np.clip(WORK // work, FEWEST_SAMPLED, MOST_SAMPLED))


def strength(feature: Feature, y: Floats, rows: Indices) -> float:
    """The share of the target's variance that this feature's bins explain, less what luck would: adjusted R²."""
    x, y = feature.values[rows], y[rows]
    if not feature.categorical and len(np.unique(x)) > (most := min(len(x) // 5 + 1, 32)):
        x = np.where(np.isnan(x), -1, np.sort(x).searchsorted(x) * most // len(x))
    _, bins, counts = np.unique(x, return_inverse=True, return_counts=True)
    spread = y.var(axis=0).sum() * len(y)
    if spread == 0 or len(counts) == len(y):
        return 0
    explained = sum((np.bincount(bins, output) ** 2 / counts).sum() for output in (y - y.mean(axis=0)).T)
    return round(float(1 - (1 - explained / spread) * (len(y) - 1) / (len(y) - len(counts))), 9)


def chosen(features: list[Feature], y: Floats, train: Indices) -> Indices:
    """All the features, or as many of the strongest as there is room for. That is learning too."""
    widths = np.array([width(feature, y.shape[1]) for feature in features])
    if len(features) <= MOST_FEATURES and widths.sum() <= MOST_COLUMNS:
        return np.arange(len(features))
    best = np.argsort([-strength(feature, y, train) for feature in features], kind="stable")[:MOST_FEATURES]
    return best[widths[best].cumsum() <= MOST_COLUMNS]


def trained(X: Floats, y: Floats, weight: Floats, seed: int) -> list[Callable[[Floats], Floats]]:
    """The baseline, the linear model, the forest and boosting, each as a function from rows to [row, output]."""
    forest: dict[str, Any] = {
        "n_estimators": TREES,
        "max_features": 0.5,
        "max_depth": 12,
        "random_state": seed,
    }
    boosting: dict[str, Any] = {"n_estimators": TREES, "learning_rate": 0.2, "min_samples_leaf": 3}
    centre, unit = X.mean(axis=0), np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), np.inf)

    def baseline(rows: Floats) -> Floats:
        return np.tile(y.mean(axis=0) if y.shape[1] == 1 else shares(y.sum(axis=0) * weight), (len(rows), 1))

    def fitted(model: Any, scaled: bool = False) -> Callable[[Floats], Floats]:
        def seen(rows: Floats) -> Floats:
            return (rows - centre) / unit if scaled else rows

        if y.shape[1] == 1:
            model.fit(seen(X), y[:, 0])
            return lambda rows: model.predict(seen(rows))[:, None]
        model.fit(seen(X), y.argmax(axis=1))
        # A class that these rows lack gets 0. One that the sample favours has its odds weighed back down.
        return lambda rows: shares(model.predict_proba(seen(rows)) @ np.diag(weight)[model.classes_])

    if (y == y[0]).all():
        return [baseline] * 4
    if y.shape[1] == 1:
        trees = RandomForestRegressor(min_samples_leaf=2, **forest), GradientBoostingRegressor(**boosting)
        return [baseline, fitted(Ridge(), scaled=True), *map(fitted, trees)]
    voters = RandomForestClassifier(**forest), GradientBoostingClassifier(**boosting)
    return [baseline, fitted(LogisticRegression(), scaled=True), *map(fitted, voters)]


def error(y: Floats, predicted: Floats, weight: Floats) -> Floats:
    """The root mean squared error of numbers, or the Brier score of classes, for each [row, output] table."""
    squared = ((predicted - y) ** 2).sum(axis=-1)
    if y.shape[1] == 1:
        return np.sqrt(squared.mean(axis=-1))
    return np.average(squared, axis=-1, weights=y @ weight) / 2


class Outcome(NamedTuple):
    """What one fold showed."""

    errors: Floats  # [model]
    reliance: Floats  # [model, feature] how far the error rises when the feature is shuffled
    tested: Floats  # [class] its test rows
    found: Floats  # [model, class] those of them that were predicted rightly
    used: int  # how many of the features


def run_fold(problem: Problem, train: Indices, test: Indices, seed: int) -> Outcome:
    """Many a control changes no fold, so outcomes are kept, by the bytes of all that they follow from."""
    return _outcome(pickle.dumps((problem, train, test, seed)))


@lru_cache(maxsize=20)
def _outcome(given: bytes) -> Outcome:
    problem, train, test, seed = pickle.loads(given)
    features, y, weight, group = problem
    used, inner = chosen(features, y, train), grouped_folds(group[train], seed)
    blocks = [encoded(features[j], y, train, inner) for j in used]
    X, source = np.hstack(blocks), used.repeat([block.shape[1] for block in blocks])
    models = trained(X[train], y[train], weight, seed)

    # The test rows as they are, and then once more for each feature, with its columns shuffled.
    other_rows = test[shuffled(np.random.default_rng(seed), len(test))]
    copies = np.vstack([np.where(source == j, X[other_rows], X[test]) for j in (-1, *used)])
    predicted = np.array([predict(copies).reshape(-1, *y[test].shape) for predict in models])
    errors = error(y[test], predicted, weight)  # [model, copy]

    reliance = np.zeros((len(models), len(features)))
    reliance[:, used] = errors[:, 1:] - errors[:, :1]
    right = predicted[:, 0].round(9).argmax(axis=2) == y[test].argmax(axis=1)
    return Outcome(errors[:, 0], reliance, y[test].sum(axis=0), right @ y[test], len(used))
