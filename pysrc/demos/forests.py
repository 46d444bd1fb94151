"""Lesson 4: random forests."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, NamedTuple

import numpy as np

from demos.drawing import path, two_regions
from demos.palette import DATA, ENSEMBLE, ERROR, HELD_OUT, MEMBER, OUT_OF_BAG, TRUTH
from demos.plots import cursor, ensemble_dots, plot, rows_axis, truth_line
from demos.weather import ANSWERS, HUMIDITY, MAP, TEMPERATURE, diary, weather_map
from ensembles import (
    BaggingRegressor,
    DecisionTreeRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
    permutation_importance,
)
from ensembles.arrays import Floats, Indices
from ensembles.datasets import make_friedman1
from explorable import (
    Axis,
    Bars,
    Chart,
    Choice,
    Dots,
    Field,
    Labels,
    Line,
    Player,
    Readout,
    Scene,
    Seed,
    Slider,
    Table,
    demo,
)

PLACES = (np.arange(100) + 0.5) / 100
WAVE = np.sin(2 * np.pi * PLACES)
NOISE = 0.4  # its standard deviation


def error_bars(bias: Floats, variance: Floats) -> Chart:
    """Two squared errors, each as a bar in three parts."""
    at, noise, total = [1, 0], NOISE**2, NOISE**2 + bias + variance
    error = Axis("Squared error on new examples", (0, 0.5))
    bars = plot(error, rows_axis(["One tree", "Bagged"]), span="full", height=115)
    bars.add(Bars(at, noise, horizontal=True, color=DATA, opacity=0.4, label="Noise"))
    bars.add(Bars(at, bias, base=noise, horizontal=True, color=TRUTH, label="Bias²"))
    bars.add(
        Bars(at, variance, base=noise + bias, horizontal=True, color=ERROR, hatched=True, label="Variance")
    )
    bars.add(Labels(total, at, [f"{error:.2f}" for error in total], anchor="start", dx=5))
    return bars


def scattered_fits(name: str, fits: Floats, color: str) -> Chart:
    """One model's fit to each training set, with their average and the truth."""
    x, y = Axis("x", (0, 1), hidden=True), Axis("Prediction", (-2.4, 2.4))
    chart = plot(x, y, f"{name}, {len(fits)} times", height=150)
    chart.add(Line(PLACES, fits, color=color, width=1, opacity=0.15))
    chart.add(Line(PLACES, fits.mean(axis=0), color=color, width=2.5, label="Average"))
    chart.add(truth_line(PLACES, WAVE))
    return chart


@demo
def bias_variance(
    depth: Annotated[int, Slider(1, 10, label="Depth limit")] = 10,
    trees: Annotated[int, Slider(1, 50, label="Bagged trees k")] = 25,
    seed: Annotated[int, Seed()] = 0,
) -> Iterator[Scene]:
    """Single trees and bagged trees, each fitted to 40 training sets. The bagged fits scatter less."""
    rng = np.random.default_rng(seed)
    fits = np.empty((2, 40, len(PLACES)))  # [model, training set, place]
    for n in range(1, 41):
        X = rng.random((50, 1))
        y = np.sin(2 * np.pi * X[:, 0]).round(9) + NOISE * rng.normal(size=50)
        tree = DecisionTreeRegressor(max_depth=depth)
        bag = BaggingRegressor(tree, trees, random_state=seed + n)
        fits[:, n - 1] = [model.fit(X, y).predict(PLACES[:, None]) for model in (tree, bag)]
        if n not in (2, 10, 20, 30, 40):
            continue
        bias = ((fits[:, :n].mean(axis=1) - WAVE) ** 2).mean(axis=1)
        variance = fits[:, :n].var(axis=1).mean(axis=1)

        alone = scattered_fits("One tree", fits[0, :n], MEMBER)
        bagged = scattered_fits("Bagged", fits[1, :n], ENSEMBLE)
        readouts = {
            "tree_bias": Readout(bias[0], "Tree: bias²", format=".3f", color=MEMBER),
            "tree_variance": Readout(variance[0], "Tree: variance", format=".3f", color=MEMBER),
            "bag_bias": Readout(bias[1], "Bag: bias²", format=".3f", color=ENSEMBLE),
            "bag_variance": Readout(variance[1], "Bag: variance", format=".3f", color=ENSEMBLE),
        }
        yield Scene(alone, bagged, error_bars(bias, variance), readouts=readouts)


