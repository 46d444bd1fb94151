"""IPython's shell, with the page in the place of a terminal."""

from __future__ import annotations

import io
import os
import re
import sys
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import cache
from types import ModuleType
from typing import Any, NoReturn

from IPython.core.compilerop import CachingCompiler
from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.formatters import DisplayFormatter
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import IFrame
from IPython.utils.text import LSString, SList
from traitlets.config import Config

from explorable._jobs import host, wide_code
from explorable._jobs.cells import formats, turtles, written
from explorable._jobs.cells.libraries import adapt_libraries
from explorable._jobs.cells.outputs import flushed
from explorable._jobs.refusals import refusal
from explorable.arguments import Data, KitError
from explorable.figure import close, is_figure

BACKEND = "explorable._jobs.cells.backend"
# The build has read these, and the page has their packages.
_INSTALL = re.compile(r"\s*(\S+\s+-m\s+|uv\s+)?(pip3?|conda|mamba)\s+(-\S+\s+)*install\s")
_NAMED = re.compile(r"""(?<![>|&#])\s['"]?([A-Za-z][\w.-]*)(?![\w.-]*[:/])""")
_TERMINAL = "IPython.terminal.interactiveshell"
_PROGRAMS = ("script", "perl", "ruby", "python", "python2", "python3", "pypy", "cmd")
# IPython's own differ from one system to another.
_ALIASES = {
    **{name: name for name in ("cat", "cp", "mkdir", "mv", "rm", "rmdir")},
    **{"ls": "ls -F", "ll": "ls -Fo", "lf": "ls -Fo %l | grep ^-", "ldir": "ls -Fo %l | grep /$"},
}


class _Compiler(CachingCompiler):
    file = ""

    def __init__(self) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        # A cell is whole, so an open bracket is named, and is not "incomplete input".
        self.flags = 0

    def get_code_name(self, *_: object) -> str:
        return self.file


class _Formatter(DisplayFormatter):
    def format(self, obj: Any, include: Any = None, exclude: Any = None) -> tuple[Data, Data]:
        if output := formats.own_output(obj):
            return {formats.OWN: output, "text/plain": repr(obj)}, {}
        # For a picture that is not shown, SymPy would start LaTeX, and a video would ask its host.
        is_formula = (
            "sympy" in sys.modules and not hasattr(obj, "_repr_html_") and self.formatters["text/latex"](obj)
        )
        if is_formula or isinstance(obj, IFrame):
            exclude = [*(exclude or ()), "image/png", "image/jpeg", "image/svg+xml"]
        return super().format(obj, include, exclude)  # type: ignore[no-untyped-call]


class _Publisher(DisplayPublisher):
    def publish(self, data: Data, metadata: Data | None = None, *_: Any, **options: Any) -> None:
        name = (options.get("transient") or {}).get("display_id")
        flushed().add(formats.output_of(data, metadata or {}), name, options.get("update", False))

    def clear_output(self, wait: bool = False) -> None:
        flushed().clear(wait)


class _LastValue(DisplayHook):
    def write_output_prompt(self) -> None:
        """The page numbers no cell."""

    def compute_format_data(self, result: Any) -> tuple[Data, Data]:
        bundle, about = super().compute_format_data(result)  # type: ignore[no-untyped-call]
        if is_figure(result):
            close(result)
        return (
            ({}, {}) if [*bundle] == ["text/plain"] and formats.is_part_of_figure(result) else (bundle, about)
        )

    def write_format_data(self, format_dict: Data, md_dict: Data | None = None) -> None:
        flushed().add(formats.output_of(format_dict, md_dict or {}))

    def log_output(self, format_dict: Data) -> None:
        """No history is kept."""


class _WideIntegers:
    visit = staticmethod(wide_code.rewrite)


