"""A blog's excerpts, which an engine cuts from its posts before their blocks are filled in."""

from __future__ import annotations

from dataclasses import replace

from mkdocs_explorable.blocks.page import Page
from mkdocs_explorable.blocks.placeholders import STAND_IN
from mkdocs_explorable.blocks.wrapping import placeholder, unwrapped
from mkdocs_explorable.formats.notebook_links import relinked
from mkdocs_explorable.parsing.course import Course
from mkdocs_explorable.parsing.equations import has_equations
from mkdocs_explorable.rendering.templates import fill
from mkdocs_explorable.support import toolchain
from mkdocs_explorable.support.addresses import ASSETS, relative


def finished(html: str, post: Page, url: str, course: Course) -> str:
    """An excerpt for the page at `url`. Of a block it shows the caption or the prompt, and leads to the post."""
    address = relative(post.url, url)
    anchors = {block.placeholder: f"#{block.anchor}" for block in course.blocks_of(post)}
    html, blocks = unwrapped(html)
    if post.written:
        html = relinked(replace(post, html=html, url=url), course.pages).html
        html = html.replace('href="#', f'href="{address}#')
    # An excerpt's blocks are the first of its post's.
    for index, block in enumerate(blocks):
        link, body = address + anchors.get(placeholder(index), ""), block.slots.get("body", "")
        stand_in = fill("excerpt.html", course.settings, body=body, post=post, address=link)
        html = html.replace(placeholder(index), stand_in, 1)
    html = course.equations.in_excerpt(post, html).replace('href="#mjx-eqn:', f'href="{address}#mjx-eqn:')
    html = STAND_IN.sub("…", html)
    if not has_equations(html):
        return html
    return (
        f'{html}<link rel="stylesheet" href="{relative(ASSETS, url)}{toolchain.bundle_names()["katex.css"]}">'
    )
