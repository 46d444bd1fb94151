"""Lesson 7: forests and boosting, side by side."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, Any

import numpy as np
from numpy.typing import ArrayLike

from demos import arena
from demos.arena import MOST_TREES, SHAPES, SQUARE, Labelled, Result
from demos.drawing import class_dots, two_regions
from demos.mislabelling import FLIPPED, RATE, REPEATS, TREES, boosting_errors, forest_error
from demos.palette import BOOSTED, CLASS_SHAPES, CLASSES, DATA, ENSEMBLE, HELD_OUT, MEMBER, TRUTH
from demos.plots import data_dots, ensemble_dots, fitted, plot, rows_axis, square_plot, truth_line
from ensembles import (
    DecisionTreeClassifier,
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    LogisticRegression,
    RandomForestClassifier,
    RandomForestRegressor,
)
from ensembles.arrays import Floats, Indices
from ensembles.datasets import load_breast_cancer, make_friedman1
from ensembles.model_selection import StratifiedKFold
from explorable import (
    Axis,
    Band,
    Bars,
    Chart,
    Choice,
    Dots,
    Handles,
    Line,
    Points,
    Readout,
    Rule,
    Scene,
    Seed,
    Slider,
    Table,
    Toggle,
    demo,
)

OWN = ((-0.85, -0.55, 0), (0.55, 0.85, 0), (0.3, -0.25, 1), (-0.3, 0.25, 1))
OWN_POINTS = Points(
    SQUARE, SQUARE, classes=("Blue", "Orange"), count=(2, 60), label="Your points", group="Data"
)


def boosting_dots(x: ArrayLike, y: ArrayLike, label: str | None = None, *, size: float = 4.5) -> Dots:
    """Squares, where the forest has diamonds."""
    return Dots(x, y, color=BOOSTED, shape="square", size=size, label=label)


@demo
def playground(
    shape: Annotated[str, Choice(list(SHAPES), label="Shape", group="Data")] = "Rings",
    examples: Annotated[int, Slider(0, 400, 20, label="Random examples", group="Data")] = 200,
    noise: Annotated[float, Slider(0, 0.4, 0.02, label="Noise", group="Data")] = 0.2,
    points: Annotated[Labelled, OWN_POINTS] = OWN,
    seed: Annotated[int, Seed(group="Data")] = 2,
    trees: Annotated[int, Slider(1, MOST_TREES, label="Trees", group="Forest")] = 100,
    leaf: Annotated[int, Slider(1, 30, label="Smallest leaf", group="Forest")] = 1,
    features: Annotated[int, Choice([1, 2], label="Features per split", group="Forest")] = 1,
    rounds: Annotated[int, Slider(1, MOST_TREES, label="Rounds", group="Boosting")] = 100,
    rate: Annotated[float, Slider(0.01, 1, log=True, label="Learning rate ρ", group="Boosting")] = 0.1,
    depth: Annotated[int, Slider(1, 6, label="Depth", group="Boosting")] = 2,
    subsample: Annotated[float, Slider(0.5, 1, 0.1, label="Boosting's row share", group="More")] = 1,
    tree_depth: Annotated[int, Slider(1, 12, label="Single tree's depth", group="More")] = 12,
) -> Iterator[Scene]:
    """One tree, a forest and boosting learn the same two classes. Below, their errors as trees are added."""
    problem = arena.Problem(shape, examples, noise, points, seed)
    tree = arena.tree(problem, tree_depth)

    # Rough ensembles keep up with a moving hand, and the real ones replace them in turn.
    forest = arena.forest(problem, leaf, features, arena.ROUGH_TREES)
    boosting = arena.rough_boosting(problem, rate, depth, subsample)
    yield contest(problem, tree, forest, trees, boosting, rounds)
    forest = arena.forest(problem, leaf, features)
    yield contest(problem, tree, forest, trees, boosting, rounds)
    boosting = arena.boosting(problem, rate, depth, subsample)
    yield contest(problem, tree, forest, trees, boosting, rounds)


def contest(
    problem: arena.Problem, tree: Result, forest: Result, trees: int, boosting: Result, rounds: int
) -> Scene:
    """The three models' maps and errors, with this many trees in the forest and rounds of boosting."""
    (X, y), examples = problem.training(), problem.examples
    inside = np.flatnonzero(np.abs(X[:examples]).max(axis=1, initial=0) < SQUARE[1])
    colors, shapes = [CLASSES[c] for c in y[examples:]], [CLASS_SHAPES[c] for c in y[examples:]]
    maps = []
    for name, model, size in (
        ("One tree", tree, 1),
        ("Forest", forest, trees),
        ("Boosting", boosting, rounds),
    ):
        picture = square_plot(SQUARE, f"{name} (rough)" if model.rough else name)
        picture.add(two_regions(model.chance[model.stage(size)], SQUARE, SQUARE))
        picture.add(class_dots(X[inside], y[inside], size=1.7))
        picture.add(Handles("points", X[examples:, 0], X[examples:, 1], color=colors, shape=shapes, size=4))
        maps.append(picture)

    by_forest, by_boosting = forest.error[forest.stage(trees)], boosting.error[boosting.stage(rounds)]
    wrong = Axis("Validation error", (0, 0.55), percent=True)
    curves = plot(Axis("Trees", (0, MOST_TREES + 2)), wrong, span="full", height=180)
    curves.add(Rule(y=tree.error[0], color=MEMBER, width=1.5, dash=HELD_OUT, label="One tree"))
    curves.add(Line(forest.sizes, forest.error, color=ENSEMBLE))
    curves.add(Line(boosting.sizes, boosting.error, color=BOOSTED))
    curves.add(ensemble_dots(forest.sizes[9::20], forest.error[9::20], size=3))
    curves.add(boosting_dots(boosting.sizes[9::20], boosting.error[9::20], size=2.5))
    curves.add(ensemble_dots(trees, by_forest, "Forest"))
    curves.add(boosting_dots(rounds, by_boosting, "Boosting"))

    def score(model: Result, error: float, label: str, color: str) -> Readout:
        return Readout(f"≈{error:.0%}" if model.rough else error, label, format=".1%", color=color)

    readouts = {
        "tree": score(tree, tree.error[0], "Tree's error", MEMBER),
        "forest": score(forest, by_forest, "Forest's", ENSEMBLE),
        "boosting": score(boosting, by_boosting, "Boosting's", BOOSTED),
    }
    return Scene(*maps, curves, readouts=readouts)


