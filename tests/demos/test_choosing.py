import re

import numpy as np
import pytest

from demos import arena, choosing, mislabelling
from demos.choosing import OWN, beyond, noisy_labels, playground, real_data, who_waits
from ensembles import GradientBoostingClassifier
from ensembles.datasets import load_breast_cancer
from explorable import run
from tests.demos import pages
from tests.demos.scenes import labelled
from tests.demos.try_it import RESET, follow, try_its

PAGE = pages.text("choosing")


@pytest.mark.parametrize("seed", range(3, 8))
def test_both_ensembles_beat_the_tree_and_are_close(seed):
    scene = run(playground, seed=seed)
    assert max(scene["forest"], scene["boosting"]) < scene["tree"]
    assert scene["forest"] == pytest.approx(scene["boosting"], abs=0.025)


def test_large_leaves_ignore_a_stray_point_that_the_tree_believes():
    cell = np.hypot(*(arena.CELLS - (1, -1)).T).argmin()
    points = [*OWN[:3], (*arena.CELLS[cell], 1)]
    small, large = (run(playground, points=points, leaf=leaf) for leaf in (1, 10))
    assert small.panels[0].marks[0]["tone"].flat[cell] == 1
    assert small.panels[1].marks[0]["tone"].flat[cell] == 1
    assert large.panels[1].marks[0]["tone"].flat[cell] == 0


@pytest.mark.parametrize("workers", [1, 3, 8])
@pytest.mark.parametrize("schedule", [choosing.side_by_side, choosing.in_turn])
def test_a_timetable_does_all_the_work_and_never_double_books(schedule, workers):
    work = np.random.default_rng(0).uniform(1, 2, 20)
    worker, start, length = schedule(work, workers)
    assert length.sum() == pytest.approx(work.sum())
    assert set(worker) == set(range(1, workers + 1))
    for w in set(worker):
        assert np.all((start + length)[worker == w][:-1] <= start[worker == w][1:] + 1e-9)


def test_shuffling_changes_the_route_but_not_the_sum():
    for order in range(5):
        scene = run(who_waits, order=order)
        trained, mixed = (labelled(scene, label)["y"][0] for label in ("In training order", "Shuffled"))
        assert mixed[-1] == pytest.approx(trained[-1])
        assert np.abs(mixed - trained).max() > 1
    assert f"would score about {choosing.friedman_fit(None, 0)[2].var():.0f}" in PAGE
    assert f"always arrives at {trained[-1]:.2f}" in PAGE


@pytest.mark.parametrize("seed", range(4))
def test_losing_the_first_tree_hurts_fast_boosting_most(seed):
    def harm(name, rate):
        whole, cut = (run(who_waits, rate=rate, drop=drop, seed=seed)[name] for drop in (False, True))
        return cut / whole - 1

    assert abs(harm("forest", 0.5)) < 0.02 < harm("boosting", 0.1) < 0.2 < harm("boosting", 0.5)


def test_the_prose_quotes_the_timetables_and_the_lost_tree():
    forest, alone = re.findall(r"\d+%", run(who_waits).panels[0].title)
    assert f"done in {forest} of the time" in PAGE
    assert f"still takes {alone}" in PAGE
    assert f"takes {run(who_waits, share=True).panels[0].title.split()[-1]} too" in PAGE


@pytest.mark.parametrize(("leaf", "depth", "seed"), [(1, 3, 0), (7, 2, 5), (20, 1, 2**31 - 1)])
def test_boosting_side_by_side_errs_as_each_model_would_alone(leaf, depth, seed):
    X, labels, others, truth = mislabelling.rings(seed, 1)
    model = GradientBoostingClassifier(
        n_estimators=40, learning_rate=0.25, min_samples_leaf=leaf, max_depth=depth
    )
    alone = [1 - model.fit(X, y).score(others, truth) for y in labels.T]
    assert [*mislabelling.boosting_errors(leaf, depth, seed, 1).values()] == pytest.approx(alone)