@demo
def who_sees_what(
    per: Annotated[str, Choice({"tree": "per tree", "split": "per split"}, label="Draw features")] = "split",
    features: Annotated[int, Slider(1, 4, label="Features in a draw")] = 2,
    seed: Annotated[int, Seed()] = 0,
) -> Scene:
    """For each of six trees: which of 200 rows it drew, and how many of its splits use features A to D."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(200, 4))
    y = 4 * X[:, 0] + 2 * X[:, 1] + 2 * X[:, 2] + X[:, 3] + rng.normal(size=200) > 0
    forest = RandomForestClassifier(6, max_features=features, features_per=per, random_state=seed).fit(X, y)
    drawn = forest.in_bag_counts_  # [tree, row]
    splits = np.array([[np.sum(t.tree_.feature == f) for f in range(4)] for t in forest.estimators_])
    roots = [t.tree_.feature[0] for t in forest.estimators_]

    trees = Axis(domain=(-5.5, 0.5), ticks={-i: f"Tree {i + 1}" for i in range(6)})
    rows = plot(Axis("Row", (0.5, 200.5)), trees, "Rows drawn (gap: left out)")
    for i, row in enumerate(drawn):
        rows.add(Field([row], (0.5, 200.5), (-i - 0.35, -i + 0.35), color=MEMBER, domain=(0, 3), opacity=1))

    tree, feature = np.indices(splits.shape).reshape(2, -1)
    letters = Axis("Feature", (-0.5, 3.5), ticks=dict(enumerate("ABCD")))
    used = plot(letters, trees, "Splits on each feature (ring: the first)")
    used.add(Field(splits[::-1] > 0, (-0.5, 3.5), (-5.5, 0.5), color=MEMBER, opacity=0.15))
    used.add(Dots(roots, -np.arange(6), color=MEMBER, size=12, hollow=True))
    used.add(Labels(feature, -tree, [count or "–" for count in splits.ravel()]))
    readouts = {
        "rows": Readout((drawn > 0).sum(axis=1).mean(), "Distinct rows per tree", format=".0f"),
        "features": Readout((splits > 0).sum(axis=1).mean(), "Features used per tree", format=".1f"),
    }
    return Scene(rows, used, readouts=readouts)


class Votes(NamedTuple):
    on_map: Floats  # [tree, cell] 1 for play
    alone: Floats  # [tree] its own test error
    training: Floats  # [k − 1] the error of the first k trees, like the next two
    out_of_bag: Floats
    test: Floats


def running_error(votes: Floats, y: Indices, counts: Floats | int = 1) -> Floats:
    """The error of the first 1, 2, … trees' majority, from the votes that count. A tie means "stay in"."""
    for_play, cast = (votes * counts).cumsum(axis=0), (np.ones_like(votes) * counts).cumsum(axis=0)
    wrong = (2 * for_play > cast) != y
    return (wrong & (cast > 0)).sum(axis=1) / (cast > 0).sum(axis=1)


@lru_cache(maxsize=4)
def count_votes(seed: int, k: int = 100) -> Votes:
    X, y, X_test, y_test = diary(seed)
    forest = RandomForestClassifier(k, random_state=seed).fit(X, y)
    on_training, on_test = forest.member_predictions(X), forest.member_predictions(X_test)
    return Votes(
        on_map=forest.member_predictions(MAP),
        alone=(on_test != y_test).mean(axis=1),
        training=running_error(on_training, y),
        out_of_bag=running_error(on_training, y, counts=forest.in_bag_counts_ == 0),
        test=running_error(on_test, y_test),
    )


def small_vote(votes: Votes, i: int, grown: bool) -> Chart:
    """One tree's map, or the empty place that waits for it."""
    x, y = Axis(domain=TEMPERATURE, hidden=True), Axis(domain=HUMIDITY, hidden=True)
    marks = [two_regions(votes.on_map[i], TEMPERATURE, HUMIDITY)] if grown else []
    return Chart(marks, x=x, y=y, title=f"Tree {i + 1}" if grown else "Not yet", span="third", height=85)


