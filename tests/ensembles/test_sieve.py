from unittest.mock import patch

import numpy as np
import pytest

from ensembles import GradientBoostingRegressor, RandomForestRegressor, sieve, structure
from ensembles.structure import find_leaves, first_nodes, walk


def sifted(trees, X):
    size = np.array([tree.node_count for tree in trees])
    names = "children_left", "feature", "threshold"
    nodes = (np.concatenate([getattr(tree, name) for tree in trees]) for name in names)
    return sieve.sift(size, *nodes, X) + first_nodes(trees)[:, None]


@pytest.mark.parametrize("m", [1, 63, 64, 65, 2048, 4100])
@pytest.mark.parametrize("leaves", [2, 3, 65, 128])
def test_sifting_reaches_the_leaves_that_a_walk_does(m, leaves):
    rng = np.random.default_rng(m)
    X = rng.integers(0, 12, (400, 4)).astype(float) * [1, 1, 1, 0]
    forest = RandomForestRegressor(5, max_leaf_nodes=leaves, random_state=0).fit(X, rng.normal(size=400))
    unsplit = RandomForestRegressor(1).fit(X, np.ones(400))
    trees = [member.tree_ for member in (*unsplit.estimators_, *forest.estimators_)]
    assert [tree.n_leaves for tree in trees[:2]] == [1, leaves]
    # Half of these lie on a threshold.
    queries = rng.integers(-2, 26, (m, 4)) / 2
    assert np.array_equal(sifted(trees, queries), walk(trees, queries))


@pytest.mark.parametrize(("depth", "m", "is_sifted"), [(3, 3000, True), (3, 10, False), (12, 9000, False)])
def test_only_many_examples_and_small_trees_are_sifted(depth, m, is_sifted):
    rng = np.random.default_rng(0)
    model = GradientBoostingRegressor(n_estimators=40, max_depth=depth)
    trees = model.fit(rng.random((2000, 2)), rng.random(2000))._trees()
    with patch.object(structure, "sift", wraps=sieve.sift) as sift:
        assert np.array_equal(find_leaves(trees, X := rng.random((m, 2))), walk(trees, X))
    assert sift.called == is_sifted
