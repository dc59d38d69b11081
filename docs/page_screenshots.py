"""Take screenshots of the page. `make screenshots` runs this, with Chromium on PATH.

With no argument this remakes the README's picture. Given a folder, it writes one sheet there for
each state of the page: 320 px, a phone in the dark and in high contrast, and a desktop. Names
after the folder pick scenes from tests/browser/scenes.py.
"""

import asyncio
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tests.browser import scenes
from tests.browser.pages import LOOKS, Look, Tabs, open_chromium
from tests.harness.store import SqliteStore
from tests.web.sites import open_site

README = {
    "daily": (Look(390, 664, "dark"), Look(390, 664, "light", "more")),
    "won": (Look(390, 664, "light"),),
}
GAP = 16


async def states(chromium, scene):
    with TemporaryDirectory() as scratch:
        async with open_site(SqliteStore(Path(scratch) / "page.db"), open_to_guests=True) as site:
            tabs = Tabs(chromium, site)
            async for state in scene(site, tabs):
                yield state
            await tabs.close()


async def capture(tab, look):
    await tab.show_as(look)
    return Image.open(BytesIO(await tab.page.screenshot()))


def save_sheet(images, path):
    size = sum(each.width + GAP for each in images) - GAP, max(each.height for each in images)
    sheet, left = Image.new("RGB", size, "grey"), 0
    for image in images:
        sheet.paste(image, (left, 0))
        left += image.width + GAP
    sheet.quantize().save(path, optimize=True)


async def main(folder=None, *names):
    async with open_chromium() as chromium:
        if folder is None:
            shots = [
                await capture(tab, look)
                async for name, tab in states(chromium, scenes.daily)
                for look in README.get(name, ())
            ]
            save_sheet(shots, Path(__file__).parent / "images" / "page.png")
            return
        Path(folder).mkdir(parents=True, exist_ok=True)
        for scene in (each for each in scenes.SCENES if not names or each.__name__ in names):
            async for name, tab in states(chromium, scene):
                shots = [await capture(tab, look) for look in LOOKS]
                save_sheet(shots, Path(folder) / f"page-{name}.png")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