class Shell(InteractiveShell):
    # Libraries tell a notebook from a terminal by this.
    kernel = None
    error: BaseException | None = None
    # What `%load` has read, and whether the reader has changed the running code.
    loaded, is_edited = "", False

    def init_virtualenv(self) -> None:
        """The course's packages are on the path already."""

    def init_completer(self) -> None:
        """The editor asks for no completions, and this is slow to import."""

    def init_display_formatter(self) -> None:
        self.display_formatter = _Formatter(parent=self)

    def enable_gui(self, gui: str | None = None) -> None:
        """Figures always show in the page."""

    def enable_matplotlib(self, gui: str | None = None) -> tuple[None, str]:
        return None, "inline"

    def system(self, cmd: str) -> None:
        self.user_ns["_exit_code"] = self.command(self.var_expand(cmd, depth=1), to_screen=True)  # type: ignore[no-untyped-call]

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> SList | LSString:
        with redirect_stdout(caught := io.StringIO()), redirect_stderr(caught):
            self.command(self.var_expand(cmd, depth=depth + 1))  # type: ignore[no-untyped-call]
        return SList(caught.getvalue().splitlines()) if split else LSString(caught.getvalue())

    def command(self, line: str, to_screen: bool = False) -> int:
        """Gives its status."""
        if install := _INSTALL.match(line):
            if self.is_edited and not all(map(host.has_package, _NAMED.findall(line[install.end() - 1 :]))):
                raise refusal("package")
            return 0
        # Few pages have any.
        from explorable._jobs.cells.commands.script import printing, run

        return run(line, printing(sys.stdout), printing(sys.stderr), to_screen)

    def set_next_input(self, s: str, replace: bool = False) -> None:
        self.loaded = s

    def showtraceback(self, exc_tuple: Any = None, *_: Any, **__: Any) -> None:
        self.error = exc_tuple[1] if exc_tuple else sys.exception()

    def showsyntaxerror(self, *_: Any, **__: Any) -> None:
        self.showtraceback()

    def _format_exception_for_storage(self, *_: Any, **__: Any) -> Data:
        """No history is kept, and this would import the whole of IPython's tracebacks."""
        return {}

    def run(self, source: str, file: str) -> None:
        """Run code as the file with this name, show its figures, and raise whatever it raised."""
        _Compiler.file, self.error, self.loaded = file, None, ""
        if file.startswith("<your cell"):
            flushed().belong_to(file)
        with showing_figures():
            self.run_cell(source, store_history=True)  # type: ignore[no-untyped-call]
            if isinstance(self.error, SystemExit):
                raise refusal("exit").with_traceback(self.error.__traceback__)
            if self.error:
                raise self.error


@contextmanager
def showing_figures() -> Iterator[None]:
    try:
        yield
    finally:
        turtles.show()
        if "matplotlib.pyplot" in sys.modules:
            from explorable._jobs.cells.backend import show_figures

            show_figures()


def _keep_line_numbers(shell: Shell) -> None:
    """IPython drops a cell's first empty lines, which only a cell magic needs."""
    steps = shell.input_transformer_manager.cleanup_transforms
    drop = steps[0]
    steps[0] = lambda lines: drop(lines) if "".join(lines).lstrip().startswith("%%") else lines


def _add_magics(shell: Shell) -> None:
    def refuse(*_: object) -> NoReturn:
        raise refusal("shell")

    def script(options: str, lines: str) -> None:
        if options.strip() or _INSTALL.match(lines):
            refuse()
        if status := shell.command(lines):
            raise KitError(f"CalledProcessError: exit status {status}")

    for name in ("bash", "sh"):
        shell.register_magic_function(script, "cell", name)
    for name in ("pip", "conda", "mamba", "uv"):
        shell.register_magic_function(lambda line, name=name: shell.system(f"{name} {line}"), "line", name)
    shell.register_magic_function(lambda line: None, "line", "matplotlib")
    for name in _PROGRAMS:
        shell.register_magic_function(refuse, "cell", name)


def _brief_warning(message: object, category: type, file: str, line: int, *_: object) -> str:
    """With no path of the machine that built the page."""
    return "" if "To exit: use" in str(message) else f"{category.__name__}: {message}\n"


@cache
def the_shell() -> Shell:
    """The one shell of this Python."""
    os.environ["MPLBACKEND"] = f"module://{BACKEND}"
    # `tqdm.auto` knows a notebook by the second.
    config = Config({"HistoryManager": {"enabled": False}, "IPKernelApp": {}})
    config.AliasManager.default_aliases = [*_ALIASES.items()]
    parts = {"compiler_class": _Compiler, "display_pub_class": _Publisher, "displayhook_class": _LastValue}
    plain = {"separate_out": "", "separate_out2": "", "display_page": True, "colors": "nocolor"}
    shell = Shell.instance(config=config, ipython_dir=tempfile.mkdtemp(), **parts, **plain)
    shell.user_ns.update(wide_code.GLOBALS, exit=sys.exit, quit=sys.exit)
    shell.ast_transformers += [_WideIntegers()] * wide_code.NEEDED  # type: ignore[list-item]
    # SymPy imports this, with packages that are not here, only to see that the shell is none.
    terminal = sys.modules.setdefault(_TERMINAL, ModuleType(_TERMINAL))
    vars(terminal).setdefault("TerminalInteractiveShell", type("Terminal", (), {}))
    # pandas knows a notebook by the builtin `get_ipython`, and may be imported before any cell runs.
    shell.builtin_trap.__enter__()
    _keep_line_numbers(shell)
    _add_magics(shell)
    adapt_libraries()
    warnings.formatwarning = _brief_warning  # type: ignore[assignment]
    return shell


@cache
def shell_in(folder: str) -> Shell:
    """The shell, at work in a page's folder."""
    shell = the_shell()
    os.makedirs(place := os.path.normpath(f"{host.docs}/{folder}"), exist_ok=True)  # noqa: PTH103
    os.chdir(place)
    written.begin()
    # As in Jupyter, a module beside the page hides none of the standard library.
    sys.path.insert(1 + sys.path.index(os.path.dirname(tempfile.__file__)), place)  # noqa: PTH120
    return shell
