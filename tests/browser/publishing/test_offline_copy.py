"""The zip file, opened from a disk."""

import pytest
from playwright.sync_api import expect

from tests.support import journeys
from tests.support.courses import explorable, write_course
from tests.support.published import CONFIG, FILES, OPTIONS, error_of_four, solve_exercise, unzipped


@pytest.fixture
def page(new_page):
    return new_page(offline=True)


def test_demos_equations_and_questions_work_with_no_server(disk, page):
    journeys.study_from_a_disk(page, disk)


def test_an_exercise_may_import_what_no_demo_does(disk, page):
    page.goto((disk / "part/two/index.html").as_uri())
    solve_exercise(page)


def test_search_finds_the_lessons_and_not_the_manual(disk, page):
    journeys.search_on_a_disk(page, disk)


def test_it_offers_nothing_that_needs_the_host(disk, page):
    page.goto((disk / "index.html").as_uri())
    expect(page.get_by_text("This is the offline copy")).to_be_visible()
    for name in ("index.html", "glossary/index.html", "one/index.html"):
        page.goto((disk / name).as_uri())
        expect(page.locator(".ex-offline, [data-embed]")).to_have_count(0)
        expect(
            page.locator("nav", has_text="Manual").or_(page.locator("nav", has_text="Guide"))
        ).to_have_count(0)
    expect(page.locator("article")).to_contain_text("the manual")
    expect(page.get_by_role("link", name="the manual")).to_have_count(0)


def test_it_works_on_a_server_too(disk, new_page, serve, tolerated):
    tolerated.append("sitemap.xml")
    page = new_page()
    page.goto(serve(disk).url + "one/index.html")
    assert error_of_four(page) == "0.250"


def test_nothing_is_asked_of_a_host_that_the_theme_names(tmp_path, new_page, serve, tolerated):
    tolerated.append("Content Security Policy")
    other = serve(tmp_path / "nothing")
    config = CONFIG | {
        "theme": {
            "name": "material",
            "font": False,
            "logo": f"{other.url}a.png",
            "favicon": f"{other.url}b.png",
        },
        "extra_css": [f"{other.url}style.css", "own.css"],
        "extra_javascript": [f"{other.url}script.js", "own.js"],
    }
    own = {
        "docs/own.css": f"@import '{other.url}font.css';",
        "docs/own.js": f"fetch('{other.url}').catch(() => {{}})",
    }
    explorable(write_course(tmp_path, FILES | own, OPTIONS, **config), "export", "offline", "course.zip")
    page = new_page()
    page.goto((unzipped(tmp_path / "course.zip", tmp_path / "disk") / "index.html").as_uri())
    page.wait_for_load_state("networkidle")
    assert other.log == []


@pytest.mark.parametrize("engine", ["material", "zensical"])
def test_the_theme_sets_up_a_pages_content_though_the_site_has_instant_navigation(tmp_path, page, engine):
    theme = {
        "name": "material",
        "font": False,
        "features": ["navigation.instant", "navigation.instant.preview", "content.code.copy"],
    }
    files = {
        "docs/index.md": "# Home\n\n[On](b.md 'A tip')\n\n```\ncode\n```",
        "docs/b.md": "# B",
        "docs/own.js": "document$.subscribe(() => document.body.append('Told'))",
    }
    write_course(tmp_path, files, theme=theme, extra_javascript=["own.js"])
    explorable(tmp_path, "export", "offline", "course.zip", "--engine", engine)
    page.goto((unzipped(tmp_path / "course.zip", tmp_path / "disk") / "index.html").as_uri())
    expect(page.get_by_title("Copy to clipboard")).to_be_visible()
    expect(page.locator("body")).to_contain_text("Told")
    expect(page.get_by_title("A tip")).to_be_visible()
