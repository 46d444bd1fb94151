"""The real scientific packages in the three browsers. They need its wheels, so only `make test-packages` runs this."""

import pytest
from playwright.sync_api import expect

from tests.support.cells import (
    built_outputs,
    built_page,
    cell,
    fence,
    notebook,
    output,
    run,
    run_all,
    teachers_files,
)
from tests.support.chromium import PATIENCE_MS, demo, readout, settled
from tests.support.courses import CURVE, build_course, python
from tests.support.indexes import real_packages
from tests.support.kernel import kernel, reruns

FIGURE = """
@demo
def figure(n: Annotated[int, Slider(1, 3)] = 3, seed: Annotated[int, Seed()] = 0):
    import matplotlib.pyplot as plt

    made, axes = plt.subplots(figsize=(4, 2))
    axes.plot(np.sin(n * np.linspace(0, 6, 99) + seed))
    axes.set_title(f"{n} waves")
    if n == 2:
        made.tight_layout()
    if seed % 2:
        axes.plot(np.linspace(0, 98, 2000), np.zeros(2000), ".")
    return made if n > 1 else Scene(made, readouts={"n": n})
"""
SAVED = """
import io, re, matplotlib.pyplot as plt
plt.savefig(file := io.BytesIO(), format="pdf"), plt.close()
print(re.search(rb"CreationDate .D:([0-9]{8})", file.getvalue())[1].decode())
"""
# No import names the packages that these need, and a column's name asks for none.
UNNAMED = {
    "import pandas as pd\nframe = pd.DataFrame({'density': [1.5], 'kde': [2]})\nprint(len(frame.style.to_html()) > 0)": "True",  # noqa: E501
    "print(pd.Timestamp('2020-07-01', tz='Europe/Oslo'))": "2020-07-01 00:00:00+02:00",
    "%run setup.ipynb\nthird": "0.25",
    "import holidays\nprint(pd.to_datetime('17 May 2020').date() in holidays.Norway())": "True",
    "import matplotlib.pyplot as plt\nplt.rcParams.update(plt.rcParamsDefault)\nprint(plt.get_backend()[:9])": "module://",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = teachers_files("scientific") | {
        "docs/index.md": "/// demo | demos.a.curve\n///\n",
        "docs/figure.md": "/// demo | demos.b.figure\n///\n",
        "pysrc/demos/a.py": python(CURVE),
        "pysrc/demos/b.py": python(FIGURE),
        "docs/unnamed.md": "".join(map(fence, UNNAMED)),
        "docs/saved.md": fence(SAVED),
        "docs/setup.ipynb": notebook("third = 1 / 4"),
    }
    options = {"verify": True, "record": True, "timeout": 120, "packages": ["holidays"]}
    locked = ["matplotlib", "pandas", "sympy", "jinja2", "tzdata", "jsonschema", "platformdirs"]
    with real_packages(
        tmp_path_factory.mktemp("cdn"), locked, ["holidays", "nbformat", "jupyter-core", "fastjsonschema"]
    ):
        return build_course(tmp_path_factory.mktemp("scientific"), files, options)


def pictures(page):
    """Each figure's alt text, once it is shown to have loaded."""
    images = page.locator("article img:visible")
    assert images.evaluate_all("(all) => Promise.all(all.map((one) => one.decode())).then(() => true)")
    return images.evaluate_all("(all) => all.map((one) => one.alt)")


@pytest.mark.parametrize(
    ("name", "alts"),
    [
        ("stats/rainfall", ["Rain by month. mm / month"]),
        ("flow", ["y / x. p"]),
        ("saddle", ["A surface that rises along x and falls along y"]),
        ("wave", ["A figure"]),
        ("damping", ["Damping 0.2"]),
        ("calculus", []),
    ],
)
def test_a_notebook_shows_the_same_before_and_after_it_is_run(site, new_page, serve, name, alts):
    host, page = serve(site), new_page(viewport={"width": 360, "height": 740})
    page.goto(f"{host.url}{name}/")
    before = page.locator("[data-output] :is(td, annotation)").all_text_contents()
    assert pictures(page) == alts and (before or alts)
    assert set(run_all(page)) == {"done"}
    expect(page.locator("[data-output] :is(td, annotation)")).to_have_text(before)
    assert pictures(page) == alts and page.evaluate("document.documentElement.scrollWidth") == 360
    assert (
        not host.requested("/package_")
        and not host.requested("/piece_")
        and not any("Line2D" in text for text in built_outputs(site, name))
    )


def test_a_saved_figure_does_not_have_the_builds_date(site):
    assert built_outputs(site, "saved") == ["19800101"]


def test_packages_that_no_import_names_are_found_by_running(site, page, serve):
    assert built_outputs(site, "unnamed") == list(UNNAMED.values())
    assert not list(site.rglob("*package_scipy*"))
    page.goto(serve(site).url + "unnamed/")
    assert set(run_all(page)) == {"done"}
    assert [output(page, n).inner_text().strip() for n in range(len(UNNAMED))] == list(UNNAMED.values())


def test_an_animation_plays_and_an_edit_may_use_other_fonts_and_modules(site, page, serve):
    page.goto(serve(site).url + "wave/")
    output(page, 0).get_by_role("button", name="Play").click()
    expect(output(page, 0).locator("img").nth(7)).to_be_visible()
    code = "import matplotlib.pyplot as plt\nplt.tricontour([0, 1, 0], [0, 0, 1], [0, 1, 2])\n"
    run(page, 0, code + "plt.title(r'Bold $\\mathcal{F}$', family='monospace', weight='bold')")
    assert cell(page, 0).get_attribute("data-state") == "done" and pictures(page) == ["Bold mathcalF"]


def test_a_demo_returns_a_figure_and_only_its_page_gets_matplotlib(site, page, serve):
    host = serve(site)
    page.goto(host.url)
    demo(page, "curve")
    page.goto(host.url + "damping/")
    page.get_by_role("slider").fill("0.5")
    expect(page.get_by_alt_text("Damping 0.5")).to_be_visible(timeout=PATIENCE_MS)
    assert not host.requested("matplotlib")
    page.goto(host.url + "figure/?figure.seed=99")
    figure = demo(page, "figure")
    figure.get_by_role("slider").fill("1")
    assert readout(settled(figure), "n") == "1" and pictures(page) == ["1 waves"]


def test_pandas_and_matplotlib_run_in_firefox_and_webkit(site, window, serve):
    window.visit(serve(site).url + "stats/rainfall/")
    window.click("ex-cells [data-action=run]")
    window.shows("ex-cells", "All the cells have run.")
    assert window.evaluate("document.querySelector('[data-output] [data-type=image] img').naturalWidth") > 300
    assert "Coast" in window.text("[data-output] [data-type=html]")


MODELS = {
    "docs/index.md": "/// demo | demos.a.use\n///\n",
    "docs/cells.md": fence("""
        import numpy as np
        from scipy import stats
        from sklearn.cluster import KMeans
        labels = KMeans(2, random_state=0).fit_predict([[0], [1], [10], [11]])
        print(np.bincount(labels), round(stats.norm.cdf(1.96), 3))
        """),
    "pysrc/demos/a.py": python("""
        from scipy import integrate, linalg
        from sklearn.ensemble import RandomForestRegressor

        @demo
        def use(n: Annotated[int, Slider(2, 3)] = 3):
            area = linalg.det(n * np.eye(2)) * integrate.quad(np.sin, 0, np.pi)[0]
            forest = RandomForestRegressor(5, bootstrap=False).fit([[1], [2], [3]], [10, 20, 30])
            return Scene(readouts={"result": f"{area:g} {forest.predict([[n]])[0]:g}"})
        """),
}
CLUSTERED = "[2 2] 0.975"


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    with real_packages(tmp_path_factory.mktemp("cdn"), ["scikit-learn"]):
        return build_course(tmp_path_factory.mktemp("models"), MODELS, {"verify": True})


def test_scipy_and_sklearn_run_in_chromium(models, page, serve):
    host = serve(models)
    page.goto(host.url)
    figure = demo(page, "use")
    assert readout(figure, "result") == "18 30"
    page.get_by_role("slider").fill("2")
    assert readout(settled(figure), "result") == "8 20"
    page.goto(host.url + "cells/")
    assert built_outputs(models, "cells") == [CLUSTERED] == [run(page, 0)]


def test_scipy_and_sklearn_run_in_firefox_and_webkit(models, window, serve):
    host = serve(models)
    window.visit(host.url)
    assert window.live_demos() == ["use"]
    window.type("[name=n]", "\ue012")  # The left arrow
    window.shows("output[name=result]", "8 20")
    window.visit(host.url + "cells/")
    window.click("ex-cells [data-action=run]")
    window.shows("ex-cells", "All the cells have run.")
    assert window.text("[data-output]").strip() == CLUSTERED


FRAME = "import pandas as pd\ndf = pd.DataFrame({'a': [1.0, 2], 'b': ['x', 'y']})\nsame, part = df, df.groupby('b')"
FIGURE_ABOVE = "import matplotlib.pyplot as plt\nfig, ax = plt.subplots()\nax.plot([1, 2]); plt.close()"
CHANGES = [
    (
        FRAME,
        "df['c'] = df.a.sum(); df.loc[0, 'a'] *= 3; df.attrs['n'] = len(df.attrs)\nprint(same, df.attrs)",
    ),
    (
        FRAME,
        "print(df, part.size())\ndf.drop(columns='b', inplace=True); df.index.name = 'row'; df.index += 1",
    ),
    (FRAME, "print(df.a / 3)\npd.set_option('display.precision', 1)"),
    (f"{FRAME}\ncolumn = df.a.copy()", "column += 1; column.name += '!'\nprint(column)"),
    (
        FIGURE_ABOVE,
        "ax.plot([3, 4]); ax.set_title(ax.get_title() + '!'); fig.canvas.draw()\nlen(ax.lines), ax.get_title()",
    ),
    (FIGURE_ABOVE, "print(plt.rcParams['axes.grid'])\nplt.style.use('ggplot')"),
]
MODEL_CHANGES = [
    (
        "from sklearn.ensemble import RandomForestRegressor as R\nm = R(2, warm_start=True, random_state=0).fit([[0], [1]], [0, 1])",  # noqa: E501
        "m.n_estimators += 1\nlen(m.fit([[0], [1]], [0, 9]).estimators_), m.predict([[1]])",
    ),
    (
        "from scipy import sparse, stats\ns, d = sparse.eye(2).tocsr(), stats.norm()\nd.random_state = 0",
        "s *= 2\ns.sum(), d.rvs()",
    ),
]


@pytest.mark.parametrize(
    ("locked", "modules", "changes"),
    [
        (["matplotlib", "pandas"], ["matplotlib", "pandas"], CHANGES),
        (["scikit-learn"], ["sklearn"], MODEL_CHANGES),
    ],
    ids=["pandas", "scipy"],
)
def test_their_objects_are_put_back_with_no_cell_above_run_again(tmp_path, locked, modules, changes):
    with real_packages(tmp_path / "cdn", [*locked, "tzdata"]), kernel(tmp_path / "course", modules) as page:
        assert [cell for above, cell in changes if reruns(page, above, cell)] == []


def test_a_demo_may_register_colours_and_leaves_no_figure_or_setting_to_the_next(tmp_path):
    show = """
@demo
def show():
    found = "ours" in plt.colormaps, bool(plt.get_fignums()), not sklearn.get_config()["print_changed_only"]
    return Scene(readouts={"n": "".join(str(int(one)) for one in found)})
"""
    changes = (
        "plt.colormaps.register(plt.cm.gray, name='ours')",
        "plt.figure()",
        "sklearn.set_config(print_changed_only=False)",
        "",
    )
    files = {
        f"pysrc/m{n}.py": python(f"import matplotlib.pyplot as plt, sklearn\n{change}{show}")
        for n, change in enumerate(changes)
    }
    page = "".join(f"/// demo | m{n}.show\n    id: m{n}\n///\n\n" for n in range(len(changes)))
    with real_packages(tmp_path / "cdn", ["matplotlib", "scikit-learn"]):
        site = build_course(tmp_path / "course", files | {"docs/a.md": page})
    assert [one.text().strip() for one in built_page(site, "a").css("output[name=n]")] == [
        "100",
        "010",
        "001",
        "000",
    ]
