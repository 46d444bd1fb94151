"""What `/// offline` offers on the hosted site: the download, and the service worker that saves the course."""

from __future__ import annotations

import base64
import hashlib
import json
import math
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from mkdocs_explorable.blocks.kinds import KINDS
from mkdocs_explorable.blocks.offline import DOWNLOAD, DOWNLOAD_SIZE, SAVED_SIZE, WORKER
from mkdocs_explorable.publishing.exported import hosted_files, readers_files
from mkdocs_explorable.publishing.site import Site
from mkdocs_explorable.support import toolchain
from mkdocs_explorable.support.addresses import ASSETS, file_of


def _megabytes(*files: Path) -> bytes:
    return b"%d" % math.ceil(sum(file.stat().st_size for file in files) / 1e6)


def _entry(folder: Path, name: str) -> dict[str, object]:
    """A file as Workbox lists it. The hash keeps another deploy's version out of a saved copy."""
    data = (folder / name).read_bytes()
    digest = hashlib.sha256(data)
    return {
        "url": quote(name),
        # The generator's own files are named by their content.
        "revision": None if name.startswith(ASSETS) else digest.hexdigest()[:16],
        "integrity": f"sha256-{base64.b64encode(digest.digest()).decode()}",
        "size": len(data),
    }


def offering_pages(sites: Sequence[Site]) -> set[str]:
    return {
        file_of(block.page.url)
        for site in sites
        for block in site.course.blocks
        if KINDS[block.kind].offers_copy
    }


def write_offers(sites: Sequence[Site], folder: Path) -> None:
    """Once every other file is written, the download among them."""
    hosted_only = hosted_files(sites)
    saved = [name for name in readers_files(sites[0].settings, folder) if name not in hosted_only]
    download_size, saved_size = _megabytes(folder / DOWNLOAD), _megabytes(*(folder / name for name in saved))
    for page in (folder / name for name in offering_pages(sites)):
        html = page.read_bytes().replace(DOWNLOAD_SIZE.encode(), download_size)
        page.write_bytes(html.replace(SAVED_SIZE.encode(), saved_size))
    files = json.dumps([_entry(folder, name) for name in saved], separators=(",", ":"))
    (folder / WORKER).write_text(
        f"const FILES={files};\n{toolchain.script('service-worker')}", encoding="utf-8"
    )
