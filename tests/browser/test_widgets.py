"""ipywidgets' own front end, with real Python behind it."""

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import violations
from tests.support.cells import cell, edit, fence, output, run, run_all, states
from tests.support.chromium import PATIENCE_MS, without_stack_switching
from tests.support.courses import build_course, explorable
from tests.support.engines import until
from tests.support.published import POLICY, unzipped

CELLS = [
    "import ipywidgets as w\nspeed = w.IntSlider(3, max=10, description='Speed')\ndisplay(speed)",
    """
    button, out, rolls = w.Button(description="Roll"), w.Output(), []
    @button.on_click
    def roll(_):
        rolls.append(speed.value)
        with out:
            print("Rolled", rolls, unit)
    with out:
        print("Nothing yet")
    w.HBox([button, out])
    """,
    """
    twin, square = w.IntText(description="Twin"), w.Label("No square")
    w.jslink((speed, "value"), (twin, "value"))
    speed.observe(lambda change: setattr(square, "value", f"Square: {change.new**2}"), "value")
    w.HBox([twin, square])
    """,
    "unit = 'knots'",
    "print(speed.value, rolls)",
]
FURTHER = """
    import ipywidgets as w
    name, greet, spin = w.Text(description="Name"), w.Button(description="Greet"), w.Button(description="Spin")
    @greet.on_click
    def _(_):
        import colorsys
        print("Hello,", name.value)
    @spin.on_click
    def _(_):
        while True: pass
    w.VBox([name, greet, spin])
    """
FILES = {
    "docs/dice.md": "# Dice\n\n" + "".join(map(fence, CELLS)),
    "docs/further.md": "# Further\n\n" + fence(FURTHER) + fence("print(name.value)"),
    "docs/demo.md": fence("from ipywidgets import interact\ninteract(lambda n: n * n, n=(0, 9))"),
    "docs/plain.md": fence("1 + 1"),
}
PATIENT = {"timeout": PATIENCE_MS}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build_course(tmp_path_factory.mktemp("widgets"), FILES)


def frame(page, index):
    output(page, index).scroll_into_view_if_needed()
    expect(output(page, index).locator("ex-widget[data-drawn]")).to_be_attached()
    return output(page, index).frame_locator("iframe")


def roll_at_four(page):
    frame(page, 0).get_by_role("slider", name="Speed").press("ArrowRight")
    frame(page, 1).get_by_role("button", name="Roll").press("Enter")
    expect(output(page, 1)).to_contain_text("Rolled [4] knots", **PATIENT)


def test_saved_widgets_show_and_follow_their_links_before_python_is_here(site, page, serve):
    host = serve(site)
    page.route("**/interpreter-*.pack", lambda route: None)
    page.goto(host.url + "dice/")
    expect(frame(page, 2).get_by_label("Twin")).to_have_value("3")
    room, held = frame(page, 1).locator(".widget-output"), output(page, 1).locator("[data-in-room]")
    expect(held).to_have_text("Nothing yet")
    until(lambda: held.bounding_box() == pytest.approx(room.bounding_box(), abs=1))
    assert [path.split("/")[-1].split("-")[0] for path in host.requested(".pack")] == ["viewer_ipywidgets"]
    assert output(page, 0).locator("iframe").evaluate("frame => frame.contentDocument") is None
    assert violations(page) == []

    frame(page, 0).get_by_role("slider").press("ArrowRight")
    expect(frame(page, 2).get_by_label("Twin")).to_have_value("4")
    expect(output(page, 0).get_by_role("status")).to_contain_text("Python")
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert output(page, 2).inner_text().split() == ["Twin", "4", "No", "square"]


def test_they_show_without_javascript(site, new_page, serve):
    page = new_page(java_script_enabled=False)
    page.goto(serve(site).url + "dice/")
    assert [output(page, n).inner_text().split() for n in (0, 1)] == [
        ["Speed", "3"],
        ["Roll", "Nothing", "yet"],
    ]