@demo
def forest_votes(
    trees: Annotated[int, Player(1, 100, interval=0.2, label="Trees k")] = 100,
    seed: Annotated[int, Seed()] = 0,
) -> Iterator[Scene]:
    """Single trees cut ragged regions. Their vote is smoother, and its error falls and then levels off."""
    yield election(count_votes(seed, 15), min(trees, 15), seed)  # the first few show while the rest grow
    yield election(count_votes(seed), trees, seed)


def election(votes: Votes, trees: int, seed: int) -> Scene:
    """The vote of a forest's first `trees` trees."""
    X, y, _, _ = diary(seed)
    k, now = np.arange(1, len(votes.alone) + 1), trees - 1
    share = votes.on_map[:trees].mean(axis=0)

    singles = [small_vote(votes, i, i < trees) for i in range(max(trees - 3, 0), max(trees, 3))]
    vote = weather_map(np.column_stack([1 - share, share]), X, y, title="The forest's vote")

    size = Axis("Trees k", (0, 101), ticks=(1, 25, 50, 75, 100))
    errors = plot(size, Axis("Days wrong", (0.1, 0.5), percent=True), "Errors", span="half", height=205)
    errors.add(cursor(trees))
    errors.add(Dots(k, votes.alone, color=MEMBER, size=1.5, label="Each tree"))
    errors.add(Line(k, votes.out_of_bag, color=ENSEMBLE, width=1.5, dash=OUT_OF_BAG, label="Out-of-bag"))
    errors.add(Line(k, votes.test, color=ENSEMBLE, dash=HELD_OUT, label="Test"))
    readouts = {
        "alone": Readout(votes.alone[:trees].mean(), "Average tree, test", format=".1%", color=MEMBER),
        "test": Readout(votes.test[now], "Forest, test", format=".1%", color=ENSEMBLE),
        "out_of_bag": Readout(votes.out_of_bag[now], "Out-of-bag", format=".1%", color=ENSEMBLE),
        "training": Readout(votes.training[now], "Training", format=".1%", color=ENSEMBLE),
    }
    return Scene(*singles, vote, errors, readouts=readouts)


PROBLEMS = {"copies": "Noisy copies", "friedman": "Friedman #1"}


@lru_cache(maxsize=2)
def problem(name: str, seed: int) -> tuple[Floats, Floats]:
    """600 rows of ten features, and a target scaled so that always guessing its mean has an error of 1."""
    if name == "copies":
        rng = np.random.default_rng(seed)
        y = rng.normal(size=600)
        X = y[:, None] + 0.5 * rng.normal(size=(600, 10))
    else:
        X, y = make_friedman1(600, noise=1, random_state=seed)
    return X, y / y.std()


@lru_cache(maxsize=500)
def measure(name: str, features: int, k: int, seed: int) -> tuple[float, float, float]:
    """v, c and the squared error of a forest of k trees, trained on 100 rows and tested on 500."""
    X, y = problem(name, seed)
    forest = RandomForestRegressor(k, max_features=features, random_state=seed + k).fit(X[:100], y[:100])
    errors = forest.member_predictions(X[100:]) - y[100:]  # [tree, test row]
    products = errors @ errors.T / 500  # [tree, tree] the mean of εᵢεⱼ
    same = np.eye(k, dtype=bool)
    return products[same].mean(), products[~same].mean(), (errors.mean(axis=0) ** 2).mean()


