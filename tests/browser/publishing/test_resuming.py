"""A browser keeps a snapshot of Python's start, and later workers resume from it. No reader may notice."""

import re

from playwright.sync_api import expect

from tests.support.chromium import PATIENCE_MS
from tests.support.engines import until
from tests.support.published import error_of_four, write_code

# Notes what the page tells each worker: to "resume", or whether to take a snapshot.
NOTE_PLANS = """(() => {
    const {postMessage} = Worker.prototype;
    window.plans = [];
    Worker.prototype.postMessage = function (message, ...rest) {
        const plan = message.path?.[0] === "plan" ? message.argumentList[0].value : undefined;
        if (plan !== undefined && !this.isNoted) plans.push(plan.memory ? "resume" : plan);
        this.isNoted ||= plan !== undefined;
        postMessage.call(this, message, ...rest);
    };
})()"""
STORE = "caches.open('explorable-snapshot')"
KEPT = f"""{STORE}.then((store) => store.keys())
    .then((keys) => "__explorable_packs" in localStorage ? keys.map(({{url}}) => url) : [])"""
SPOIL = f"""{STORE}.then(async (store) => {{
    const [key] = await store.keys(), kept = await store.match(key);
    await store.put(key, new Response((await kept.bytes()).fill(255, 4096), kept));
}})"""
# Python starts from this, since nothing uses the end of its memory.
SCRATCH = SPOIL.replace("4096", "-1")
IS_MENDED = f"""{STORE}.then((store) => store.matchAll())
    .then(async ([kept]) => kept && (await kept.bytes()).at(-1) < 255)"""
STATE = """
import gc, os, random, sys, numpy as np
np.linalg.inv(np.eye(2))
print("STATE", sys.path, os.getcwd(), dict(os.environ), len(sys.modules), len(sys.meta_path), gc.isenabled())
print("DRAWN", random.random(), np.random.random(), "END")
"""


def visit(page, url):
    """Gives the plans of the workers that it took to answer."""
    page.goto(url)
    assert error_of_four(page) in ("0.250", "0.500")
    return page.evaluate("plans")


def state_and_draws(page):
    task = write_code(page, STATE)
    task.locator("[data-action=run]").click()
    expect(task).to_contain_text(re.compile(r"\d END"), timeout=PATIENCE_MS)
    state, draws = re.search(r"(?s)STATE (\[.*)DRAWN (.*) END", task.inner_text()).groups()
    return state, draws.split()


def test_a_resumed_python_is_like_a_new_one_down_to_its_own_random_numbers(site, new_page, serve):
    url, page, full = serve(site).url + "part/two/", new_page(), new_page()
    full.add_init_script(f"{NOTE_PLANS}; Cache.prototype.put = () => Promise.reject(new Error('No room'))")
    assert visit(full, url) == [True]
    new, _ = state_and_draws(full)
    assert "resume" not in full.evaluate("plans")

    page.add_init_script(NOTE_PLANS)
    assert visit(page, url) == [True]
    until(lambda: page.evaluate(KEPT))
    first, draws = state_and_draws(page)
    visit(page, url)
    second, later = state_and_draws(page)
    assert set(page.evaluate("plans")) == {"resume"}
    assert new == first == second and len({*draws, *later}) == 4


def test_a_damaged_snapshot_and_one_of_another_deploy_are_replaced(site, revised, page, serve):
    host = serve(site)
    page.add_init_script(NOTE_PLANS)
    visit(page, host.url + "one/")
    before = until(lambda: page.evaluate(KEPT))
    page.evaluate(SPOIL)
    assert visit(page, host.url + "one/") == ["resume", True]
    until(lambda: page.evaluate(IS_MENDED))
    # By now the damaged one's checksum has been looked at too.
    page.wait_for_timeout(4000)
    assert page.evaluate(IS_MENDED)

    host.folder = revised
    assert visit(page, host.url + "part/two/") == [True]
    until(lambda: (kept := page.evaluate(KEPT)) and not {*kept} & {*before})


def test_a_snapshot_whose_damage_does_not_show_at_once_is_dropped(site, page, serve):
    page.add_init_script(NOTE_PLANS)
    visit(page, url := serve(site).url + "one/")
    until(lambda: page.evaluate(KEPT))
    page.evaluate(SCRATCH)
    page.goto(url)
    until(lambda: not page.evaluate(KEPT) or page.evaluate(IS_MENDED))
    assert page.evaluate("plans")[0] == "resume"
    visit(page, url)
    until(lambda: page.evaluate(IS_MENDED))


def test_a_return_visit_starts_python_before_it_reads_the_lesson(site, page, serve):
    page.add_init_script(NOTE_PLANS)
    is_async = "document.querySelector('[data-explorable]').async"
    visit(page, url := serve(site).url + "one/")
    assert page.evaluate(is_async)
    until(lambda: page.evaluate(KEPT))
    page.add_init_script("""window.Worker = class extends Worker {
        constructor(...given) { super(...given); window.wasRead ??= Boolean(document.querySelector("article h1")); }
    }""")
    visit(page, url)
    assert page.evaluate("wasRead") is False


def test_firefox_and_webkit_resume_too(window, site, serve):
    window.visit(serve(site).url + "part/two/")
    window.live_demos()
    until(lambda: window.evaluate(f"void {KEPT}.then((keys) => window.kept = keys.length) ?? window.kept"))
    window.evaluate(NOTE_PLANS)
    window.click("[data-item=half] [data-action=edit]")
    window.paste("[data-item=half] .cm-content", "import numpy.random\ndef half(x): return x / 2")
    window.click("[data-item=half] [data-action=run]")
    window.shows("[data-item=half] .ex-standing", "Point earned")
    assert set(window.evaluate("window.plans")) == {"resume"}