def test_noisy_labels_hurt_both_alike_with_or_without_regularisation():
    plain = run(noisy_labels)
    forest, boosting = (p for p in plain.panels[0].marks if p["type"] == "band")
    overlap = np.minimum(forest["high"], boosting["high"]) - np.maximum(forest["low"], boosting["low"])
    assert np.all(overlap[1:] > 0)

    tamed = run(noisy_labels, leaf=10, depth=1)
    assert tamed["forest"] == pytest.approx(tamed["boosting"], abs=0.01)
    for name in ("Forest", "Boosting"):
        assert np.all(np.diff(labelled(plain, name)["y"]) > 0)
        assert labelled(tamed, name)["y"][0] > labelled(plain, name)["y"][0] - 0.01


@pytest.mark.parametrize("seed", range(5))
def test_only_boosting_leaves_the_range_and_neither_extends_the_trend(seed):
    inside, corner, far = (run(beyond, at=at, seed=seed) for at in (0.3, 1, 1.5))
    assert corner["forest"] < 1 < 1.5 < corner["boosting"]
    for name in ("forest", "boosting"):
        assert inside[name] == pytest.approx(0.6, abs=0.1)
        assert far[name] == corner[name]


def test_the_prose_quotes_the_extrapolation():
    scene = run(beyond)
    assert f"forest says {scene['forest']:.2f}. Boosting says {scene['boosting']:.1f}," in PAGE
    assert run(beyond, depth=6)["boosting"] == pytest.approx(scene["forest"], abs=0.05)


def test_the_prose_quotes_the_real_data():
    X, y = load_breast_cancer(return_X_y=True)
    assert f"{len(X)} samples from breast lumps, of which {(y == choosing.MALIGNANT).sum()} were" in PAGE
    totals, gaps = (table.columns for table in run(real_data).panels[1:])
    _, forest, boosting, linear = np.add(totals["Missed cancers"], totals["False alarms"])
    assert f"{linear} against the forest's {forest} and boosting's {boosting}" in PAGE
    assert sum(gaps["Boosting"]) == boosting - forest
    assert min(gaps["Boosting"]) < 0 <= min(gaps["One tree"]) < max(gaps["Boosting"])
    assert np.all(labelled(run(real_data), "One fold")["x"].reshape(4, -1)[:3, -1] > 0.08)
    assert run(real_data, depth=1)["boosting"] == run(real_data)["forest"]


def test_the_ensembles_lead_over_one_tree_survives_a_new_deal():
    scene = run(real_data, seed=1)
    ensembles = scene["forest"], scene["boosting"]
    assert scene["tree"] - max(ensembles) > max(ensembles) - min(ensembles)
    assert scene["linear"] < min(ensembles)


SCRIPTS = {
    "playground": [
        [
            "gets {tree} of the validation examples wrong, the forest {forest} and boosting {boosting}",
            {"seed": 1},
        ],
        [RESET, {"leaf": 10}],
        [
            *(RESET, {"shape": "Quadrants", "noise": 0.1, "depth": 1}, "leaps to {boosting}"),
            *({"depth": 2}, "down to {boosting}"),
        ],
        [],
        [],
    ],
    "who_waits": [
        [],
        [{"share": True}],
        [{"order": 3}],
        [
            *("from {forest} to", "jumps from {boosting}", {"drop": True}, "to {forest}.", "to {boosting}."),
            *({"rate": 0.1}, "to {boosting}.", {"drop": False}, "smaller: from {boosting}"),
        ],
    ],
    "noisy_labels": [
        ["error is {forest} and boosting's is {boosting}"],
        [{"leaf": 10}, "drops to {forest}, and boosting's only to {boosting}"],
        [{"depth": 1}, "drops to {boosting}"],
    ],
    "beyond": [[{"at": 0.3}], [{"at": 1}, "forest says {forest}"], [], []],
    "real_data": [
        [
            "gets {tree} of the samples wrong, the forest {forest} and boosting {boosting}",
            "all, with {linear}",
        ],
        [],
        [],
        [{"seed": 1}],
    ],
}


@pytest.mark.parametrize("name", try_its("choosing"))
def test_each_try_it_holds_in_its_own_order(name):
    follow("choosing", name, SCRIPTS[name])
