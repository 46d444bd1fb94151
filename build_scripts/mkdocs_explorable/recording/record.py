"""Recording demos, and keeping each recording as a pack."""

from __future__ import annotations

import json
import math
from collections.abc import Sequence
from contextlib import suppress

from explorable.arguments import Data
from mkdocs_explorable.blocks.block import Block, Results
from mkdocs_explorable.blocks.kinds import KINDS
from mkdocs_explorable.config.settings import Settings
from mkdocs_explorable.execution.advice import explained
from mkdocs_explorable.execution.runner import Runner, Shared
from mkdocs_explorable.execution.stage import Run, for_each
from mkdocs_explorable.execution.turns import by_cost
from mkdocs_explorable.planning.plan import Where
from mkdocs_explorable.runtime.manifest import RECORDING
from mkdocs_explorable.runtime.packs import pack
from mkdocs_explorable.runtime.process import result_of
from mkdocs_explorable.support.logs import step
from mkdocs_explorable.support.problems import Mistake


def record(run: Run, shared: Shared) -> Run:
    """Each of a block's `demos` gets its `recording`. A cell has made its own as it ran."""
    settings = shared.settings

    def work(block: Block, runner: Runner) -> Results:
        kind, results, more = KINDS[block.kind], run.results[block], Results()
        request = kind.recording(block, results, settings)
        # A preview waits only for the recordings without which a demo could not answer.
        if request and (block.build_only or not settings.serving):
            is_checked = settings.checking and runner.task.where is Where.NATIVE
            trials = [
                check.request["values"] for check in results["checks"] if is_checked and check.passes is None
            ]
            results["demo"]["recording"] = _recorded(request, trials, runner, more)
        for demo in kind.demos(results):
            demo["recording"] = _packed(demo.get("recording"), settings, block.build_only)
        return more

    blocks = (b for b in run.blocks if "checks" in run.results[b] and KINDS[b.kind].demos(run.results[b]))
    return for_each(run, shared, by_cost(blocks, lambda block: run.observed[block].seconds), work)


def _recorded(request: Data, trials: list[Data], runner: Runner, more: Results) -> Data | None:
    """If it runs, it leaves the check its scenes at the `trials`, and what it observed, as `samples`."""
    name, sampled = request["demo"], {json.dumps(values): values for values in trials}
    job = {"job": "explorable._jobs.recording.recorder.record", **request}

    def make() -> Data:
        with step(f"Recording {name}"):
            outcome = runner.run({**job, "samples": list(sampled.values())}, name)
        if outcome.failure:
            raise Mistake(explained(name, outcome.failure, runner))
        found = (result_of(answer)["scenes"] for answer in outcome.answers[:-1])
        more["samples"] = dict(zip(sampled, found, strict=True)), runner.observed
        return outcome.result()

    # It may run out of time at some setting, or crash. The demo does without, if it can.
    with suppress(*[Mistake] * (not request["whole"])):
        return runner.remembered(job, make)
    return None


def _packed(recording: Data | None, settings: Settings, needed: Sequence[str]) -> Data | None:
    """Its `pack`, and whether it is `whole`. It must be if the demo has `needed` packages that no browser gets."""
    if needed and not (recording and recording["whole"]):
        raise Mistake(
            f"This demo needs {needed[0]}, which is build_only, so it must be recorded whole. {_why(recording)}"
        )
    if not recording or not recording["text"]:
        return None
    file = pack(settings.cache / "packs", RECORDING, {"recording": recording["text"].encode()})
    return {"pack": file, "whole": recording["whole"]}


def _why(recording: Data | None) -> str:
    if recording is None:
        return "Remove `record: false`."
    if recording["count"] is None:
        return (
            "Its settings are endless. Use only sliders, choices and toggles: in the place of a Seed, "
            "a Slider(1, 5) gives five draws."
        )
    size = math.ceil(recording["count"] * recording["each"] / 1000)
    return (
        f"It has {recording['count']:,} settings, which take about {size:,} kB, or it fails at some. Give its "
        f"sliders a larger `step` or drop a control, or raise the option `record` to {math.ceil(1.2 * size)}."
    )
