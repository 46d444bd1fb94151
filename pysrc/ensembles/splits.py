"""The search for the best split, in many nodes at once.

To find one node's best split on one feature, sort its examples by that feature and move them from right to
left one at a time. Running sums then give the fall in impurity at every threshold. Python loops are slow, so
here the examples of all the nodes lie end to end in one array, and one sort and one running sum serve them
all. In a browser, fetching a scattered item costs as much as eight additions, whatever its size. So numbers
that are fetched together lie side by side.

A class is a target too: 1 for its examples and 0 for the rest. The means of those targets are the class
shares, and their variances add up to the Gini impurity. So one search serves regression and classification.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arrays import Floats, Indices, Mask
from .checks import as_numbers, check_choice, check_features, check_targets, check_weights, encode_labels

# Gains closer than this share of the node's impurity are a tie, which the first feature tried and then the
# lowest threshold wins. Otherwise rounding would decide, and rounding differs between machines.
TIE = 1e-9

# [feature, example] the order by value within each node, and where the next value is equal, if any are.
LineUp = tuple[Indices, Mask | None]


class Columns:
    """The training features, ranked once for all the trees that will grow on them."""

    def __init__(self, X: Floats) -> None:
        self.m, self.d = X.shape
        self.values = np.ascontiguousarray(X.T)
        # [feature, row] how many of the feature's values are lower. Small integers sort in linear time.
        ascending = zip(np.sort(self.values, axis=1), self.values, strict=True)
        self.rank = np.array(
            [lined_up.searchsorted(x) for lined_up, x in ascending], np.min_scalar_type(self.m)
        )
        self.has_ties = self.rank.sum(dtype=np.int64) < self.d * self.m * (self.m - 1) // 2

    def line_up(self, rows: Indices, size: Indices, features: Indices | None) -> LineUp:
        """For nodes of these sizes. `features` are [i, node], or None for all."""
        if features is None:
            return self._sorted(np.ascontiguousarray(self.rank[:, rows]), size)
        return self._sorted(self.rank.take(np.add(spread(features * self.m, size), rows, order="C")), size)

    def _sorted(self, rank: NDArray[Any], size: Indices) -> LineUp:
        node = np.arange(len(size), dtype=np.min_scalar_type(len(size))).repeat(size)
        order = np.lexsort((rank, node[None].repeat(len(rank), axis=0)))
        if not self.has_ties:
            return order, None
        lined_up = rank.take(order + np.arange(0, rank.size, len(node))[:, None], mode="wrap")
        return order, lined_up[:, :-1] == lined_up[:, 1:]


class RememberingColumns(Columns):
    """For trees that grow in turn. Their first questions are often the same, and so give the same nodes to sort."""

    def __init__(self, X: Floats) -> None:
        super().__init__(X)
        self.known: dict[tuple[bytes, bytes], LineUp] = {}
        self.room = 1_000_000  # positions

    def line_up(self, rows: Indices, size: Indices, features: Indices | None) -> LineUp:
        if features is not None:
            return super().line_up(rows, size, features)
        key = size.tobytes(), rows.tobytes()
        if (found := self.known.pop(key, None)) is None:
            found = super().line_up(rows, size, None)
            self.room -= found[0].size
        self.known[key] = found
        while self.room < 0:  # Forget the one that was used longest ago.
            self.room += self.known.pop(next(iter(self.known)))[0].size
        return found


def spread(each: NDArray[Any], size: Indices) -> NDArray[Any]:
    """From [..., node] to [..., example]."""
    return each.T.repeat(size, axis=0).T


class Nodes(NamedTuple):
    """Some nodes, with their examples end to end."""

    size: Indices  # [node] how many examples it has
    start: Indices  # [node] where they begin
    weight: Floats  # [node]
    mean: Floats  # [target, node]
    impurity: Floats  # [node]
    # [example, term] its share of its node's weight, then share × (target − node's mean), then 0 to make pairs
    terms: Floats

    def only(self, keep: Mask, examples: Mask) -> "Nodes":
        size = self.size[keep]
        terms = self.terms.compress(examples, axis=0)
        return Nodes(
            size, size.cumsum() - size, self.weight[keep], self.mean[:, keep], self.impurity[keep], terms
        )


class Splits(NamedTuple):
    """The best split of each node."""

    found: Mask  # [node] whether any split is allowed; if not, the rest means nothing
    feature: Indices  # [node]
    threshold: Floats  # [node]
    left_size: Indices  # [node]
    order: Indices  # [example] an order that puts each node's left examples before its right ones


def describe(targets: Floats, weight: Floats, size: Indices, criterion: str) -> Nodes:
    """The weight, mean and impurity of nodes whose examples lie end to end. `targets` are [target, example]."""
    start = size.cumsum() - size
    total = np.add.reduceat(weight, start)
    share = weight / total.repeat(size)
    # Measuring from each node's first target keeps the precision when all of them share a huge offset.
    origin = targets.take(start, axis=1)
    deviation = targets - spread(origin, size)
    shift = np.add.reduceat(share * deviation, start, axis=1)
    deviation -= spread(shift, size)
    mean, excess = origin + shift, share * deviation

    terms = np.zeros((len(weight), len(targets) // 2 * 2 + 2))
    for place, term in enumerate((share, *excess)):
        terms[:, place] = term
    if criterion == "entropy":
        impurity = entropy(mean)
    else:
        impurity = np.add.reduce(np.add.reduceat(excess * deviation, start, axis=1))
    return Nodes(size, start, total, mean, impurity, terms)


def entropy(p: Floats) -> Floats:
    """−Σ p log₂ p over the first axis, in bits."""
    return 0.0 - (p * np.log2(np.maximum(p, 1e-300))).sum(axis=0)


def gains(nodes: Nodes, order: Indices, criterion: str) -> Floats:
    """[feature, example] the fall in impurity if the node is cut just after this example of `order`."""
    # Each step of a running sum waits for the last. As complex numbers, two terms take their steps together.
    running = nodes.terms.view(np.complex128).take(order, axis=0, mode="wrap").cumsum(axis=1)
    if len(nodes.size) > 1:
        earlier = running.take(nodes.start - 1, axis=1)
        earlier[:, 0] = 0
        running -= spread(earlier.swapaxes(1, 2), nodes.size).swapaxes(1, 2)
    left, *excess = running.view(np.float64).transpose(2, 0, 1)[: 1 + len(nodes.mean)]

    # The left child has the share `left` of the weight. Its mean is the node's plus excess / left, and the
    # right child's is the node's minus excess / (1 − left).
    if criterion == "entropy":
        mean = spread(nodes.mean, nodes.size)[:, None]
        left, right = np.maximum(left, 1e-12), np.maximum(1 - left, 1e-12)
        after = left * entropy((mean + excess / left).clip(0, 1))
        after += right * entropy((mean - excess / right).clip(0, 1))
        return nodes.impurity.repeat(nodes.size) - after
    # The variance that a split removes is the variance between the two children's means.
    between = excess[0] * excess[0]
    for more in excess[1:]:
        between += more * more
    between /= np.maximum(left * (1 - left), 1e-12)
    return between


def best_splits(
    columns: Columns,
    rows: Indices,
    nodes: Nodes,
    features: Indices | None,
    criterion: str,
    min_samples_leaf: int,
    negligible: float,
) -> Splits:
    """Try every threshold of `features[:, node]`, or of all, in every node. `rows` are the examples' rows of X."""
    size, start, n = nodes.size, nodes.start, len(rows)
    position, node = np.arange(n), np.arange(len(size))
    order, tied = columns.line_up(rows, size, features)
    gain = gains(nodes, order, criterion)

    # A cut cannot part equal values, or leave a child with too few examples.
    if tied is not None:
        np.copyto(gain[:, :-1], -np.inf, where=tied)
    if min_samples_leaf == 1:
        gain[:, start - 1] = -np.inf
    else:
        on_left = position + 1 - start.repeat(size)
        gain[:, np.minimum(on_left, size.repeat(size) - on_left) < min_samples_leaf] = -np.inf

    # Take the first feature that ties with the best, then its first threshold that does.
    by_feature = np.maximum.reduceat(gain, start, axis=1)
    good_enough = np.maximum.reduce(by_feature) - (TIE * nodes.impurity + negligible)
    winner = (by_feature >= good_enough).argmax(axis=0)
    chosen = (winner * n).repeat(size) + position
    good = (gain.take(chosen) >= good_enough.repeat(size)).nonzero()[0]
    cut = good.take(good.searchsorted(start))

    feature, order = winner if features is None else features[winner, node], order.take(chosen)
    low, high = columns.values[feature, rows.take(order.take((cut, cut + 1), mode="clip"))]
    return Splits(good_enough > -np.inf, feature, halfway(low, high), cut - start + 1, order)


