"""Ensembles that grow each tree on its own resample and average them. Bagging and forests are both this."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arrays import Floats, Indices, first_largest, shares
from .base import Classifier, Model
from .checks import check_choice, check_integer, check_portion, is_integer
from .growth import grow
from .metrics import accuracy_score, r2_score
from .sampling import generator, new_seeds, times_drawn, with_replacement, without_replacement
from .splits import Columns
from .structure import Tree, find_leaves, leaves_reached, node_values, values_reached
from .tree import DecisionTree


@dataclass(kw_only=True, eq=False)
class Averaging(Model):
    """After `fit`, for k members and m examples:

    estimators_: the k trees. Each takes all the columns of X, whichever of them it uses.
    estimators_samples_: [member, draw] the rows drawn, repeats included.
    estimators_features_: [member, i] the features that the member could use, ascending.
    in_bag_counts_: [member, example] how often the row was drawn. Zero means out of bag.
    oob_score_: with `oob_score`, the score when each row is predicted only by the members that never saw it.
        A row that all of them saw has NaN for its prediction, and does not count.

    With the same `random_state`, a larger ensemble starts with the members of a smaller one.
    """

    max_samples: int | float | None = None  # draws for each member: a count, a share of m, or None for m
    bootstrap: bool = True
    oob_score: bool = False
    random_state: int | None = None

    def _fit(self, X: Floats, targets: Floats, weight: Floats) -> None:
        m, d = X.shape
        k, template, width = self._plan(d)
        k = self._checked(k)
        row_rng, feature_rng, split_rng = generator(self.random_state).spawn(3)

        # 1. Each of the k members draws its own rows, and `width` of the d features.
        samples = self._draw_rows(row_rng, weight, k)
        features = np.sort(without_replacement(feature_rng, d, (k, width)), axis=1)

        # 2. A row drawn twice counts double. A bootstrap has already used `weight`, as the chance of a draw.
        counts = times_drawn(samples, m)
        weights = counts.astype(np.float64) if self.bootstrap else counts * weight

        # 3. Each member grows a tree h on what it drew. None waits for another, so they grow side by side.
        rules, allowed = template._rules(m, width), features if width < d else None
        trees = grow(Columns(X), targets[:, None], weights, rules, new_seeds(split_rng, k), allowed)

        self.estimators_: list[Any] = template._members(trees, self)
        self.estimators_samples_, self.estimators_features_, self.in_bag_counts_ = samples, features, counts
        if self.oob_score:
            self._score_out_of_bag(values_reached(trees, X), targets, weight)

    def _mean(self, X: ArrayLike) -> Floats:
        """Lesson 2's V(x) = (1/k)·Σ hᵢ(x), of the members' predictions or of their probabilities."""
        return self._each(X).mean(axis=0)

    def _running_means(self, X: ArrayLike) -> Iterator[Floats]:
        """The same for the first member, the first two, and so on."""
        return (total / k for k, total in enumerate(self._each(X).cumsum(axis=0), start=1))

    def _each(self, X: ArrayLike) -> Floats:
        """[member, example, target] hᵢ(x)."""
        return values_reached(self._trees(), self._features(X))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The members' mean prediction, or the label with the highest mean probability."""
        return self._answers(self._mean(X))

    def staged_predict(self, X: ArrayLike) -> Iterator[NDArray[Any]]:
        """The predictions of the first member, the first two, and so on."""
        return map(self._answers, self._running_means(X))

    def member_predictions(self, X: ArrayLike) -> NDArray[Any]:
        """[member, example] every member's own prediction."""
        trees = self._trees()
        return self._answers(node_values(trees)).take(find_leaves(trees, self._features(X)))

    def apply(self, X: ArrayLike) -> Indices:
        """[example, member] the number of the leaf reached."""
        return leaves_reached(self._trees(), self._features(X))

    @property
    def feature_importances_(self) -> Floats:
        """The members' mean impurity importance. It flatters features that have many distinct values."""
        return shares(np.sum([member.feature_importances_ for member in self.estimators_], axis=0))

    @abstractmethod
    def _plan(self, d: int) -> tuple[int, DecisionTree, int]:
        """How many members, the tree that they are modelled on, and how many of the d features each gets."""

    def _checked(self, k: int) -> int:
        check_choice("bootstrap", self.bootstrap, (True, False))
        check_choice("oob_score", self.oob_score, (True, False))
        if self.oob_score and not self.bootstrap:
            raise ValueError("oob_score needs bootstrap=True.")
        return check_integer("n_estimators", k, 1)

    def _draw_rows(self, rng: np.random.Generator, weight: Floats, k: int) -> Indices:
        """[member, draw] rows of X."""
        if not self.bootstrap:
            usable = weight.nonzero()[0]
            draws = check_portion("max_samples", self.max_samples, len(usable))
            return usable[without_replacement(rng, len(usable), (k, draws))]
        if is_integer(self.max_samples):  # with replacement, there may be more draws than rows
            draws = check_integer("max_samples", self.max_samples, 1)
        else:
            draws = check_portion("max_samples", self.max_samples, len(weight))
        return with_replacement(rng, weight, (k, draws))

    def _score_out_of_bag(self, each: Floats, targets: Floats, weight: Floats) -> None:
        """Predict each training row by the mean of the members that never drew it, and score that."""
        unseen = self.in_bag_counts_ == 0
        judges = unseen.sum(axis=0)
        mean = (each * unseen[:, :, None]).sum(axis=0) / np.where(judges > 0, judges, np.nan)[:, None]

        known = (judges > 0) & (weight > 0)
        if not known.any():
            raise ValueError("oob_score needs a row that some member did not draw. Add rows or members.")
        if isinstance(self, Classifier):
            self.oob_decision_function_ = mean
            truth, guess = targets.argmax(axis=0)[known], first_largest(mean[known])
            self.oob_score_ = accuracy_score(truth, guess, sample_weight=weight[known])
        else:
            self.oob_prediction_ = mean[:, 0]
            self.oob_score_ = r2_score(targets[0, known], mean[known, 0], sample_weight=weight[known])

    def _trees(self) -> list[Tree]:
        return [member.tree_ for member in self.estimators_]