def test_a_touch_runs_what_it_needs_and_later_runs_see_it(site, page, serve, tolerated):
    tolerated.append("Content Security Policy")
    page.goto(serve(site, headers={"Content-Security-Policy": POLICY}).url + "dice/")
    roll_at_four(page)
    expect(frame(page, 2).get_by_text("Square: 16")).to_be_visible()
    assert states(page) == ["done"] * 4 + ["static"]
    assert run(page, 4) == "4 [4]"

    frame(page, 2).get_by_label("Twin").fill("7")
    frame(page, 2).get_by_label("Twin").press("Enter")
    expect(frame(page, 2).get_by_text("Square: 49")).to_be_visible()
    assert run(page, 4, "print(rolls, speed.value)") == "[4] 7"
    # The button and the twin are made anew, and the slider is where the reader moved it.
    run(page, 1)
    assert run(page, 4) == "[] 4"
    expect(output(page, 1)).not_to_contain_text("Rolled")
    run(page, 0)
    expect(frame(page, 0).get_by_role("slider")).to_have_attribute("aria-valuenow", "3.0")
    frame(page, 1).get_by_role("button", name="Roll").click()
    expect(output(page, 1)).to_contain_text("Rolled [3] knots")


def test_what_was_typed_outlasts_a_new_python_and_a_stop(site, page, serve):
    page.goto(serve(site).url + "further/")
    widgets = frame(page, 0)
    widgets.get_by_label("Name").press_sequentially("Ada")
    expect(cell(page, 0)).to_have_attribute("data-state", "done", **PATIENT)
    # Its import was not seen at build, so Python starts again.
    widgets.get_by_role("button", name="Greet").click()
    expect(output(page, 0)).to_contain_text("Hello, Ada", **PATIENT)
    widgets.get_by_role("button", name="Spin").click()
    output(page, 0).get_by_role("button", name="Stop").click()
    expect(output(page, 0).get_by_role("status")).to_contain_text("Stopped")
    widgets.get_by_role("button", name="Greet").click()
    expect(output(page, 0)).to_contain_text("Hello, Ada\nHello, Ada", **PATIENT)


def test_a_click_above_the_last_cell_that_has_run_outlasts_a_new_python(site, page, serve):
    without_stack_switching(page)
    page.goto(serve(site).url + "further/")
    run_all(page)
    frame(page, 0).get_by_label("Name").fill("Ada")
    frame(page, 0).get_by_role("button", name="Greet").click()
    expect(output(page, 0)).to_contain_text("Hello, Ada", **PATIENT)
    assert run(page, 1) == "Ada" and output(page, 0).inner_text().count("Hello") == 1


def test_a_widget_follows_a_cell_that_is_still_running(site, page, serve):
    page.goto(serve(site).url + "plain/")
    edit(
        page,
        0,
        "import ipywidgets\ndisplay(label := ipywidgets.Label())\nlabel.value = 'Half'\nwhile True: pass",
    )
    cell(page, 0).get_by_role("button", name="Run").click()
    output(page, 0).locator("ex-widget").wait_for(state="attached")
    expect(frame(page, 0).get_by_text("Half")).to_be_visible()
    assert states(page) == ["running"]


@pytest.mark.parametrize(("name", "unused"), [("demo", "viewer_"), ("plain", "widgets-")])
def test_a_page_downloads_no_more_of_them_than_it_uses(site, page, serve, name, unused):
    host = serve(site)
    page.goto(f"{host.url}{name}/")
    run(page, 0)
    assert host.requested("interpreter-") and not host.requested(unused)


def test_they_work_from_a_disk(site, new_page, tmp_path):
    explorable(site.parent, "export", "offline", tmp_path / "course.zip")
    [address] = unzipped(tmp_path / "course.zip", tmp_path / "disk").rglob("dice/index.html")
    page = new_page(offline=True)
    page.goto(address.as_uri())
    roll_at_four(page)