FEATURES = 8


@lru_cache(maxsize=4)
def friedman_fit(rate: float | None, seed: int) -> tuple[Any, Floats, Floats]:
    """Boosting at this rate, or a forest if there is none, trained on 200 examples; and 500 to test it on."""
    X, y = make_friedman1(700, FEATURES, noise=1, random_state=seed)
    model = (
        RandomForestRegressor(TREES, random_state=seed)
        if rate is None
        else GradientBoostingRegressor(n_estimators=TREES, learning_rate=rate)
    )
    return model.fit(X[:200], y[:200]), X[200:], y[200:]


def effort(members: Any) -> Floats:
    """Each tree's share of the work of training, counted as the examples that its split searches scan."""
    scanned = np.array([m.tree_.n_node_samples[m.tree_.children_left >= 0].sum() for m in members])
    return scanned / scanned.sum()


def side_by_side(work: Floats, workers: int) -> tuple[Floats, Floats, Floats]:
    """The worker, start and length of each job, when the next tree goes to whoever is free first."""
    free, jobs = np.zeros(workers), []
    for length in work:
        worker = int(free.round(9).argmin())
        jobs.append((worker + 1, free[worker], length))
        free[worker] += length
    return tuple(np.array(jobs).T)


def in_turn(work: Floats, workers: int) -> tuple[Floats, Floats, Floats]:
    """The same, when each tree waits for the one before, and the workers divide its features among them."""
    shares = np.bincount(np.arange(FEATURES) % workers) / FEATURES
    starts = (work.cumsum() - work) * shares.max()
    jobs = [
        (w + 1, at, job * part) for at, job in zip(starts, work, strict=True) for w, part in enumerate(shares)
    ]
    return tuple(np.array(jobs).T)


