"""The order in which threads take pages."""

from mkdocs_explorable.execution import turns

SHELL, PANDAS, PLOTS = "import IPython", "import pandas", "import matplotlib.pyplot"


def test_threads_begin_on_different_packages_and_then_help_each_other(monkeypatch):
    monkeypatch.setattr(turns, "threads", lambda: 2)
    pages = {
        "table": [SHELL, PANDAS],
        "plain": [SHELL],
        "plot": [SHELL, PLOTS],
        "both": [SHELL, PANDAS, PLOTS],
        "tables": [SHELL, PANDAS],
    }
    first, second, *later = turns.by_preloads(pages)
    assert (next(first), [*second]) == ("both", ["plot"])
    assert [page for queue in later for page in queue] == ["plain", "table", "tables"]
    assert [*first] == []
