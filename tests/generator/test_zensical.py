"""What MkDocs does for a course, and the generator has to do under Zensical."""

import json
import re
import zipfile

import pytest

from mkdocs_explorable.engines.zensical_config import Config
from mkdocs_explorable.support.problems import BuildError
from tests.support.cells import built_page, notebook, prose
from tests.support.courses import build_with, explorable, lesson, write_course
from tests.support.quiz import NUMBER

LINKS = "# Home\n\n[Gone](gone.md)\n\n[No heading](b.md#none)\n\n[Fine](b.md#question-share) [too](a.csv)\n"
EXCLUDED = "## Hushed {data-search-exclude}\n\nWhisper\n\n## Aloud\n\nWhisper\n{: data-search-exclude}\n\n"
FILES = {
    "docs/index.md": LINKS,
    "docs/a.csv": "1",
    "docs/b.md": "\ufeff" + lesson("b", "Euler has $e^{i\\pi}$.\n" + NUMBER).replace("\n", "\r\n"),
    "docs/a/c.md": lesson("c", EXCLUDED + NUMBER),
    "docs/plain.md": "# Plain\n\nSet $HOME/$USER.\n",
    "docs/notes.ipynb": notebook(prose("# Notes")),
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = write_course(
        tmp_path_factory.mktemp("zensical"),
        FILES,
        plugins=["search", {"minify": {"minify_html": True}}, "encryptcontent", "explorable"],
        theme={"name": "material", "font": False, "features": ["content.action.edit"]},
        markdown_extensions=["attr_list"],
        validation={"anchors": "warn"},
        repo_url="https://github.com/ada/course",
    )
    return folder / "site", build_with("zensical", folder)


def test_dead_links_and_a_plugin_that_it_lacks_are_told_and_nothing_else(built):
    told = re.findall(r"Warning: (.*?):\d+: .*?'(.*?)'", built[1])
    assert told == [
        ("mkdocs.yml", "encryptcontent"),
        ("docs/index.md", "gone.md"),
        ("docs/index.md", "b.md#none"),
    ]
    assert built[1].count("Warning") == 3 and "docs/index.md:5:" in built[1]


def test_blocks_are_filled_in_though_a_plugin_would_minify_the_page(built):
    assert built_page(built[0], "b").css(".ex-question") and (built[0] / "embed/b").is_dir()


def test_the_link_to_edit_a_page_leads_to_its_source(built):
    links = [
        built_page(built[0], name).css_first("a[rel=edit]").attributes["href"] for name in ("b", "notes")
    ]
    assert [link.partition("/master/")[2] for link in links] == ["docs/b.md", "docs/notes.ipynb"]


def test_with_no_nav_the_lessons_are_in_the_order_of_the_menu(built):
    page = built_page(built[0], "b")
    menu = [link.text().strip() for link in page.parser.css(".md-nav--primary a.md-nav__link")]
    lessons = json.loads(page.css_first("[data-explorable]").attributes["data-explorable"])["lessons"]
    assert [one["title"] for one in lessons] == [title for title in menu if title in ("B", "C")] == ["B", "C"]


def test_a_plain_page_keeps_its_dollars(built):
    assert "Set $HOME/$USER." in built_page(built[0], "plain").text()


def test_search_has_the_finished_pages_less_their_maths_and_what_is_excluded(built):
    index = (built[0] / "search.json").read_text(encoding="utf-8")
    entries = {entry["location"]: entry for entry in json.loads(index)["items"]}
    assert (entries["b/"]["title"], entries["b/"]["text"][:18]) == ("B", "<p>Euler has .</p>")
    assert (entries["a/c/#aloud"]["level"], entries["a/c/#aloud"]["path"]) == (2, ["A", "C"])
    assert "Hushed" not in index and "Whisper" not in index and "plain/" in entries


def test_strict_stops_for_a_page_that_nav_names_in_vain(tmp_path):
    said = build_with(
        "zensical", write_course(tmp_path, {}, nav=["index.md", "lost.md"], strict=True), fails=True
    )
    assert "nav names 'lost.md'" in said and not (tmp_path / "site").exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("- explorable", "name: value"),
        ("plugins: [explorable]\nnav: 3", "'nav' must be a list"),
        ("plugins: [explorable, minify: 3]", "mkdocs.yml:1: .*'minify'"),
    ],
)
def test_a_setting_of_the_wrong_kind_is_named(tmp_path, text, cause):
    (tmp_path / "mkdocs.yml").write_text(text)
    with pytest.raises(BuildError, match=cause):
        Config(tmp_path / "mkdocs.yml", "build")