def timetable(workers: int, forest: tuple[Floats, ...], boosting: tuple[Floats, ...]) -> Chart:
    """A lane for each worker and a block for each job, with the forest's lanes above boosting's."""
    bars, finish = [], []
    for row, color, (worker, start, length) in ((1, ENSEMBLE, forest), (0, BOOSTED, boosting)):
        lanes = row + 0.11 * ((workers - 1) / 2 - np.arange(workers))
        busy, gapped = lanes[worker.astype(np.intp) - 1], np.maximum(length - 0.004, length / 2)
        bars += [
            Bars(lanes, 1, width=0.09, horizontal=True, color=DATA, opacity=0.12, names="Idle"),
            Bars(busy, gapped, base=start, width=0.09, horizontal=True, color=color),
        ]
        finish.append(round((start + length).max(), 9))
    return Chart(
        bars,
        x=Axis("Time, as a share of one worker's", (0, 1), percent=True),
        y=Axis(domain=(-0.5, 1.5), ticks={1: "Forest", 0: "Boosting"}),
        title=f"The forest takes {finish[0]:.0%}, boosting {finish[1]:.0%}",
        span="full",
        height=165,
    )


@demo
def who_waits(
    workers: Annotated[int, Slider(1, 8, label="Workers")] = 4,
    share: Annotated[bool, Toggle(label="Share boosting's split search")] = False,
    rate: Annotated[float, Slider(0.1, 0.5, 0.1, label="Boosting's rate ρ")] = 0.5,
    seed: Annotated[int, Seed()] = 0,
    order: Annotated[int, Seed(label="Shuffle")] = 0,
    drop: Annotated[bool, Toggle(label="Remove each first tree")] = False,
) -> Scene:
    """A forest's trees train side by side and boosting's in turn, yet boosted trees add up in any order."""
    forest, X, y = friedman_fit(None, seed)
    boosting, *_ = friedman_fit(rate, seed)
    first = 1 if drop else 0
    votes, steps = forest.member_predictions(X)[first:], boosting.contributions(X)[first:]
    start = boosting.initial_prediction_
    forest_error = ((y - votes.mean(axis=0)) ** 2).mean()
    boosting_error = ((y - start - steps.sum(axis=0)) ** 2).mean()

    forest_jobs = side_by_side(effort(forest.estimators_), workers)
    boosting_jobs = in_turn(effort(boosting.estimators_.flat), workers if share else 1)
    terms = steps[:, y.argmax()]  # what each tree adds for one test example
    shuffled = np.random.default_rng(order).permutation(terms)
    trained, mixed = np.cumsum([start, *terms]), np.cumsum([start, *shuffled])

    k = np.arange(len(trained))
    axes = Axis("Boosted trees added", (0, TREES + 1)), Axis("Running sum", (10, 30))
    sums = plot(*axes, f"Sum: {trained[-1]:.2f} in order, {mixed[-1]:.2f} shuffled", span="full", height=145)
    sums.add(Line(k, trained, color=BOOSTED, width=2.5, label="In training order"))
    sums.add(Line(k, mixed, color=TRUTH, width=1.5, dash="dashed", label="Shuffled"))
    sums.add(boosting_dots(k[-1], trained[-1]))
    readouts = {
        "forest": Readout(forest_error, "Forest's test error", format=".2f", color=ENSEMBLE),
        "boosting": Readout(boosting_error, "Boosting's test error", format=".2f", color=BOOSTED),
    }
    return Scene(timetable(workers, forest_jobs, boosting_jobs), sums, readouts=readouts)


@demo
def noisy_labels(
    leaf: Annotated[int, Slider(1, 20, label="Smallest leaf, in both")] = 1,
    depth: Annotated[int, Slider(1, 3, label="Boosting's depth")] = 3,
    seed: Annotated[int, Seed()] = 0,
) -> Iterator[Scene]:
    """The error of a forest and of boosting rises as more of their training labels are flipped."""
    forest: dict[float, list[float]] = {}
    boosting: dict[float, list[float]] = {}
    for repeat in range(REPEATS):
        for flipped in reversed(FLIPPED):
            forest.setdefault(flipped, []).append(forest_error(leaf, flipped, seed, repeat))
            if repeat == 0:  # the first curve shows as it grows
                yield rising_errors(forest, boosting)
        for flipped, error in boosting_errors(leaf, depth, seed, repeat).items():
            boosting.setdefault(flipped, []).append(error)
        yield rising_errors(forest, boosting)


