import json
import re
import subprocess
import sys
from textwrap import dedent
from urllib.parse import unquote
from zipfile import ZipFile

import pytest

from mkdocs_explorable.runtime.packs import unpack
from tests.support.assignments import raw
from tests.support.cells import notebook, prose
from tests.support.courses import (
    BUILDERS,
    CURVE,
    build_with,
    explorable,
    lesson,
    mkdocs,
    python,
    write_course,
    write_files,
)

PAGES = {
    "docs/prices.md": "# Prices\n\nFrom $5 to 6$, and $x$.\n\n/// details | More\nText\n///\n",
    "docs/demo.md": "# A demo\n\n$y$\n\n/// demo | demos.a.curve\n///\n",
    "pysrc/demos/a.py": python(CURVE),
}


def built(folder, plugins, **config):
    write_course(folder, PAGES, plugins=plugins, **config)
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--strict", "--quiet"], cwd=folder, check=True)
    return {
        name: (folder / f"site/{name}/index.html").read_text(encoding="utf-8")
        for name in ("prices", "demo", ".")
    }


def test_other_pages_stay_byte_for_byte_under_plain_mkdocs(tmp_path):
    before = built(tmp_path, ["search"])
    after = built(tmp_path, ["search", {"explorable": {"verify": False}}])
    assert (after["prices"], after["."]) == (before["prices"], before["."])
    assert "data-demo=" in after["demo"] and 'class="katex"' in after["demo"]


def test_a_sites_own_typesetter_keeps_its_pages(tmp_path):
    config = {"markdown_extensions": ["pymdownx.arithmatex"], "extra_javascript": ["js/mathjax.js"]}
    before = built(tmp_path, [], **config)
    after = built(tmp_path, [{"explorable": {"verify": False}}], **config)
    assert after["prices"] == before["prices"]
    assert 'class="katex"' in after["demo"]


@pytest.mark.parametrize("builder", BUILDERS)
def test_another_extensions_blocks_stay_its_own(tmp_path, builder):
    kinds = ["preview", "answer", "question", "exercise"]
    theirs = "".join(f"/// {kind} | Their {kind}\nText.\n///\n\n" for kind in kinds)
    ours = "/// question\n    id: q\n    answer: 4\n\nHow many?\n\n//// answer\nInside.\n////\n///\n"
    files = {"docs/one.md": lesson("one", theirs + ours), "docs/other.md": theirs}
    extensions = [{"pymdownx.blocks.admonition": {"types": kinds}}]
    build_with(builder, write_course(tmp_path, files, markdown_extensions=extensions))
    one, other = (
        (tmp_path / f"site/{name}/index.html").read_text(encoding="utf-8") for name in ("one", "other")
    )
    assert all(f'class="admonition {kind}"' in page for kind in kinds for page in (one, other))
    assert one.count('class="ex-question"') == 1 and "data-explorable" not in other


POST = """\
---
date: 2024-01-0{day}
---
# Post {day}

Energy is $\\frac{{m}}{{2}}$.

/// demo | demos.a.curve
The caption.
///

/// question
    id: q

Which?

- [x] The first
- [ ] The second
    > Secret.
///

{more}

The rest.
"""


@pytest.mark.parametrize("builder", BUILDERS)
def test_a_blogs_excerpt_leads_to_the_posts_blocks_and_gives_no_answer_away(tmp_path, builder):
    files = {"pysrc/demos/a.py": python(CURVE), "docs/blog/index.md": "# Blog\n"}
    for day, more in ((1, "<!-- more -->"), (2, "")):
        files[f"docs/blog/posts/{day}.md"] = POST.format(day=day, more=more)
    build_with(builder, write_course(tmp_path, files, plugins=["blog", {"explorable": {"verify": False}}]))
    for view in (tmp_path / "site/blog", tmp_path / "site/blog/archive/2024"):
        html = (view / "index.html").read_text(encoding="utf-8")
        assert not re.search(r"/// |\[x\]|The first|Secret|data-ex-|ex-page|arithmatex", html)
        assert [html.count(text) for text in ("The caption.", "Which?", 'class="katex"')] == [2, 2, 2]
        assert (view / re.search(r'href="([^"]*katex[^"]*css)"', html)[1]).is_file()
        links = re.findall(r'href="([^"]*)#((?:demo|question)-\w+)"', html)
        assert len(links) == 4
        for path, anchor in links:
            assert f'id="{anchor}"' in (view / path / "index.html").read_text(encoding="utf-8")