@demo
def decorrelation(
    features: Annotated[int, Slider(1, 10, label="Features per split")] = 10,
    data: Annotated[str, Choice(PROBLEMS, label="Data")] = "copies",
    seed: Annotated[int, Seed()] = 0,
) -> Iterator[Scene]:
    """Trying fewer features makes each tree worse but the trees less alike. Ten trees predict a hundred."""
    tried, now = range(1, 11), features - 1
    v, c, _ = np.transpose([measure(data, n, 10, seed) for n in tried])
    predicted = v / 100 + 99 * c / 100  # equation 7.51 with k = 100
    for checked in ([], [features], tried):  # large forests take a while, so the chosen one comes first
        measured = [measure(data, n, 100, seed)[2] for n in checked]
        chosen = measure(data, features, 100, seed)[2] if checked else np.nan

        x = Axis("Features per split", (0.5, 10.5), ticks=tried)
        whole, zoomed = ((0, 0.3), (0.02, 0.11)) if data == "copies" else ((0, 1.8), (0.15, 0.75))
        ten = plot(x, Axis("Squared error", whole), "Measured on ten trees")
        ten.add(cursor(features))
        ten.add(Line(tried, v, color=MEMBER, label="Whole error v"))
        ten.add(Line(tried, c, color=MEMBER, dash="dashed", label="Shared part c"))

        hundred = plot(x, Axis("Squared error", zoomed), "A forest of a hundred")
        hundred.add(cursor(features))
        hundred.add(Line(tried, predicted, color=ENSEMBLE, label="Predicted by 7.51"))
        hundred.add(ensemble_dots(checked, measured, "Measured", size=5))
        readouts = {
            "v": Readout(v[now], "One tree, v", format=".3f", color=MEMBER),
            "correlation": Readout(c[now] / v[now], "Correlation, c/v", format=".2f", color=MEMBER),
            "predicted": Readout(predicted[now], "Forest, predicted", format=".3f", color=ENSEMBLE),
            "measured": Readout(chosen, "Forest, measured", format=".3f", color=ENSEMBLE),
        }
        yield Scene(ten, hundred, readouts=readouts)


CLUES = ("Rain", "Cold", "Wind", "Coin", "Ticket")


def raffle_days(m: int, tickets: int, rng: np.random.Generator) -> tuple[Floats, Indices]:
    """Three yes/no features that matter, then a coin toss and a raffle ticket's number, which do not."""
    X = np.floor(rng.random((m, 5)) * (2, 2, 2, 2, tickets))
    rain, cold, wind = X[:, :3].T == 1
    play = ~rain & ~(cold & wind)
    return X, (play ^ (rng.random(m) < 0.15)).astype(np.intp)


def importance_bars(values: Floats, title: str, label: str, domain: tuple[float, float]) -> Chart:
    at, texts = -np.arange(5), [f"{v:z.1%}".replace("-", "−") for v in values]
    clues = Axis(domain=(-4.6, 0.6), ticks={-i: name for i, name in enumerate(CLUES)})
    bars = plot(Axis(label, domain, percent=True), clues, title, height=190)
    bars.add(Bars(at[:3], values[:3], horizontal=True, color=ENSEMBLE, label="Matters"))
    bars.add(Bars(at[3:], values[3:], horizontal=True, color=DATA, hatched=True, label="Pure noise"))
    bars.add(Labels(np.maximum(values, 0), at, texts, anchor="start", dx=4))
    return bars


@demo
def reading(
    tickets: Annotated[int, Slider(2, 1000, log=True, label="Ticket numbers")] = 1000,
    leaf: Annotated[int, Slider(1, 60, label="Smallest leaf")] = 1,
    seed: Annotated[int, Seed()] = 0,
) -> Scene:
    """Two rankings of a forest's features, only the first fooled by noise, and one day's many paths."""
    rng = np.random.default_rng(seed)
    (X, y), held_out = raffle_days(400, tickets, rng), raffle_days(600, tickets, rng)
    forest = RandomForestClassifier(25, min_samples_leaf=leaf, random_state=seed).fit(X, y)
    falls = permutation_importance(forest, *held_out, n_repeats=2, random_state=seed).importances_mean
    today = [0, 1, 0, 1, tickets // 2]  # dry, cold and calm
    asked = [[CLUES[f] for f in t.tree_.feature[path(t.tree_, today)[:-1]]] for t in forest.estimators_]

    gains = importance_bars(forest.feature_importances_, "Impurity importance", "Share of all gains", (0, 1))
    lost = importance_bars(falls, "Permutation importance", "Accuracy lost", (-0.05, 0.45))
    begins = [" → ".join(names[:3] + ["…"] * (len(names) > 3)) for names in asked[:3]]
    says = [ANSWERS[vote] for vote in forest.member_predictions([today])[:3, 0]]
    table = Table({"Tree": "123", "Asks about": begins, "Says": says}, title="A dry, cold, calm day")
    readouts = {
        "questions": Readout(sum(map(len, asked)), "Questions asked that day"),
        "ticket": Readout(forest.feature_importances_[-1], "Ticket's share of gains", format=".1%"),
        "validation": Readout(1 - forest.score(*held_out), "Validation error", format=".1%", color=ENSEMBLE),
    }
    return Scene(gains, lost, table, readouts=readouts)
