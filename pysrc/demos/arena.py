"""The playground's data and its three models. Each model is cached apart, under its own settings alone."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from demos.drawing import grid
from ensembles import DecisionTreeClassifier, GradientBoostingClassifier, RandomForestClassifier
from ensembles.arrays import Floats, Indices
from ensembles.datasets import make_chessboard, make_circles, make_moons, make_spirals, make_xor

SQUARE = (-1.4, 1.4)
CELLS, ROUGH_CELLS = grid(SQUARE, SQUARE), grid(SQUARE, SQUARE, 25)
MOST_TREES = 100
ROUGH_TREES = 10
HELD_OUT = 1000

Labelled = tuple[tuple[float, ...], ...]  # (x₁, x₂, class) for each point


def moons(count: int, *, noise: float, random_state: int) -> tuple[Floats, Indices]:
    """Two half moons, moved and stretched to fill the same square as the other shapes."""
    X, y = make_moons(count, random_state=random_state)
    jitter = np.random.default_rng(random_state).normal(size=X.shape)
    return (X - (0.5, 0.25)) / (1.5, 1) + noise * jitter, y


def diagonal(count: int, *, noise: float, random_state: int) -> tuple[Floats, Indices]:
    """Two classes on either side of a slanting line."""
    rng = np.random.default_rng(random_state)
    X = rng.uniform(-1, 1, (count, 2))
    return X + noise * rng.normal(size=X.shape), (X[:, 0] > X[:, 1]).astype(np.intp)


SHAPES: dict[str, Callable[..., tuple[Floats, Indices]]] = {
    "Rings": partial(make_circles, factor=0.45),
    "Spirals": partial(make_spirals, turns=1),
    "Moons": moons,
    "Diagonal": diagonal,
    "Quadrants": make_xor,
    "Chessboard": partial(make_chessboard, cells=3),
}


@lru_cache(maxsize=2)
def examples_of(shape: str, noise: float, seed: int) -> tuple[Floats, Indices]:
    return SHAPES[shape](HELD_OUT + 400, noise=noise, random_state=seed)


class Problem(NamedTuple):
    """All that decides the data."""

    shape: str
    examples: int
    noise: float
    points: Labelled
    seed: int

    def drawn(self) -> tuple[Floats, Indices]:
        """The validation examples, followed by the most training examples that can be asked for."""
        return examples_of(self.shape, self.noise, self.seed)

    def training(self) -> tuple[Floats, Indices]:
        """The drawn examples, followed by the reader's."""
        (X, y), own = self.drawn(), np.array(self.points)
        rows = slice(HELD_OUT, HELD_OUT + self.examples)
        return np.vstack([X[rows], own[:, :2]]), np.append(y[rows], own[:, 2].astype(np.intp))

    def queries(self, k: int = MOST_TREES) -> Floats:
        """Everywhere that a model of k trees must predict: the validation examples, then the picture's cells."""
        return np.vstack([self.drawn()[0][:HELD_OUT], ROUGH_CELLS if k == ROUGH_TREES else CELLS])


class Result(NamedTuple):
    """A model as it stands with one tree, two trees and so on."""

    chance: Floats  # [stage, cell] the probability of class 1
    error: Floats  # [stage] the share of the validation examples that it gets wrong
    stride: int = 1  # the trees that each stage stands for

    @property
    def rough(self) -> bool:
        return len(self.error) == ROUGH_TREES

    @property
    def sizes(self) -> Indices:
        """[stage] the number of trees."""
        return self.stride * np.arange(1, len(self.error) + 1)

    def stage(self, trees: int) -> int:
        """The stage that is nearest to this many trees."""
        return int(np.abs(self.sizes - trees).argmin())


def result(problem: Problem, chance: Floats) -> Result:
    answers = problem.drawn()[1][:HELD_OUT]
    wrong = (chance[:, :HELD_OUT] > 0.5 + 1e-9) != answers
    return Result(chance[:, HELD_OUT:], wrong.mean(axis=1))


# Below, weighting by `classes_` picks out class 1, even if the reader has left only one class to learn from.


@lru_cache(maxsize=2)
def tree(problem: Problem, depth: int) -> Result:
    model = DecisionTreeClassifier(max_depth=depth).fit(*problem.training())
    return result(problem, (model.predict_proba(problem.queries()) @ model.classes_)[None])


@lru_cache(maxsize=4)
def forest(problem: Problem, leaf: int, features: int, k: int = MOST_TREES) -> Result:
    model = RandomForestClassifier(
        k, min_samples_leaf=leaf, max_features=features, random_state=problem.seed
    ).fit(*problem.training())
    return result(problem, np.array(list(model.staged_predict_proba(problem.queries(k)))) @ model.classes_)


@lru_cache(maxsize=4)
def boosting(problem: Problem, rate: float, depth: int, subsample: float, k: int = MOST_TREES) -> Result:
    model = GradientBoostingClassifier(
        n_estimators=k,
        learning_rate=rate,
        max_depth=depth,
        subsample=subsample,
        random_state=problem.seed,
    ).fit(*problem.training())
    return result(problem, np.array(list(model.staged_predict_proba(problem.queries(k)))) @ model.classes_)


def rough_boosting(problem: Problem, rate: float, depth: int, subsample: float) -> Result:
    """A quick likeness: a tenth of the rounds, with steps up to ten times as long."""
    stride = MOST_TREES // ROUGH_TREES
    return boosting(problem, min(rate * stride, 1), depth, subsample, ROUGH_TREES)._replace(stride=stride)
