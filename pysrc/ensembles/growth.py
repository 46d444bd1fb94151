"""Growing trees: all the nodes of one depth at once, and many trees side by side."""

from __future__ import annotations

from typing import Any

import numpy as np

from .arrays import Floats, Indices, Mask
from .rules import Rules
from .sampling import Seeds, new_seeds, spawn
from .splits import Columns, Nodes, RememberingColumns, Splits, best_splits, describe
from .structure import LEAF, UNDEFINED, Tree, walk

# Numbers in the split search's largest array. Trees grow in batches of this size, which bounds the memory.
BATCH = 60_000


def grow_from(level: Level, columns: Columns, rules: Rules) -> list[Tree]:
    """Lesson 3's recipe: split each node where that leaves the least impurity, then do the same to its halves."""
    record = Record()
    while True:
        # Measure each node's mean, which it predicts if it stays a leaf, and its impurity G.
        nodes = level.describe(rules.criterion)
        record.add_level(level.tree, nodes)
        if record.depth == rules.max_depth:
            break

        # Go on with the nodes that are still mixed, and large enough to split.
        nodes = level.keep(
            nodes, (nodes.impurity > rules.negligible) & (nodes.size >= rules.min_samples_split)
        )
        if len(nodes.size) == 0:
            break

        # Find each one's question with the lowest (m_L·G_L + m_R·G_R) / m. The two answers are the next level.
        splits = search(columns, level.rows(), nodes, level.features(columns.d), rules)
        parents, splits = level.split(splits)
        if len(parents) == 0:
            break
        record.add_splits(parents, splits.feature, splits.threshold)
    return record.trees(level.is_mirrored)


