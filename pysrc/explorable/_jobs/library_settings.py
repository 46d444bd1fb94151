"""The settings that libraries keep for the whole of a Python, and how each is read and put back."""

from __future__ import annotations

import copy
from collections.abc import Callable
from typing import Any, NamedTuple


class Way(NamedTuple):
    get: Callable[[Any], Any]
    put: Callable[[Any, Any], object]


def _get_style(matplotlib: Any) -> dict[str, Any]:
    return {name: value for name, value in dict.items(matplotlib.rcParams) if name != "backend"}


def _put_options(pandas: Any, before: dict[str, Any]) -> None:
    pandas._config.config._global_config.clear()
    pandas._config.config._global_config.update(copy.deepcopy(before))


# By the modules that hold them.
LIBRARIES = {
    "decimal": [
        Way(lambda decimal: decimal.getcontext().copy(), lambda decimal, was: decimal.setcontext(was.copy()))
    ],
    "numpy": [
        Way(lambda numpy: numpy.get_printoptions(), lambda numpy, was: numpy.set_printoptions(**was)),
        Way(lambda numpy: numpy.geterr(), lambda numpy, was: numpy.seterr(**was)),
    ],
    "matplotlib": [Way(_get_style, lambda matplotlib, was: dict.update(matplotlib.rcParams, was))],
    "pandas": [Way(lambda pandas: copy.deepcopy(pandas._config.config._global_config), _put_options)],
    "sklearn": [Way(lambda sklearn: sklearn.get_config(), lambda sklearn, was: sklearn.set_config(**was))],
}