def halfway(low: Floats, high: Floats) -> Floats:
    """A threshold t with low ≤ t < high, even when no number lies between the two."""
    middle = low / 2 + high / 2
    return np.where(middle < high, middle, low)


def impurity_curve(
    x: ArrayLike, y: ArrayLike, criterion: str = "squared_error", sample_weight: ArrayLike | None = None
) -> tuple[Floats, Floats]:
    """Every candidate threshold of one feature, ascending, and the impurity left by splitting there.

    That impurity is the mean of the two children's, weighted by their sizes. With "gini" or "entropy", y
    holds labels.
    """
    check_choice("criterion", criterion, ("squared_error", "gini", "entropy"))
    values = as_numbers("x", x)
    if values.ndim not in (1, 2) or values.size != len(values):
        raise ValueError(f"x must be one feature, but has shape {values.shape}.")
    values = check_features(values.reshape(-1, 1))[:, 0]
    m = len(values)
    if criterion == "squared_error":
        targets = check_targets(y, m)[None]
    else:
        classes, codes = encode_labels(y, m)
        targets = one_hot(codes, len(classes))
    weight = check_weights(sample_weight, m)

    order = values.argsort(kind="stable")
    order = order[weight[order] > 0]
    node = describe(targets[:, order], weight[order], np.array([len(order)]), criterion)
    after = node.impurity - gains(node, np.arange(len(order))[None], criterion)[0, :-1]
    low, high = values[order[:-1]], values[order[1:]]
    return halfway(low, high)[low < high], np.maximum(after[low < high], 0)


def one_hot(codes: Indices, n_classes: int) -> Floats:
    """[class, example] 1 where the example is of the class, otherwise 0."""
    return (codes == np.arange(n_classes)[:, None]).astype(np.float64)
