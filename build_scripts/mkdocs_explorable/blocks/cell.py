"""A fence that opens with `python run`: code that shares its names with the page's other cells."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from html import escape

from explorable.arguments import Data, suggest
from mkdocs_explorable.blocks.block import Block, Check, Job, Results
from mkdocs_explorable.blocks.highlighting import highlighted
from mkdocs_explorable.blocks.installs import installs
from mkdocs_explorable.blocks.kind import ID, ID_RULE, Kind
from mkdocs_explorable.blocks.page import Page
from mkdocs_explorable.blocks.syntax import BlockText
from mkdocs_explorable.config.settings import Settings
from mkdocs_explorable.support.files import digest
from mkdocs_explorable.support.problems import Mistake, Shown

KERNEL = "explorable._jobs.cells.kernel"
# All but the first three are tags that notebooks have.
FLAGS = (
    *("hide", "error", "unfinished"),
    *("hide-input", "hide-output", "remove-input", "remove-output", "raises-exception"),
    *("remove-stdout", "remove-stderr"),
)
_INPUT = re.compile(r"""(?<!\S)input *= *("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[^\s"']+)(?!\S)""")


def _words(text: BlockText) -> list[str]:
    return _INPUT.sub("", text.argument, count=1).split()


def answers_of(text: BlockText) -> list[str]:
    """For `input`. A backslash makes a bar, a quote or itself a part of an answer."""
    if not (found := _INPUT.search(text.argument)):
        return []
    inside = found[1][1:-1] if found[1][0] in "\"'" else found[1]
    answers = re.findall(r"((?:\\.|[^|\\])*\\?)\|", f"{inside}|")
    return [re.sub(r"""\\([|"'\\])""", r"\1", answer) for answer in answers]


def input_option(answers: Iterable[str]) -> str:
    """What `answers_of` reads."""
    return 'input="' + "|".join(re.sub(r'([|"\\])', r"\\\1", answer) for answer in answers) + '"'


def flags_of(text: BlockText) -> set[str]:
    given = {word for word in _words(text) if not word.startswith("id=")}
    return given | ({"remove-input", "remove-output"} if "hide" in given else set())


def source_of(text: BlockText) -> str:
    return "\n".join(text.lines)


def may_raise(text: BlockText) -> bool:
    return bool(flags_of(text) & {"error", "raises-exception", "unfinished"})


def printed_by(cell: str, otherwise: str) -> str:
    """HTML that stands, within a line of text, for what the unseen cell with this id prints at build."""
    return f'<span data-ex-printed-by="{cell}">{otherwise}</span>'


def with_printed(html: str, cells: Mapping[str, str]) -> str:
    """`cells` give what each has printed, by its id."""

    def filled(mark: re.Match[str]) -> str:
        return escape(cells[mark[1]]) if mark[1] in cells else mark[0]

    return re.sub(printed_by('([^"]*)', "(?s:.*?)"), filled, html)


def error_policy(page: Page, settings: Settings) -> object:
    """What a build does about the page's cells that fail."""
    return page.meta.get("cell_errors", settings.options.cell_errors)


def _given_id(text: BlockText) -> str | None:
    return next((word[3:].strip("\"'") for word in _words(text) if word.startswith("id=")), None)


class CellBlock(Kind):
    is_cell = has_caption = True

    def slots(self, text: BlockText) -> dict[str, str]:
        return {"body": ""}

    def default_id(self, text: BlockText) -> str:
        """From its code, so that a reader's edit stays with it when other cells come and go."""
        return _given_id(text) or f"c{digest(source_of(text))[:7]}"

    def mistakes(self, text: BlockText) -> list[Mistake]:
        if any(word.startswith("input") for word in _words(text)):
            return [
                Mistake('Give a cell its answers once, in quotes and with bars between, as input="Ada|36".')
            ]
        found = [
            Mistake(f"A cell has no option {flag!r}. {suggest(flag, FLAGS)}")
            for flag in sorted(flags_of(text) - {*FLAGS})
        ]
        if (given := _given_id(text)) is not None and not ID.fullmatch(given):
            found.append(Mistake(f"The id {given!r} will not do. {ID_RULE}"))
        return found

    def jobs(self, block: Block) -> dict[str, Job]:
        source = source_of(block.text)
        request: Data = {
            "job": f"{KERNEL}.run",
            "folder": block.page.folder,
            "cell": block.id,
            "source": source,
        }
        request |= {"answers": answers} if (answers := answers_of(block.text)) else {}
        answer, assignment = block.answer, block.assignment
        is_secret = bool(answer and answer.solution and not answer.shows_solution)
        solved = {"source": answer.solution, "secret": is_secret} if answer and answer.solution else {}
        job = Job(
            "The cell", request | solved, with_cells=True, installs=installs(source), is_secret=is_secret
        )
        if not assignment.has_hidden_checks:
            return {"cell": job}
        master = request | {"source": assignment.masters.get(block.cell, source)}
        return {"cell": job, "master": Job("The cell", master, with_cells=True, is_graders=True)}

    def checks(self, block: Block, results: Results, shown: Shown) -> list[Check]:
        if "error" in flags_of(block.text) and not (results["cell"]["failed"] or "waits" in results["cell"]):
            raise Mistake(
                "This cell is marked `error`, but raises none. Remove the mark, or change the code."
            )
        return []

    def demos(self, results: Results) -> list[Data]:
        return [output for output in results["cell"]["outputs"] if output["type"] == "interact"]

    def values(self, block: Block, results: Results) -> Data:
        flags, source = flags_of(block.text), source_of(block.text)
        if block.assignment.is_unseen(block.cell):
            # Where no browser runs the cells, there is no exercise to show it.
            flags |= {"remove-output"} if block.build_only else {"remove-input", "remove-output"}
        is_blank = "remove-output" in flags or ("unfinished" in flags and results["cell"]["failed"])
        outputs = [] if is_blank else results["cell"]["outputs"]
        printed = "".join(one["text"] for one in results["cell"]["outputs"] if one.get("stream") == "out")
        is_excused = may_raise(block.text) or results["cell"].get("excused", False)
        # A reader may leave an exercise for later, and go on to the next.
        is_excused |= block.assignment.depends_on_reader(block.cell)
        given: Data = {"id": block.id, "source": source, "mayRaise": is_excused}
        given |= {"answers": answers} if (answers := answers_of(block.text)) else {}
        given |= {"exercise": block.answer.id} if block.answer else {}
        # The build has not seen what it does from its prompt on.
        given |= {"unproven": True} if "waits" in results["cell"] else {}
        given |= {"setsUp": True} if "sets_up" in results["cell"] else {}
        is_seen = not flags >= {"remove-input", "remove-output"}
        return {
            "flags": flags,
            "is_seen": is_seen,
            "code": highlighted(source),
            "outputs": outputs,
            "given": given,
            "printed": None if results["cell"]["failed"] else printed.strip(),
        }