def grow(
    columns: Columns,
    targets: Floats,
    weights: Floats,
    rules: Rules,
    seeds: Seeds | None = None,
    allowed: Indices | None = None,
) -> list[Tree]:
    """Grow one tree for each row of `weights`.

    targets: [target, tree, example], with a single entry on the middle axis if the trees share them.
    weights: [tree, example]. A tree does not see examples of weight zero.
    seeds: [tree], to try the features in a random order at each node. Without them, all are tried in order.
    allowed: [tree, i] the features that each tree may use, if not all. It needs seeds.
    """
    step = max(1, BATCH // (columns.m * rules.max_features * max(1, len(targets) - 1)))
    trees: list[Tree] = []
    for first in range(0, len(weights), step):
        batch = slice(first, first + step)
        roots = Level(
            targets if targets.shape[1] == 1 else targets[:, batch],
            weights[batch],
            None if seeds is None else seeds[batch],
            None if allowed is None else allowed[batch],
            is_mirrored=rules.criterion == "gini" and len(targets) == 2,
        )
        trees += grow_from(roots, columns, rules)
    return trees if rules.max_leaf_nodes is None else [tree.pruned(rules.max_leaf_nodes) for tree in trees]


class Grower:
    """Grows trees on the same X, round after round, for an ensemble whose members come in turn."""

    def __init__(self, X: Floats, rules: Rules, rng: np.random.Generator) -> None:
        self.X, self.columns, self.rules, self.rng = X, RememberingColumns(X), rules, rng

    def tree(self, targets: Floats, weight: Floats) -> Tree:
        """One tree for all of `targets`, [target, example]."""
        return grow(self.columns, targets[:, None], weight[None], self.rules, self._seeds(1))[0]

    def tree_for_each(self, r: Floats, weight: Floats) -> tuple[list[Tree], Indices]:
        """A tree for r, or for each of its columns, and in r's shape the leaf that each entry falls in."""
        k = r[0].size
        trees = grow(
            self.columns, r.T.reshape(1, k, -1), weight[None].repeat(k, 0), self.rules, self._seeds(k)
        )
        return trees, walk(trees, self.X).T.reshape(r.shape)

    def _seeds(self, k: int) -> Seeds | None:
        return new_seeds(self.rng, k) if self.rules.max_features < self.columns.d else None


class Level:
    """The nodes of one depth, in all the trees that grow together. It starts as their roots."""

    def __init__(
        self,
        targets: Floats,
        weights: Floats,
        seeds: Seeds | None,
        allowed: Indices | None,
        is_mirrored: bool,
    ) -> None:
        # The second of two classes mirrors the first, so the first is enough to find the splits.
        self.is_mirrored = is_mirrored
        targets = targets[:1] if is_mirrored else targets
        # List every example once for each tree that sees it, with its row, its weight and its targets.
        listed = np.empty((*weights.shape, 2 + len(targets)))
        for place, numbers in enumerate((np.arange(weights.shape[1]), weights, *targets)):
            listed[:, :, place] = numbers
        seen = weights > 0
        # Those not yet in a leaf, by node.
        self.examples = listed.reshape(weights.size, -1).compress(seen.ravel(), axis=0)
        self.allowed = allowed
        # Each of these has an entry for each node. Its `place` counts from the left of the whole level.
        self.size, self.seeds = seen.sum(axis=1), seeds
        self.tree = self.place = np.arange(len(weights))

    def describe(self, criterion: str) -> Nodes:
        numbers = self.examples.T[1:].copy()
        return describe(numbers[1:], numbers[0], self.size, criterion)

    def rows(self) -> Indices:
        """[example] its row of X."""
        return self.examples[:, 0].astype(np.intp)

    def features(self, d: int) -> Indices | None:
        """[i, node] the features that each node may use, in the order that it tries them. None for all, in order."""
        if self.seeds is None:
            return None
        return shuffle_features(self.seeds, d, None if self.allowed is None else self.allowed[self.tree])

    def keep(self, nodes: Nodes, chosen: Mask) -> Nodes:
        """Go on with the chosen nodes only, and return them. The others become leaves."""
        return nodes if np.count_nonzero(chosen) == len(chosen) else nodes.only(chosen, self._keep(chosen))

    def split(self, splits: Splits) -> tuple[Indices, Splits]:
        """Move down to the children. Returns the places of the nodes that had a split, and their splits."""
        self.examples = self.examples.take(splits.order, axis=0, mode="wrap")
        if np.count_nonzero(found := splits.found) < len(found):
            self._keep(found)
            splits = splits._replace(
                feature=splits.feature[found],
                threshold=splits.threshold[found],
                left_size=splits.left_size[found],
            )
        parents, size = self.place, np.empty(2 * len(self.size), dtype=np.intp)
        size[0::2], size[1::2] = splits.left_size, self.size - splits.left_size
        self.size, self.tree, self.place = size, self.tree.repeat(2), np.arange(len(size))
        if self.seeds is not None:
            self.seeds = spawn(self.seeds, 2).ravel()
        return parents, splits

    def _keep(self, chosen: Mask) -> Mask:
        examples = chosen.repeat(self.size)
        self.examples = self.examples.compress(examples, axis=0)
        self.size, self.tree, self.place = self.size[chosen], self.tree[chosen], self.place[chosen]
        if self.seeds is not None:
            self.seeds = self.seeds[chosen]
        return examples


def shuffle_features(seeds: Seeds, d: int, allowed: Indices | None) -> Indices:
    """[i, node] the features that each node may use, in a random order."""
    # A seed's first two numbers go to the node's children. Its numbers all differ, so the sort has no ties.
    order = spawn(seeds, d if allowed is None else allowed.shape[1], skip=2).argsort(axis=1)
    return (order if allowed is None else np.take_along_axis(allowed, order, axis=1)).T


def search(columns: Columns, rows: Indices, nodes: Nodes, features: Indices | None, rules: Rules) -> Splits:
    """Search each node's first `max_features` features, or, if all are constant, the next that is not."""
    settings = rules.criterion, rules.min_samples_leaf, rules.negligible
    if features is None:
        return best_splits(columns, rows, nodes, None, *settings)
    drawn = features[: rules.max_features]
    splits = best_splits(columns, rows, nodes, drawn, *settings)
    if len(drawn) == len(features) or splits.found.all():
        return splits

    stuck = ~splits.found
    size = nodes.size[stuck]
    start = size.cumsum() - size
    x = columns.values[features[:, stuck].repeat(size, axis=1), rows[stuck.repeat(nodes.size)]]
    varies = np.minimum.reduceat(x, start, axis=1) < np.maximum.reduceat(x, start, axis=1)
    first_varying = np.zeros(len(stuck), dtype=np.intp)
    first_varying[stuck] = varies.argmax(axis=0)
    again = first_varying >= len(drawn)
    if again.any():
        examples = again.repeat(nodes.size)
        spare = features[first_varying[again], again][None]
        second = best_splits(columns, rows[examples], nodes.only(again, examples), spare, *settings)
        splits.found[again], splits.feature[again] = second.found, second.feature
        splits.threshold[again], splits.left_size[again] = second.threshold, second.left_size
        splits.order[examples] = examples.nonzero()[0][second.order]
    return splits


class Record:
    """The nodes grown so far, numbered level by level across all the trees."""

    def __init__(self) -> None:
        self.levels: list[tuple[Indices, Floats, Floats, Indices, Floats]] = []
        self.splits: list[tuple[Indices, Indices, Floats]] = []
        self.count = 0
        self.depth = -1

    def add_level(self, tree: Indices, nodes: Nodes) -> None:
        self.levels.append((tree, nodes.mean.T, nodes.impurity, nodes.size, nodes.weight))
        self.depth += 1
        self.count += len(tree)

    def add_splits(self, parents: Indices, feature: Indices, threshold: Floats) -> None:
        """Note the questions of the nodes at these places in the last level."""
        first = self.count - len(self.levels[-1][0])
        self.splits.append((first + parents, feature, threshold))

    def trees(self, is_mirrored: bool) -> list[Tree]:
        """Sort the nodes into their k trees."""
        k = len(self.levels[0][0])
        tree, mean, impurity, size, weight = map(np.concatenate, zip(*self.levels, strict=True))
        if is_mirrored:
            mean, impurity = np.hstack([mean, 1 - mean]), 2 * impurity
        depth = np.arange(len(self.levels)).repeat([len(level[0]) for level in self.levels])
        left, right = np.full((2, self.count), LEAF, dtype=np.intp)
        feature = np.full(self.count, UNDEFINED, dtype=np.intp)
        threshold = feature.astype(np.float64)

        order = tree.argsort(kind="stable")
        counts = np.bincount(tree)
        ends = counts.cumsum()
        if self.splits:
            parents, features, thresholds = map(np.concatenate, zip(*self.splits, strict=True))
            number = np.empty(self.count, dtype=np.intp)  # of each node within its own tree
            number[order] = np.arange(self.count) - (ends - counts).repeat(counts)
            # After the k roots, the nodes come in pairs, in the order of their parents.
            left[parents], right[parents] = number[k::2], number[k + 1 :: 2]
            feature[parents], threshold[parents] = features, thresholds

        arrays: list[Any] = [left, right, feature, threshold, mean[:, None], impurity, size, weight, depth]
        if k == 1:
            return [Tree(*arrays)]
        arrays = [array[order] for array in arrays]
        bounds = zip((ends - counts).tolist(), ends.tolist(), strict=True)
        return [Tree(*[array[start:end] for array in arrays]) for start, end in bounds]