PRIVATE = {
    **dict.fromkeys(
        ("docs/priv/a.md", "docs/priv/a.html", "docs/priv/key.png", "docs/key-1.svg", "docs/README.md"),
        "# quince",
    ),
    **dict.fromkeys(("overrides/hooks/h.py", "overrides/README.md", "overrides/.env"), "quince = 1"),
    **dict.fromkeys(("overrides/sol/key.pdf", "overrides/n.mkd", "overrides/templates/x.txt"), "quince"),
    "overrides/mkdocs_theme.yml": "# quince\nextends: material",
    "docs/answers.ipynb": notebook(prose("# quince")),
    "docs/_parts/[a] b.md": "# quince",
    "docs/_parts/shown.md": "Shared words",
    "docs/hidden.md": "More words",
    "docs/draft.md": "# quince",
    "docs/index.md": '# Home\n\n{% include-markdown "_parts/shown.md" %}\n\n{% include-markdown "hidden.md" %}\n\n'
    "[A draft](draft.md), [no heading](b.md#none) and [data](search.json)\n",
    "docs/b.md": lesson("b", NUMBER).replace("---\n", "---\nnote: plum\n", 1),
    "docs/search.json": '{"mine": 1}',
    "docs/_headers": "/*",
    "overrides/extra.css": "a {}",
    "overrides/main.html": '{% extends "base.html" %}{% block announce %}Welcome{% endblock %}',
}


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    exclude = {"exclude": {"regex": [r"key-\d", "answers.ipynb"]}}
    folder = write_course(
        tmp_path_factory.mktemp("private"),
        PRIVATE,
        plugins=[
            {"exclude": {"glob": "priv/*"}},
            {"group": {"enabled": True, "plugins": [exclude]}},
            "include-markdown",
            {"rss": {"use_git": False}},
            "llmstxt",
            "explorable",
        ],
        theme={"name": "material", "font": False, "custom_dir": "overrides"},
        site_url="https://example.org/",
        exclude_docs="hidden.md\nsol/",
        nav=["index.md", "b.md", "README.md"],
        draft_docs="draft.md",
    )
    return folder / "site", build_with("zensical", folder)


def test_nothing_is_published_that_mkdocs_would_keep_back_and_no_page_unfinished(private):
    files = {
        path.relative_to(private[0]).as_posix(): path for path in private[0].rglob("*") if path.is_file()
    }
    leaks = [
        name
        for name, path in files.items()
        if re.search(rb"quince|--ex-page |data-ex-block=", path.read_bytes())
    ]
    assert leaks == [] and not [name for name in files if re.match("hidden|_parts|feed_|llms", name)]
    assert {"extra.css", "_headers"} <= files.keys()


def test_only_what_is_left_out_is_warned_of(private):
    told = re.findall(r"Warning: (?:mkdocs.yml.*?'(\w+)'|(\S+))", private[1])
    assert sorted(map("".join, told)) == ["README.md", "llmstxt", "rss"]
    assert "b.md#none" in private[1] and "'draft.md' leads to a page that is left out" in private[1]


def test_a_page_includes_markdown_that_is_no_page_and_has_the_courses_templates(private):
    home = (private[0] / "index.html").read_text(encoding="utf-8")
    assert all(words in home for words in ("Shared words", "More words", "Welcome"))