def notebook_post(front, words, **own):
    return notebook(*[raw(f"---\n{front}\n---")] * bool(front), prose(f"# {words}"), explorable=own)


@pytest.mark.parametrize("builder", BUILDERS)
def test_a_post_of_any_format_has_its_date_and_a_draft_is_in_no_output(tmp_path, builder):
    draft = "title: Draft\ndate: 2024-01-01\ndraft: true"
    posts = {
        "a.ipynb": notebook_post("title: Apple\ndate: 2021-03-04\ncategories: [Fruit]", "Apple"),
        "b.ipynb": notebook_post("", "Pear", date={"created": "2022-05-06"}, slug="second"),
        "c.qmd": '---\ntitle: Plum\ndate: "2023-07-08"\n---\nText.',
        "d.md": f"---\n{draft}\n---\n# D\n\nquince",
        "e.ipynb": notebook_post(draft, "E\n\nquince"),
        "f.md": f"---\n{draft}\nformat: myst\n---\n# F\n\nquince",
    }
    files = {f"docs/blog/posts/{name}": text for name, text in posts.items()} | {
        "docs/blog/index.md": "# Blog",
        "docs/index.md": '[A](blog/posts/d.md) <a href="blog/posts/e.ipynb">B</a>\n\n```python run\n1\n```',
    }
    said = build_with(
        builder, write_course(tmp_path, files, plugins=["blog", {"explorable": {"publish": ["blog/"]}}])
    )
    site = tmp_path / "site"
    for page in ("2021/03/04/apple", "2022/05/06/second", "2023/07/08/plum", "category/fruit"):
        assert (site / "blog" / page / "index.html").is_file()
    published = {path: path.read_bytes() for path in site.rglob("*") if path.is_file()}
    for pack in site.rglob("*.pack"):
        published |= unpack(pack)
    assert "/docs/blog/posts/a.ipynb" in published
    assert [name for name, content in published.items() if b"quince" in content] == []
    assert (
        "docs/index.md:1: This page links to docs/blog/posts/e.ipynb, which is a page that a plugin" in said
    )


@pytest.mark.parametrize("builder", BUILDERS)
def test_a_notebooks_post_and_its_excerpt_lead_to_the_files_beside_it(tmp_path, builder):
    text = "![A](a.svg) [B](b.csv) [C](#end)"
    front = "---\ntitle: {}\ndate: 2024-01-01\n---\n"
    files = {
        "docs/blog/index.md": "# Blog",
        "docs/blog/posts/n.ipynb": notebook(prose(front.format("N") + text), "secret = 1", prose("## End")),
        "docs/blog/posts/q.qmd": f"{front.format('Q')}{text}\n\n## End",
        "docs/blog/posts/a.svg": "<svg/>",
        "docs/blog/posts/b.csv": "1",
    }
    build_with(builder, write_course(tmp_path, files, plugins=["blog", "explorable"]))
    for view, posts in (("blog", 2), ("blog/2024/01/01/n", 1), ("blog/2024/01/01/q", 1)):
        html = (tmp_path / "site" / view / "index.html").read_text(encoding="utf-8")
        assert not re.search("data-ex-(hidden|block|from)", html)
        addresses = re.findall(r' (?:href|src)="([^"]*(?:a\.svg|b\.csv))"', html)
        assert [(tmp_path / "site" / view / one).is_file() for one in addresses] == [True] * 2 * posts
        assert (view == "blog") == bool(re.search(r'href="2024/01/01/n/#\w+">C<', html))


@pytest.mark.parametrize("builder", BUILDERS)
def test_a_posts_bad_date_is_told_by_its_own_file(tmp_path, builder):
    files = {
        "docs/blog/index.md": "# Blog",
        "docs/blog/posts/q.qmd": "---\ntitle: Q\ndate: today\n---\nText.",
    }
    said = build_with(builder, write_course(tmp_path, files, plugins=["blog", "explorable"]), fails=True)
    assert "'blog/posts/q.qmd'" in said and "date" in said


