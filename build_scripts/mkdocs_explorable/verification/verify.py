"""Trying each block's checks in Pyodide, against the same requests run natively, or else against the page."""

from __future__ import annotations

import json
import os
from collections.abc import Callable
from dataclasses import astuple
from functools import cache
from itertools import count

from explorable.arguments import Data
from mkdocs_explorable.blocks.block import Block, Check, Results
from mkdocs_explorable.blocks.kinds import KINDS
from mkdocs_explorable.execution.advice import explained
from mkdocs_explorable.execution.runner import Observed, Runner, Shared
from mkdocs_explorable.execution.stage import Run, for_each
from mkdocs_explorable.execution.turns import by_cost
from mkdocs_explorable.planning.plan import Where
from mkdocs_explorable.runtime.process import Outcome
from mkdocs_explorable.support.files import digest
from mkdocs_explorable.support.logs import step
from mkdocs_explorable.support.problems import Mistake
from mkdocs_explorable.verification.comparison import first_difference

RANDOMNESS = (
    "Likely cause: unseeded randomness, since two runs differ. Take a Seed control and draw from "
    "np.random.default_rng(seed). Do not use the clock, or the order of a set."
)
MEMORY = (
    "Likely cause: the demo remembers its earlier runs, since it agreed at these values before. Make its random "
    "generator inside the function, and change no list or array that outlives the call."
)
ENVIRONMENT = "Likely cause: the environment variable {}, which the browser lacks. Put its value in the code."
ARITHMETIC = (
    "Likely causes: rounding, since exp, log, sin and @ differ in their last bits, and chaos, a small difference "
    "or a comparison magnifies that; ties in a sort (pass kind='stable'); or the signs of eigenvectors."
)
ACCEPT = (
    "If either result is right for the lesson, add the option `verify: false` to this block. Its figure then "
    "comes from the browser's Python."
)


def verify(run: Run, shared: Shared) -> Run:
    """A page's blocks that start a demo at the same values, as a challenge often does, share one check of it."""

    def draws_of(block: Block) -> list[Check]:
        return [check for check in run.results[block].get("checks", ()) if check.passes is None]

    def verdicts_of(block: Block) -> list[Check]:
        """One that Pyodide has given needs no second look."""
        checks = run.results[block].get("checks", ()) if run.plan.tasks[block].where is Where.NATIVE else ()
        return [check for check in checks if check.passes is not None]

    def start_of(block: Block) -> str:
        return digest(block.page.name, run.plan.tasks[block].where.name, draws_of(block)[0].request)

    blocks = [b for b in run.blocks if shared.settings.checking and (draws_of(b) or verdicts_of(b))]
    samples = {start_of(b): found for b in blocks if draws_of(b) and (found := run.results[b].get("samples"))}
    numbers = count(1)

    def work(block: Block, runner: Runner) -> Results:
        draws, verdicts, exact = draws_of(block), verdicts_of(block), KINDS[block.kind].is_exact(block.text)
        place = cache(lambda: f"{next(numbers)} of {len(blocks)}")

        def once(checks: list[Check], attempt: Callable[[], None]) -> None:
            def make() -> None:
                with step(f"Checking {block.text.argument or block.id} in Pyodide ({place()})"):
                    attempt()

            if checks:
                runner.remembered([exact, list(map(astuple, checks))], make)

        once(draws, lambda: _try(draws, exact, run.results[block], samples.get(start_of(block)), runner))
        once(verdicts, lambda: _require_verdicts(verdicts, runner))
        return {"samples": None}

    return for_each(run, shared, by_cost(blocks, lambda block: run.observed[block].seconds), work)


def _try(
    checks: list[Check], exact: bool, results: Results, sampled: tuple[Data, Observed] | None, runner: Runner
) -> None:
    """Where the demo's recording has just given a scene, that is compared, and the demo is not run again."""
    is_native, first = runner.task.where is Where.NATIVE, None
    samples, observed = sampled or (Data(), Observed())
    runner.observed.add(observed)
    for index, check in enumerate(checks):
        again = index > 0 and check == checks[0]
        recorded = samples.get(json.dumps(check.request["values"]))
        native = (
            None if recorded or not is_native else first if again else _succeeded(check, runner, Where.NATIVE)
        )
        first = first if index else native
        browser = _succeeded(check, runner, Where.PYODIDE, afresh=not index)
        if is_native and (not recorded or first_difference(recorded, browser.results())):
            _compare(check, native or _succeeded(check, runner, Where.NATIVE), browser, again, runner)
        before = recorded[-1] if recorded else results["scene"] if exact and check == checks[0] else None
        if before and (difference := first_difference([before], browser.results()[-1:])):
            cause = MEMORY if index or recorded else f"{RANDOMNESS}\n{ACCEPT}"
            told = difference.worded("{} was {}, and is now {}")
            raise Mistake(f"{check.about} gave another result before: {told}.\n{cause}")


def _succeeded(check: Check, runner: Runner, where: Where, afresh: bool = True) -> Outcome:
    outcome = runner.run(check.request, check.about, where, afresh)
    if outcome.failure:
        about = check.about + " fails in the browser" * (where is not runner.task.where)
        raise Mistake(explained(about, outcome.failure, runner, where))
    return outcome


def _compare(check: Check, native: Outcome, browser: Outcome, again: bool, runner: Runner) -> None:
    if difference := first_difference(native.results(), browser.results()):
        # Sets have another order there too.
        runner.start_again(Where.NATIVE)
        second = runner.run(check.request, check.about)
        variables = [name[4:] for name in native.notes["inputs"] if name.startswith("env:")]
        if second.failure or first_difference(native.results(), second.results()):
            cause = RANDOMNESS
        elif again:
            cause = MEMORY
        elif given := [name for name in variables if name in os.environ]:
            cause = ENVIRONMENT.format(given[0])
        else:
            cause = ARITHMETIC
        raise Mistake(f"{check.about} gives another result in the browser: {difference}.\n{cause}\n{ACCEPT}")


def _require_verdicts(checks: list[Check], runner: Runner) -> None:
    for check in checks:
        verdict = _succeeded(check, runner, Where.PYODIDE).result()
        if verdict["passed"] != check.passes:
            told = "passes in the browser" if verdict["passed"] else "does not pass in the browser"
            said = f"{check.about} {told}. {verdict.get('failure', verdict)['message']}"
            raise Mistake(f"{said.rstrip()}\n{ARITHMETIC}")