def rising_errors(forest: dict[float, list[float]], boosting: dict[float, list[float]]) -> Scene:
    """From each model's errors so far, by the share of labels flipped."""
    x = Axis("Training labels flipped", (-0.01, 0.31), ticks=FLIPPED, percent=True)
    chart = plot(x, Axis("Validation error", (0, 0.45), percent=True), height=280)
    boosting = boosting or {0.3: [math.nan]}
    chart.add(spread(forest, "Forest", ENSEMBLE, "diamond"))
    chart.add(spread(boosting, "Boosting", BOOSTED, "square"))
    readouts = {
        "forest": Readout(np.mean(forest[0.3]), "Forest at 30%", format=".1%", color=ENSEMBLE),
        "boosting": Readout(np.mean(boosting[0.3]), "Boosting at 30%", format=".1%", color=BOOSTED),
        "repeats": Readout(len(boosting.get(0, [])), "Repeats done"),
    }
    return Scene(chart, readouts=readouts)


def spread(errors: dict[float, list[float]], name: str, color: str, shape: Any) -> list[Band | Line | Dots]:
    """The mean of the repeats at each level of noise, in a band from the best of them to the worst."""
    levels = sorted(errors)
    low, mean, high = np.array([(min(e), np.mean(e), max(e)) for e in map(errors.__getitem__, levels)]).T
    return [
        Band(levels, low, high, color=color, opacity=0.15),
        Line(levels, mean, color=color),
        Dots(levels, mean, color=color, shape=shape, size=5, label=name),
    ]


@lru_cache(maxsize=2)
def triangle(seed: int) -> tuple[Floats, Floats, RandomForestRegressor]:
    """Examples of y = x₁ + x₂, only where that is below 1, and a forest trained on them."""
    X = np.random.default_rng(seed).uniform(size=(400, 2))
    X = X[X.sum(axis=1) < 1]
    return X, X.sum(axis=1), RandomForestRegressor(50, random_state=seed).fit(X, X.sum(axis=1))


@lru_cache(maxsize=2)
def boosted_triangle(rate: float, depth: int, seed: int) -> GradientBoostingRegressor:
    X, y, _ = triangle(seed)
    return GradientBoostingRegressor(learning_rate=rate, max_depth=depth).fit(X, y)


@demo
def beyond(
    at: Annotated[float, Slider(0, 1.5, 0.05, label="Point: x₁ = x₂")] = 1,
    rate: Annotated[float, Slider(0.05, 1, 0.05, label="Boosting's rate ρ")] = 0.5,
    depth: Annotated[int, Slider(1, 6, label="Boosting's depth")] = 1,
    seed: Annotated[int, Seed()] = 0,
) -> Scene:
    """Away from the data, a forest levels off within the targets' range. Boosting levels off beyond it."""
    X, y, forest = triangle(seed)
    boosting = boosted_triangle(rate, depth, seed)
    t = np.linspace(0, 1.5, 151)
    walk, here = np.column_stack([t, t]), [[at, at]]
    by_forest, by_boosting = forest.predict(here)[0], boosting.predict(here)[0]

    plan = plot(Axis("x₁", (-0.05, 1.55)), Axis("x₂", (-0.05, 1.55)), "From above", equal=True)
    plan.add(data_dots(X[:, 0], X[:, 1], "Training examples", size=2))
    plan.add(Line(t, t, color=TRUTH, width=1, dash="dotted", label="The walk"))
    plan.add(Handles("at", at, at))

    profile = plot(Axis("x₁ = x₂", (-0.05, 1.55)), Axis("y", (-0.1, 3)), "Along the walk")
    profile.add(Band(t, y.min(), y.max(), color=DATA, opacity=0.15, label="Targets seen"))
    profile.add(truth_line(t, 2 * t))
    profile.add(fitted(t, forest.predict(walk), width=2))
    profile.add(fitted(t, boosting.predict(walk), color=BOOSTED, width=2))
    profile.add(ensemble_dots(at, by_forest, "Forest"))
    profile.add(boosting_dots(at, by_boosting, "Boosting"))
    readouts = {
        "truth": Readout(2 * at, "Truth", format=".2f", color=TRUTH),
        "forest": Readout(by_forest, "Forest", format=".2f", color=ENSEMBLE),
        "boosting": Readout(by_boosting, "Boosting", format=".2f", color=BOOSTED),
    }
    return Scene(plan, profile, readouts=readouts)


