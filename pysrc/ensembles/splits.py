"""The search for the best split, in many nodes at once.

To find one node's best split on one feature, sort its examples by that feature and move them from right to
left one at a time. Running sums then give the fall in impurity at every threshold. Python loops are slow, so
here the examples of all the nodes lie end to end in one array, and one sort and one running sum serve them
all. Arrays are indexed [target, feature, example], without the axes that they do not need.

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


class Columns:
    """The training features, ranked once for all the trees that will grow on them."""

    def __init__(self, X: Floats) -> None:
        self.m, self.d = X.shape
        self.values = np.ascontiguousarray(X.T)
        # How many of the feature's values are lower.
        ascending = zip(np.sort(self.values, axis=1), self.values, strict=True)
        self.rank = np.array([lined_up.searchsorted(x) for lined_up, x in ascending], dtype=np.intp)
        self.has_ties = self.rank.sum(dtype=np.int64) < self.d * self.m * (self.m - 1) // 2

    def ranks(self, rows: Indices, size: Indices, features: Indices | None) -> Indices:
        """[feature, example] for nodes of these sizes."""
        if features is None:
            return self.rank[:, rows]
        return self.rank.take(np.add(spread(features * self.m, size), rows, order="C"))


def spread(each: NDArray[Any], size: Indices) -> NDArray[Any]:
    """From [..., node] to [..., example]. In a browser each copy has a price, so an example's numbers go in one."""
    return each.T.repeat(size, axis=0).T


class Nodes(NamedTuple):
    """Some nodes, with their examples end to end."""

    size: Indices  # [node] how many examples it has
    start: Indices  # [node] where they begin
    weight: Floats  # [node]
    mean: Floats  # [target, node]
    impurity: Floats  # [node]
    # [1 + target, example] the example's share of its node's weight, then share × (target − node's mean)
    terms: Floats

    def only(self, keep: Mask, examples: Mask) -> "Nodes":
        size = self.size[keep]
        terms = self.terms.compress(examples, axis=1)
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
    """The weight, mean and impurity of nodes whose examples lie end to end."""
    start = size.cumsum() - size
    total = np.add.reduceat(weight, start)
    # Measuring from each node's first target keeps the precision when all of them share a huge offset.
    origin = targets.take(start, axis=1)
    deviation = targets - origin.repeat(size, axis=1)
    shift = np.add.reduceat(weight * deviation, start, axis=1) / total
    deviation -= shift.repeat(size, axis=1)
    mean = origin + shift

    terms = np.empty((1 + len(targets), len(weight)))
    np.divide(weight, total.repeat(size), out=terms[0])
    np.multiply(terms[0], deviation, out=terms[1:])
    if criterion == "entropy":
        impurity = entropy(mean)
    else:
        impurity = np.add.reduce(np.add.reduceat(terms[1:] * deviation, start, axis=1))
    return Nodes(size, start, total, mean, impurity, terms)


def entropy(p: Floats) -> Floats:
    """−Σ p log₂ p over the first axis, in bits."""
    return 0.0 - (p * np.log2(np.maximum(p, 1e-300))).sum(axis=0)


def gains(nodes: Nodes, order: Indices, criterion: str) -> Floats:
    """[feature, example] the fall in impurity if the node is cut just after this example of `order`."""
    # The second of two classes mirrors the first, so it is enough to count the first one twice.
    mirrored = criterion == "gini" and len(nodes.mean) == 2
    terms = (nodes.terms[:2] if mirrored else nodes.terms).T.take(order, axis=0).transpose(2, 0, 1)
    running = terms.cumsum(axis=2, out=np.empty(terms.shape))
    if len(nodes.size) > 1:
        earlier = running.take(nodes.start - 1, axis=2)
        earlier[:, :, 0] = 0
        running -= spread(earlier, nodes.size)
    left, excess = running[0], running[1:]

    # The left child has the share `left` of the weight. Its mean is the node's plus excess / left, and the
    # right child's is the node's minus excess / (1 − left).
    if criterion == "entropy":
        mean = nodes.mean.repeat(nodes.size, axis=1)[:, None]
        left, right = np.maximum(left, 1e-12), np.maximum(1 - left, 1e-12)
        after = left * entropy((mean + excess / left).clip(0, 1))
        after += right * entropy((mean - excess / right).clip(0, 1))
        return nodes.impurity.repeat(nodes.size) - after
    # The variance that a split removes is the variance between the two children's means.
    excess *= excess
    between = excess[0] if len(excess) == 1 else excess.sum(axis=0)
    between /= np.maximum(left * (1 - left), 1e-12)
    return 2 * between if mirrored else between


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

    # Sort by node first and by feature value second. Small integers sort in linear time.
    rank = columns.ranks(rows, size, features)
    keys = np.empty((2, *rank.shape), dtype=np.min_scalar_type(max(columns.m, len(size))))
    keys[0], keys[1] = rank, node.repeat(size)
    order = np.lexsort(keys)
    gain = gains(nodes, order, criterion)

    # A cut cannot part equal values, or leave a child with too few examples.
    if columns.has_ties:
        lined_up = keys[0].take(order + n * np.arange(len(order))[:, None])
        np.copyto(gain[:, :-1], -np.inf, where=lined_up[:, :-1] == lined_up[:, 1:])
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