def test_without_the_plugin_there_is_no_search(private):
    assert (private[0] / "search.json").read_text() == PRIVATE["docs/search.json"]
    assert 'data-md-component="search"' not in (private[0] / "index.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("files", "told"),
    [
        ({"docs/o.markdown": "# O"}, "docs/o.markdown:1: Zensical needs a page's name to end in .md"),
        ({"docs/search.json": "1", "docs/a.md": "[a](search.json)"}, "docs/search.json would take the place"),
    ],
)
def test_a_file_that_would_be_lost_stops_the_build(tmp_path, files, told):
    assert told in build_with("zensical", write_course(tmp_path, files), fails=True)


def test_under_mkdocs_a_file_may_have_the_name_of_zensicals_index(tmp_path):
    files = {"docs/search.json": "[1]", "docs/b.md": lesson("b", f"[a](search.json)\n{NUMBER}")}
    explorable(write_course(tmp_path, files), "export", "offline", "copy.zip")
    with zipfile.ZipFile(tmp_path / "copy.zip") as archive:
        assert archive.read("search.json") == b"[1]"


@pytest.mark.parametrize("engine", ["material", "zensical"])
@pytest.mark.parametrize(
    ("text", "more", "fails"),
    [
        ("", {"nav": ["no.md"], "validation": {"nav": {"not_found": "ignore"}}}, False),
        ("", {"nav": ["no.md"], "validation": {"links": {"not_found": "ignore"}}}, True),
        ("[a](/no.md)", {"validation": {"absolute_links": "relative_to_docs"}}, True),
        ("[a](/index.md) [b](#none)", {"validation": {"absolute_links": "relative_to_docs"}}, False),
    ],
)
def test_strict_stops_both_engines_alike(tmp_path, engine, text, more, fails):
    said = build_with(engine, write_course(tmp_path, {"docs/a.md": text}, strict=True, **more), fails=fails)
    assert ("no.md" in said) == fails


def test_under_mkdocs_a_page_that_loses_its_address_is_told(tmp_path):
    files = {"docs/a/README.md": "# quince", "docs/a/index.ipynb": notebook(prose("# A"))}
    said = build_with("material", write_course(tmp_path, files | {"docs/e.md": "", "docs/e/index.md": ""}))
    assert "a/README.md is left out" in said and "e.md and e/index.md have one address" in said
    assert "quince" not in (tmp_path / "site/search/search_index.json").read_text(encoding="utf-8")


@pytest.mark.parametrize("engine", ["material", "zensical"])
def test_no_list_of_posts_or_tags_shows_a_page_that_is_not_exported(tmp_path, engine):
    post = "---\ndate: 2024-01-02\ntags: [t]\n---\n# {0}\n\nAbout {0}.\n"
    files = {"docs/blog/posts/a.md": post.format("Pear"), "docs/blog/posts/n.md": post.format("Quince")}
    files |= {"docs/blog/index.md": "# Blog", "docs/tags.md": "# Tags\n\n<!-- material/tags -->\n"}
    ours = {"explorable": {"not_exported": ["blog/posts/n.md"]}}
    write_course(tmp_path, files, plugins=["search", "blog", "tags", ours])
    explorable(tmp_path, "export", "offline", "copy.zip", "--engine", engine)
    with zipfile.ZipFile(tmp_path / "copy.zip") as archive:
        kept = {name: archive.read(name) for name in archive.namelist()}
    assert [name for name, data in kept.items() if b"Quince" in data] == []
    assert b"About Pear" in kept["blog/index.html"] and b"Pear" in kept["tags/index.html"]


def test_under_mkdocs_an_index_is_filtered_whatever_has_written_it(tmp_path):
    hook = """
import json, os
def on_post_build(config):
    os.mkdir(config.site_dir + "/search")
    with open(config.site_dir + "/search/search_index.json", "w") as file:
        json.dump({"docs": [{"location": "", "text": "Pear"}, {"location": "n/", "text": "Quince"}]}, file)
"""
    ours = {"explorable": {"not_exported": ["n.md"]}}
    write_course(tmp_path, {"docs/n.md": "# N", "index.py": hook}, hooks=["index.py"], plugins=[ours])
    explorable(tmp_path, "export", "offline", "copy.zip")
    with zipfile.ZipFile(tmp_path / "copy.zip") as archive:
        index = archive.read("search/search_index.json")
    assert b"Pear" in index and b"Quince" not in index