@pytest.mark.parametrize("left_out", [[], ["key.md"]])
def test_an_export_that_lacks_a_page_has_no_document_that_a_plugin_wrote(tmp_path, left_out):
    documents = ["feed.xml", "all.pdf", "print.html", "key.txt"]
    hook = f"""
        def on_post_build(config):
            for name in {[*documents, "plugin.css"]}:
                open(f"{{config.site_dir}}/{{name}}", "w").close()
    """
    files = {
        "docs/key.md": "# Key",
        "docs/own.html": "",
        "docs/a.md": lesson("a", ""),
        "hook.py": dedent(hook),
        "overrides/dates.json": "[]",
    }
    theme = {"name": "material", "font": False, "custom_dir": "overrides"}
    write_course(
        tmp_path, files, hooks=["hook.py"], theme=theme, plugins=[{"explorable": {"not_exported": left_out}}]
    )
    explorable(tmp_path, "export", "offline", "copy.zip")
    with ZipFile(tmp_path / "copy.zip") as archive:
        kept = set(archive.namelist())
    assert {"plugin.css", "own.html", "dates.json"} <= kept
    assert [name in kept for name in documents] == [not left_out] * len(documents)


def test_search_has_one_entry_for_the_top_of_a_page(tmp_path):
    files = {"docs/a.md": lesson("a", "Zebra $x$."), "docs/b.ipynb": notebook(prose("# B\n\nZebra."), "1")}
    mkdocs(write_course(tmp_path, files), "build")
    entries = json.loads((tmp_path / "site/search/search_index.json").read_bytes())["docs"]
    own = [
        (entry["location"], "Zebra" in entry["text"]) for entry in entries if entry["location"][1:2] == "/"
    ]
    assert sorted(own) == [("a/", True), ("b/", True)]


def test_a_dirty_build_gives_what_a_clean_one_does(tmp_path):
    files = {f"docs/{name}.md": lesson(name, "Text.") for name in ("one", "two", "gone")}
    write_course(tmp_path, files | {"docs/index.md": "/// progress\n///\n"})
    mkdocs(tmp_path, "build")
    (tmp_path / "docs/gone.md").unlink()
    write_files(tmp_path, {"docs/two.md": lesson("second", "Changed.")})
    sites = []
    for mode in ("--dirty", "--clean"):
        mkdocs(tmp_path, "build", mode)
        sites.append({path: path.read_bytes() for path in (tmp_path / "site").rglob("*.html")})
    assert sites[0] == sites[1]
    assert re.findall(rb'data-card="(\w+)"', sites[0][tmp_path / "site/index.html"]) == [b"one", b"second"]


MEDIA = """
<img src="a.png" srcset="a.png 1x, b,2.png 2x" alt="">
<picture><source SRCSET='c.png 480w,d.png 800w'><img src=e.png alt=""></picture>
<object data="f.svg"></object><embed src="g.svg">
<svg><image href="h.png"/><use href="i.svg#icon"/><use href="#own"/></svg>
<div style="background: url('j.png')">Text</div>
"""


def test_embeds_and_exports_find_every_kind_of_media(tmp_path):
    names = ["a.png", "b,2.png", "c.png", "d.png", "e.png", "f.svg", "g.svg", "h.png", "i.svg", "j.png"]
    write_course(
        tmp_path, {"docs/part/index.md": lesson("one", MEDIA)} | {f"docs/part/{n}": n for n in names}
    )
    explorable(tmp_path, "build")
    explorable(tmp_path, "export", "scorm", "a.zip")
    embed = (tmp_path / "site/embed/one/index.html").read_text(encoding="utf-8")
    assert set(re.findall(r"\.\./\.\./part/([\w,]+\.\w+)", embed)) == set(names)
    assert '"../../part/a.png 1x, ../../part/b,2.png 2x"' in embed
    assert re.findall(r'<(?:image|use) href="(.*?)"', embed) == [
        "../../part/h.png",
        "../../part/i.svg#icon",
        "#own",
    ]
    with ZipFile(tmp_path / "a.zip") as package:
        linked = re.findall(r"\.\./(part/[\w,%]+\.\w+)", package.read("lessons/one.html").decode())
        assert {package.read(unquote(name)).decode() for name in linked} == set(names)
