"""A fitted tree as arrays, and the walk from its root to a leaf."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats, Indices, shares
from .sieve import MOST_NODES, sift

LEAF = -1  # in `children_left` and `children_right`
UNDEFINED = -2  # in a leaf's `feature` and `threshold`

# Walks taken at once. More would no longer fit in the processor's cache.
WALKS = 30_000
# Looking things up is the slow part of a walk, above all in a browser, so a node's facts share one record.
NODE = np.dtype([("threshold", np.float64), ("column", np.intp), ("left", np.intp)])


@dataclass(eq=False)
class Tree:
    """One entry for each node, numbered level by level from the root, 0. A right child follows its sibling.

    An example goes left if `x[feature] <= threshold`.
    """

    children_left: Indices
    children_right: Indices
    feature: Indices
    threshold: Floats
    value: Floats  # shape (nodes, 1, 1) of predictions, or (nodes, 1, classes) of class shares
    impurity: Floats
    n_node_samples: Indices
    weighted_n_node_samples: Floats
    depth: Indices

    @property
    def node_count(self) -> int:
        return len(self.feature)

    @property
    def n_leaves(self) -> int:
        return (self.node_count + 1) // 2

    @property
    def max_depth(self) -> int:
        return int(self.depth[-1])

    def gains(self) -> Floats:
        """The impurity that each node's split removes, as a share of all the weight. Zero at a leaf."""
        mass = self.impurity * (self.weighted_n_node_samples / self.weighted_n_node_samples[0])
        gain = mass - mass[self.children_left] - mass[self.children_right]
        return np.where((self.children_left != LEAF) & (gain > 1e-12 * mass), gain, 0)

    def gain_by_feature(self, d: int) -> Floats:
        return np.bincount(np.maximum(self.feature, 0), self.gains(), minlength=d).astype(np.float64)

    def importances(self, d: int) -> Floats:
        return shares(self.gain_by_feature(d))

    def pruned(self, max_leaf_nodes: int) -> "Tree":
        """The tree that grows by always splitting the leaf with most to gain, up to this many leaves."""
        if self.n_leaves <= max_leaf_nodes:
            return self
        gain = self.gains()
        priority = (-gain / (gain.max() or 1)).round(10).tolist()  # rounded, so that near ties are ties
        left = self.children_left.tolist()
        split, keep = np.zeros((2, self.node_count), dtype=bool)
        keep[0] = True
        waiting = [(priority[0], 0)]
        for _ in range(max_leaf_nodes - 1):
            _, node = heapq.heappop(waiting)
            split[node] = True
            for child in (left[node], left[node] + 1):
                keep[child] = True
                if left[child] != LEAF:
                    heapq.heappush(waiting, (priority[child], child))
        number = keep.cumsum() - 1
        return Tree(
            np.where(split, number[self.children_left], LEAF)[keep],
            np.where(split, number[self.children_right], LEAF)[keep],
            np.where(split, self.feature, UNDEFINED)[keep],
            np.where(split, self.threshold, UNDEFINED)[keep],
            self.value[keep],
            self.impurity[keep],
            self.n_node_samples[keep],
            self.weighted_n_node_samples[keep],
            self.depth[keep],
        )


def first_nodes(trees: Sequence[Tree]) -> Indices:
    """Where each tree begins when the nodes of all of them are laid end to end."""
    size = np.array([tree.node_count for tree in trees], dtype=np.intp)
    return size.cumsum() - size


def find_leaves(trees: Sequence[Tree], X: Floats) -> Indices:
    """[tree, example] the leaf that the example reaches, numbered with the trees' nodes laid end to end."""
    size = [tree.node_count for tree in trees]
    # Sifting costs about as much as 30 steps of a walk for each node, and for each value that it has to sort.
    steps = len(X) * sum(tree.max_depth for tree in trees)
    if max(size) > MOST_NODES or steps < 30 * (sum(size) + X.size + 1_000):
        return walk(trees, X)
    left = np.concatenate([tree.children_left for tree in trees])
    feature = np.concatenate([tree.feature for tree in trees])
    threshold = np.concatenate([tree.threshold for tree in trees])
    return sift(np.array(size), left, feature, threshold, X) + first_nodes(trees)[:, None]


def walk(trees: Sequence[Tree], X: Floats) -> Indices:
    """The same, with each example stepping down each tree."""
    m, roots = len(X), first_nodes(trees)
    columns = np.ascontiguousarray(X.T)
    feature = np.concatenate([tree.feature for tree in trees])
    nodes = np.empty(len(feature), dtype=NODE)
    nodes["threshold"] = np.concatenate([tree.threshold for tree in trees])
    nodes["column"] = feature * m
    nodes["left"] = np.concatenate(
        [tree.children_left + root for tree, root in zip(trees, roots, strict=True)]
    )
    # A leaf sends every example "left" to itself, so those that arrive early can wait there for the rest.
    leaves = (feature == UNDEFINED).nonzero()[0]
    nodes["threshold"][leaves], nodes["column"][leaves], nodes["left"][leaves] = np.inf, 0, leaves
    feature[leaves] = 0

    reached = np.empty((len(trees), m), dtype=np.intp)
    step = max(1, WALKS // m)
    for first in range(0, len(trees), step):
        batch = slice(first, first + step)
        root = nodes[roots[batch], None]
        node = root["left"] + (columns[feature[roots[batch]]] > root["threshold"])
        levels = max(tree.max_depth for tree in trees[batch]) - 1
        reached[batch] = descend(nodes, columns, node, np.arange(m), levels)
    return reached


def descend(nodes: NDArray[np.void], columns: Floats, node: Indices, row: Indices, levels: int) -> Indices:
    """Move each example of `row` down from its `node`, by this many levels."""
    for remaining in range(levels - 1, -1, -1):
        here = nodes.take(node, mode="wrap")  # nothing wraps; this mode only checks the bounds faster
        node = here["left"] + (columns.take(here["column"] + row, mode="wrap") > here["threshold"])
        if remaining >= 2:
            walking = here["threshold"] < np.inf
            if 2 * np.count_nonzero(walking) < walking.size:  # most have arrived: go on without them
                rows = np.broadcast_to(row, node.shape)[walking]
                node[walking] = descend(nodes, columns, node[walking], rows, remaining)
                break
    return node


def leaves_reached(trees: Sequence[Tree], X: Floats) -> Indices:
    """[example, tree] the leaf that the example reaches, by its number in its own tree."""
    return find_leaves(trees, X).T - first_nodes(trees)


def node_values(trees: Sequence[Tree]) -> Floats:
    """[node, target] with the trees' nodes laid end to end."""
    return np.concatenate([tree.value for tree in trees])[:, 0]


def values_reached(trees: Sequence[Tree], X: Floats) -> Floats:
    """[tree, example, target] the value of the leaf that the example reaches."""
    return node_values(trees).take(find_leaves(trees, X), axis=0, mode="wrap")