FOLDS = 5
MODELS = {"One tree": MEMBER, "Forest": ENSEMBLE, "Boosting": BOOSTED, "Linear": DATA}
MALIGNANT = 0


@lru_cache(maxsize=2)
def folds(seed: int) -> tuple[Floats, Indices, list[tuple[Indices, Indices]]]:
    X, y = load_breast_cancer(return_X_y=True)
    return X, y, list(StratifiedKFold(FOLDS, shuffle=True, random_state=seed).split(X, y))


@lru_cache(maxsize=500)
def diagnose(name: str, setting: int, fold: int, seed: int) -> tuple[int, int, int]:
    """Train on the other folds. Count this one's missed cancers, false alarms and examples."""
    X, y, splits = folds(seed)
    train, test = splits[fold]
    model = {
        "One tree": DecisionTreeClassifier(),
        "Forest": RandomForestClassifier(TREES, max_features=setting, random_state=seed),
        "Boosting": GradientBoostingClassifier(n_estimators=TREES, learning_rate=RATE, max_depth=setting),
        "Linear": LogisticRegression(),
    }[name]
    if name == "Linear":  # it cares about units, as trees do not
        X = (X - X[train].mean(axis=0)) / X[train].std(axis=0)
    wrong = model.fit(X[train], y[train]).predict(X[test]) != y[test]
    missed = int((wrong & (y[test] == MALIGNANT)).sum())
    return missed, int(wrong.sum()) - missed, len(test)


@demo
def real_data(
    features: Annotated[int, Slider(1, 15, label="Forest's features per split")] = 5,
    depth: Annotated[int, Slider(1, 4, label="Boosting's depth")] = 2,
    seed: Annotated[int, Seed()] = 0,
) -> Iterator[Scene]:
    """Five-fold cross-validation of one tree, two ensembles and a linear model, on 569 tumour samples."""
    counts = np.zeros((len(MODELS), FOLDS, 3), dtype=int)
    for row, (name, setting) in enumerate(zip(MODELS, (0, features, depth, 0), strict=True)):
        for fold in range(FOLDS):
            counts[row, fold] = diagnose(name, setting, fold, seed)
            yield scoreboard(counts)


def scoreboard(counts: Indices) -> Scene:
    """From [model, fold, (missed cancers, false alarms, examples)], with zeros for folds still to come."""
    missed, alarms, tested = counts.transpose(2, 0, 1)
    each = (missed + alarms) / np.where(tested, tested, math.nan)
    overall = (missed + alarms).sum(axis=1) / np.where(tested[:, 0], tested.sum(axis=1), math.nan)
    rows, colors = np.arange(len(MODELS))[::-1], list(MODELS.values())
    heights = rows[:, None] + np.linspace(0.2, -0.2, FOLDS)

    wrong = Axis("Error on held-out samples", (-0.004, 0.16), percent=True)
    chart = plot(wrong, rows_axis(list(MODELS)), height=200)
    chart.add(Bars(rows, overall, horizontal=True, width=0.7, color=colors, opacity=0.45, names=MODELS))
    chart.add(Dots(each.ravel(), heights.ravel(), color=TRUTH, hollow=True, size=3, label="One fold"))
    kinds = {"Model": MODELS, "Missed cancers": missed.sum(axis=1), "False alarms": alarms.sum(axis=1)}
    gaps = np.where(tested, missed + alarms - (missed + alarms)[1], math.nan)
    paired = {name: gaps[row] for row, name in enumerate(MODELS) if name != "Forest"}
    tables = (
        Table(kinds, title="Mistakes in all", span="half"),
        Table({"Fold": "12345", **paired}, title="Mistakes, less the forest's", format=".0f", span="half"),
    )
    readouts = {
        key: Readout(error, name, format=".1%", color=MODELS[name])
        for key, name, error in zip(("tree", "forest", "boosting", "linear"), MODELS, overall, strict=True)
    }
    return Scene(chart, *tables, readouts=readouts)
