"""A job's failure, told with what an author should do about it. Where no advice is sure to fit, there is none."""

from __future__ import annotations

import inspect
import posixpath
import re
import sys

import explorable
from explorable._jobs.failures import NO_TURTLE
from explorable.arguments import Data, suggest
from mkdocs_explorable.execution.runner import Runner
from mkdocs_explorable.planning.plan import Where
from mkdocs_explorable.runtime.packages import WITHOUT_IT
from mkdocs_explorable.sources.files import COURSE
from mkdocs_explorable.support.problems import in_words

_MODULE = re.compile(r"ModuleNotFoundError: No module named '([\w.]+)'")
_CALL = re.compile(r"TypeError: (\w+)\.__init__\(\) (?:got an unexpected keyword argument '(\w+)')?")
_PACKAGE = (
    "Otherwise it is a package that the browser lacks. Pyodide's own need only a plain `import`. Any other can go "
    f"under `packages` in mkdocs.yml, but only if it is pure Python or has a wheel for Pyodide. {WITHOUT_IT}"
)
_MEANT = "If it is meant to fail, {}. For a whole page or course, set `cell_errors: show`."
# By the suffix of a source that is not plain Markdown.
_MARKS = {
    ".md": "tag it, in MyST with `:tags: [raises-exception]`",
    ".qmd": "start it with `#| error: true`",
    ".py": 'open it with `# %% tags=["raises-exception"]`',
    ".ipynb": "tag it raises-exception",
}

# By what the error's message holds.
_ANYWHERE = {
    "'utf-8' codec can't decode|Non-UTF-8 code": "The file is not UTF-8. Save it with that encoding.",
    r"U\+00A0": "That is a no-break space, as in text pasted from a web page. Replace each with a plain space.",
}
_IN_PYODIDE = {
    "can't start new thread|support processes": "The browser's Python has no threads or processes.",
    "MemoryError|array is too big|too large to convert to C": (
        "The browser's Python has 32-bit sizes and positions, and 2 GB of memory."
    ),
}
_IN_CELLS = {
    "^NameError": "The cells run once, from top to bottom. Define the name in this one, or in one above it.",
    "non-existent directory|unable to open database file": "To write in a new folder, first call os.makedirs.",
}
_IN_DEMOS = {"^It was still running": "A slow demo can yield scenes as it goes."}


def explained(about: str, failure: Data, runner: Runner, where: Where | None = None) -> str:
    told = in_words(about, failure, runner.shared.plan.sources.shown)
    return f"{told}\n{kept_out(failure, runner) or _advice(failure, runner, where or runner.task.where)}".rstrip()


def kept_out(failure: Data, runner: Runner) -> str:
    """Why the file that a failure names was not there, if the course has it and the run looked for it."""
    sources, observed, words = runner.shared.plan.sources, runner.observed, failure["message"]
    modules = (f"{name}{ending}" for name in observed.named("import") for ending in (".py", "/__init__.py"))
    for name in sorted(
        {*observed.named("stat"), *observed.named("list"), *modules} - runner.task.files.keys()
    ):
        spelt = posixpath.basename(name.removesuffix("/__init__.py").removesuffix(".py"))
        is_named = re.search(
            rf"(?<![\w-]){re.escape(spelt)}(?![\w-])|no such table|unable to open database", words
        )
        if is_named and (why := sources.why_not(name)):
            return f"{sources.shown(name)} {why}, so no code can see it. Do without it here, or let it be published."
    return ""


def _advice(failure: Data, runner: Runner, where: Where) -> str:
    message, task = failure["message"], runner.task
    if NO_TURTLE in message:
        return ""
    refused = runner.shared.plan.chooser.refused
    if named := sorted(refused.keys() & runner.observed.lacks & {*re.findall(r"\w+", message)}):
        return refused[named[0]]
    if missing := _MODULE.match(message):
        modules = (
            name.removeprefix(COURSE)[:-3].replace("/", ".") for name in task.files if name.endswith(".py")
        )
        last = missing[1].rpartition(".")[2]
        if own := next((name for name in modules if name.endswith(f".{last}") and name[0] != "."), None):
            return f"Imports count from the Python folder. Write: from {own} import ..."
        if missing[1] == "google.colab":
            return "Only Colab has that. Keep the data beside the page, and read it by its name."
        place = "beside the page" if task.with_cells else "in the Python folder"
        if missing[1].partition(".")[0] in sys.stdlib_module_names:
            return "The browser's Python lacks this part of the standard library. It has no processes or windows."
        return f"A module of your own goes {place}. {_PACKAGE}"
    if (call := _CALL.match(message)) and hasattr(explorable, call[1]):
        return _for_call(call[1], call[2])
    if message.startswith("FileNotFoundError"):
        return _for_file(message, runner)
    is_demo = any("demo" in job.request for job in task.jobs.values())
    table = _ANYWHERE | (_IN_PYODIDE if where is Where.PYODIDE else {})
    table |= _IN_CELLS if task.with_cells else _IN_DEMOS if is_demo else {}
    found = next((text for pattern, text in table.items() if re.search(pattern, message)), "")
    is_plain = (
        task.with_cells and failure.get("own") and re.match(r"\w+(Error|Exception|Iteration)\b", message)
    )
    in_import = any(frame["function"] == "<module>" and not frame.get("place") for frame in failure["frames"])
    if (
        found
        or not is_plain
        or in_import
        or message.startswith(("OSError", "PermissionError", "ImportError"))
    ):
        return found
    page = runner.page
    return _MEANT.format(
        _MARKS[posixpath.splitext(page.name)[1]] if page.written else "open it with ```python run error"
    )


def _for_file(message: str, runner: Runner) -> str:
    files, shown = runner.task.files, runner.shared.plan.sources.shown
    asked = "".join(re.findall(r"""['"]([^'"]+)['"]$""", message))
    alike = [
        name
        for name in files
        if re.search(rf"(?i)(?<![\w-]){re.escape(posixpath.basename(name))}\b", message)
    ]
    if not runner.task.with_cells:
        there = f"The Python folder has {alike[0].removeprefix(COURSE)}. " if alike else ""
        example = posixpath.basename(alike[0]) if alike else "data.csv"
        there = there or "It is a file that the browser lacks. Keep data in the Python folder. "
        return f'{there}Open a file beside the module as Path(__file__).parent / "{example}".'
    folder = posixpath.normpath(posixpath.join("/docs", runner.page.folder, posixpath.dirname(asked)))
    if not alike and folder.startswith("/docs/") and not any(name.startswith(f"{folder}/") for name in files):
        return f"There is no file in {shown(folder)}/. To write there, first call os.makedirs."
    there = f"The course has {shown(alike[0])}. " if alike else ""
    return f"{there}A cell runs in its page's folder, and can open the files that are inside docs/."


def _for_call(name: str, keyword: str | None) -> str:
    parameters = inspect.signature(getattr(explorable, name)).parameters.values()
    if keyword:
        options = [p.name for p in parameters if p.kind is not p.VAR_POSITIONAL]
        return f"{name} has no option {keyword!r}. {suggest(keyword, options)}"
    written = (f"{p.name}=..." if p.kind is p.KEYWORD_ONLY else p.name for p in parameters)
    return f"Write it like {name}({', '.join(written)})."
