"""AdaBoost: each tree trains on examples reweighted towards the mistakes of the trees before it."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arrays import Floats, Indices, Mask, first_largest, shares
from .base import Classifier
from .checks import check_integer, check_number
from .growth import Grower
from .losses import EPSILON, softmax
from .portable import exp, log
from .sampling import generator
from .structure import Tree, find_leaves, node_values
from .tree import DecisionTreeClassifier, check_estimator


def adaboost(targets: Floats, weight: Floats, k: int, rho: float, grower: Grower) -> Iterator["Round"]:
    """Lesson 6's loop, for up to k rounds. The lesson has ρ = 1 and two classes, so one wrong answer."""
    y, wrong_answers = targets.argmax(axis=0), max(1, len(targets) - 1)
    guessing = wrong_answers / (wrong_answers + 1) - 1e-12  # the error of a blind guess
    for j in range(k):
        tree = grower.tree(targets, weight)  # 1. Fit a stump to the weighted examples.
        wrong = votes([tree], grower.X)[0] != y
        err = float((weight * wrong).sum())  # 2. Add up the weights of those that it gets wrong.
        if not 0 < err < guessing:
            if err == 0 or j == 0:  # a useless tree is kept only if there is no other
                yield Round(tree, err, 1.0, weight)
            return
        alpha = rho * log(wrong_answers * (1 - err) / err)  # 3. Its say: α = ln((1 − err) / err).
        yield Round(tree, err, alpha, weight)
        weight = reweighted(weight, wrong, alpha)  # 4. Its mistakes weigh exp(α) times as much.


def reweighted(weight: Floats, wrong: Mask, alpha: float) -> Floats:
    """w·exp(α) where wrong, rescaled to add up to one. Dividing the others does the same, and cannot overflow."""
    new = shares(weight * exp(np.where(wrong, 0, -alpha)))
    return np.maximum(new, EPSILON) * (weight > 0)  # the floor keeps easy examples from vanishing


def votes(trees: list[Tree], X: Floats) -> Indices:
    """[tree, example] the position of the class voted for."""
    return first_largest(node_values(trees)).take(find_leaves(trees, X))


class Round(NamedTuple):
    tree: Tree
    err: float
    alpha: float
    weight: Floats


@dataclass(eq=False)
class AdaBoostClassifier(Classifier):
    """A weighted vote of stumps, by SAMME (Zhu, Zou, Rosset and Hastie, 2009).

    After `fit`, with one entry for each round that ran:

    estimators_: the trees. Training stops early at a perfect tree, or before one no better than chance.
    estimator_errors_: each tree's weighted error.
    estimator_weights_: each tree's say in the result, α.
    sample_weights_: [round, example] the weights, adding up to one, that the round began with.
    """

    estimator: DecisionTreeClassifier | None = None
    _: KW_ONLY
    n_estimators: int = 50
    learning_rate: float = 1.0
    random_state: int | None = None

    def _fit(self, X: Floats, targets: Floats, weight: Floats) -> None:
        k = check_integer("n_estimators", self.n_estimators, 1)
        rho = check_number("learning_rate", self.learning_rate, 0, ends="()")
        template = check_estimator(self.estimator, DecisionTreeClassifier(max_depth=1))
        grower = Grower(X, template._rules(*X.shape), generator(self.random_state))

        trees, errors, alphas, weights = zip(*adaboost(targets, shares(weight), k, rho, grower), strict=True)
        self.estimators_: list[Any] = template._members(list(trees), self)
        self.estimator_errors_, self.estimator_weights_ = np.array(errors), np.array(alphas)
        self.sample_weights_ = np.array(weights)

    def _trees(self) -> list[Tree]:
        return [member.tree_ for member in self.estimators_]

    @property
    def feature_importances_(self) -> Floats:
        """The trees' impurity importances, averaged by their say."""
        each = np.array([member.feature_importances_ for member in self.estimators_])
        return shares((self.estimator_weights_[:, None] * each).sum(axis=0))

    def member_predictions(self, X: ArrayLike) -> NDArray[Any]:
        """[round, example] the label that every tree votes for."""
        return self.classes_[votes(self._trees(), self._features(X))]

    def _ballots(self, X: ArrayLike) -> Floats:
        """[round, example, class] α for the class voted for, and −α shared among the others."""
        against = -1 / max(1, self.n_classes_ - 1)
        ballot = np.where(np.eye(self.n_classes_, dtype=bool), 1.0, against)
        return self.estimator_weights_[:, None, None] * ballot.take(
            votes(self._trees(), self._features(X)), 0
        )

    def _tally(self, X: ArrayLike) -> Floats:
        return self._ballots(X).sum(axis=0) / self.estimator_weights_.sum()

    def _staged_tallies(self, X: ArrayLike) -> Floats:
        return self._ballots(X).cumsum(axis=0) / self.estimator_weights_.cumsum()[:, None, None]

    def _decision(self, tally: Floats) -> Floats:
        return tally[..., 1] - tally[..., 0] if self.n_classes_ == 2 else tally

    def _probabilities(self, tally: Floats) -> Floats:
        return softmax(tally / max(1, self.n_classes_ - 1))

    def decision_function(self, X: ArrayLike) -> Floats:
        """Each class's mean ballot or, with two classes, the second's lead, from −2 to 2."""
        return self._decision(self._tally(X))

    def predict_proba(self, X: ArrayLike) -> Floats:
        """The vote squeezed into probabilities, as scikit-learn does it. They are not calibrated."""
        return self._probabilities(self._tally(X))

    def staged_decision_function(self, X: ArrayLike) -> Iterator[Floats]:
        return iter(self._decision(self._staged_tallies(X)))

    def staged_predict_proba(self, X: ArrayLike) -> Iterator[Floats]:
        return iter(self._probabilities(self._staged_tallies(X)))

    def staged_predict(self, X: ArrayLike) -> Iterator[NDArray[Any]]:
        """The labels predicted after each round."""
        return iter(self._answers(self._staged_tallies(X)))
