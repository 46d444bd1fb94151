"""Of the Pythons that have nothing to keep for the reader, a page has one at most."""

import pytest

from tests.support.cells import cell, edit, fence, run
from tests.support.chromium import demo
from tests.support.courses import CURVE, build_course, lesson, python
from tests.support.engines import until
from tests.support.tasks import JUDGES, SOLUTION, editor, exercise, press, reports, write

# Numbers the workers as they start, and lists those that have not been ended.
COUNT = """
window.pythons = [];
let count = 0;
window.Worker = class extends Worker {
    constructor(address, options) {
        super(address, options);
        if (String(address).startsWith("data:")) pythons.push((this.number = ++count));
    }
    terminate() {
        pythons = pythons.filter((number) => number !== this.number);
        super.terminate();
    }
};"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    links = "\n\n[To the task](task.md) [To both](both.md) [To the demo](demo.md)\n"
    files = {
        "pysrc/judges.py": JUDGES,
        "pysrc/demos/a.py": python(CURVE),
        # Above the cells, the exercise has a Python of its own.
        "docs/both.md": lesson("both", exercise() + fence("count = 0") + fence("count += 1\ncount") + links),
        "docs/task.md": lesson("task", exercise() + links),
        "docs/demo.md": lesson("demo", "/// demo | demos.a.curve\n///" + links),
    }
    return build_course(tmp_path_factory.mktemp("idle"), files, site_url="https://example.org/")


def has_pythons(page, *numbers):
    return until(lambda: page.evaluate("pythons") == [*numbers])


def open_exercise(page):
    task = page.locator('[data-item="double"]')
    task.locator("[data-action=edit]").click()
    editor(task).wait_for()
    return task


def follow(page, link, title):
    page.get_by_role("link", name=link).click()
    page.get_by_role("heading", name=title, exact=True).wait_for()


def test_cells_and_an_exercise_take_turns_until_the_cells_have_run(site, page, serve):
    page.add_init_script(COUNT)
    page.goto(serve(site).url + "both/")
    edit(page, 0, "count = 10")
    assert has_pythons(page, 1)
    task = open_exercise(page)
    assert has_pythons(page, 2)
    edit(page, 0, "count = 20")
    assert has_pythons(page, 3)

    assert run(page, 1) == "21"
    write(task, SOLUTION)
    assert has_pythons(page, 3, 4)
    press(task, "Run and check")
    reports(task, "Solved")
    assert has_pythons(page, 3, 5) and run(page, 1) == "22"

    # Now that its packs are here, the cells' Python starts while they read.
    follow(page, "To the task", "Task")
    assert has_pythons(page)
    follow(page, "To both", "Both")
    assert has_pythons(page, 6)
    open_exercise(page)
    assert has_pythons(page, 7)
    assert run(page, 1) == "21" and cell(page, 0).get_attribute("data-state") == "done"


def test_the_demos_python_is_idle_on_a_page_that_has_none(site, page, serve):
    page.add_init_script(COUNT)
    page.goto(serve(site).url + "demo/")
    demo(page, "curve")
    follow(page, "To the task", "Task")
    follow(page, "To the demo", "Demo")
    demo(page, "curve")
    assert has_pythons(page, 1)
    follow(page, "To the task", "Task")
    open_exercise(page)
    assert has_pythons(page, 2)
