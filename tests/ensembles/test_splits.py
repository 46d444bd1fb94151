import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ensembles import DecisionTreeClassifier, DecisionTreeRegressor, impurity_curve
from ensembles.splits import Columns, RememberingColumns

CRITERIA = ["squared_error", "gini", "entropy"]


def impurity(y, weight, criterion):
    if criterion == "squared_error":
        return np.average((y - np.average(y, weights=weight)) ** 2, weights=weight)
    p = np.array([weight[y == label].sum() for label in set(y)]) / weight.sum()
    return 1 - (p**2).sum() if criterion == "gini" else -(p * np.log2(p)).sum()


def every_split(X, y, weight, criterion, min_leaf=1):
    """(feature, threshold, impurity left), the slow and obvious way."""
    for feature, x in enumerate(X.T):
        values = np.unique(x)
        for threshold in (values[:-1] + values[1:]) / 2:
            sides = x <= threshold, x > threshold
            if min(side.sum() for side in sides) >= min_leaf:
                after = sum(weight[side].sum() * impurity(y[side], weight[side], criterion) for side in sides)
                yield feature, threshold, after / weight.sum()


# Three features, a target and a weight, all with so few values that ties and duplicates abound.
tables = st.lists(st.tuples(*[st.integers(0, 3)] * 4, st.integers(1, 3)), min_size=1, max_size=25).map(
    lambda rows: np.array(rows, dtype=float)
)


@pytest.mark.parametrize("criterion", CRITERIA)
@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(table=tables, min_leaf=st.integers(1, 3))
def test_every_node_takes_the_first_of_the_best_splits(criterion, table, min_leaf):
    X, y, weight = table[:, :3], table[:, 3], table[:, 4]
    kind = DecisionTreeRegressor if criterion == "squared_error" else DecisionTreeClassifier
    tree = kind(criterion=criterion, min_samples_leaf=min_leaf).fit(X, y, weight).tree_

    def check(node, rows):
        assert tree.n_node_samples[node] == len(rows)
        assert tree.impurity[node] == pytest.approx(impurity(y[rows], weight[rows], criterion))
        splits = list(every_split(X[rows], y[rows], weight[rows], criterion, min_leaf))
        if not splits or len(set(y[rows])) == 1:
            assert tree.children_left[node] == -1
            return
        lowest = min(after for _, _, after in splits)
        feature, threshold, _ = next(split for split in splits if split[2] < lowest + 1e-10)
        assert (tree.feature[node], tree.threshold[node]) == (feature, threshold)
        left = X[rows, feature] <= threshold
        check(tree.children_left[node], rows[left])
        check(tree.children_right[node], rows[~left])

    check(0, np.arange(len(y)))


@pytest.mark.parametrize("criterion", CRITERIA)
@settings(derandomize=True, database=None, deadline=None, max_examples=30)
@given(table=tables)
def test_the_impurity_curve_covers_every_threshold(criterion, table):
    x, y, weight = table[:, :1], table[:, 3], table[:, 4]
    expected = np.reshape(list(every_split(x, y, weight, criterion)), (-1, 3))
    thresholds, after = impurity_curve(x[:, 0], y, criterion, weight)
    np.testing.assert_array_equal(thresholds, expected[:, 1])
    np.testing.assert_allclose(after, expected[:, 2], atol=1e-12)


def test_the_impurity_curve_takes_one_feature():
    with pytest.raises(ValueError, match="one feature"):
        impurity_curve([[1, 2], [3, 4]], [0, 1])


@pytest.mark.parametrize("low", [1.0, np.nextafter(1.0, 2), 1.7e308, -1.7e308, 5e-324])
def test_neighbouring_numbers_can_be_parted(low):
    X = [[low], [np.nextafter(low, np.inf)]]
    assert DecisionTreeRegressor().fit(X, [0, 1]).predict(X).tolist() == [0, 1]


def test_a_wild_target_does_not_blur_the_splits_of_other_nodes(friedman):
    X, y = friedman
    wild = DecisionTreeRegressor(max_depth=4).fit(
        np.vstack([X - 10, X]), np.concatenate([1e14 + 1e10 * y, 1e-6 * y])
    )
    np.testing.assert_allclose(
        wild.predict(X), 1e-6 * DecisionTreeRegressor(max_depth=3).fit(X, y).predict(X)
    )


def test_more_rows_than_fit_in_sixteen_bits_still_sort():
    x = np.random.default_rng(0).permutation(70_000)
    assert DecisionTreeRegressor().fit(x[:, None], x > 68_000).tree_.threshold.tolist() == [68_000.5, -2, -2]


@pytest.mark.parametrize("room", [0, 500, 10**6])
def test_columns_that_remember_sort_alike_within_their_room(room):
    rng = np.random.default_rng(0)
    X = rng.integers(0, 9, (40, 3)).astype(float)
    plain, remembering = Columns(X), RememberingColumns(X)
    remembering.room = room
    orders = [rng.permutation(40) for _ in range(4)]
    for _ in range(60):
        left = rng.choice([10, 25])
        nodes = orders[rng.integers(4)], np.array([left, 40 - left]), None
        np.testing.assert_equal(remembering.line_up(*nodes), plain.line_up(*nodes))
    assert len(remembering.known) == min(8, room // X.size)
