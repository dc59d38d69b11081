"""Take screenshots of the bot in the simulator. Run `make screenshots`, with `chromium` on PATH.

With no argument this remakes the README's picture. Given a folder, it also writes every kind of
message there, at phone and desktop width. A pattern after the folder picks messages by name,
and a locale after that, such as `de`, sets their language.
"""

import asyncio
import re
import shutil
import sys
from contextlib import asynccontextmanager
from functools import partialmethod
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.async_api import BrowserType

from bot.chat.channels import channel_publisher
from bot.demo.pages import tile_pictures
from tests.harness import open_world
from tests.harness.stories import STORIES, cast, in_a_dm
from wordlists.languages import language_codes

WIDTHS = {"phone": 375, "desktop": 900}
README = ("typing", "daily-card", "stats")


@asynccontextmanager
async def open_preview(world, players, widths, wanted, shots):
    async with world.env.preview(
        players[0].channel,
        viewers=[each.member or each.user for each in players],
        assets=tile_pictures(world.bot),
    ) as preview:

        async def capture(name, viewer, seen, *, whole_channel=False):
            layout = {"layout": "channel", "mode": "viewport"} if whole_channel else {}
            for width in widths if wanted(name) else ():
                await preview.refresh()
                taken = await preview.screenshot(
                    viewer=viewer.member or viewer.user,
                    target=seen.message,
                    viewport=(WIDTHS[width], 760 if whole_channel else 1400),
                    **layout,
                    allow_incomplete=True,
                )
                shots[name, width] = Image.open(BytesIO(taken.png))

        yield capture


def side_by_side(images):
    size = sum(each.width for each in images), max(each.height for each in images)
    sheet, left = Image.new("RGB", size, images[0].convert("RGB").getpixel((0, 0))), 0
    for image in images:
        sheet.paste(image, (left, 0))
        left += image.width
    return sheet


async def main(folder=None, pattern="", locale="en-US"):
    # simcord expects Playwright's own download of Chromium, but the system's works just as well.
    BrowserType.launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
    channel_publisher.SEND_EVERY = 0
    shots = {}
    options = (
        (WIDTHS, lambda name: name in README or re.search(pattern, name), shots)
        if folder
        else (["phone"], README.__contains__, shots)
    )
    with TemporaryDirectory() as scratch:
        async with open_world(
            Path(scratch) / "gallery.db", letter_tiles=True, read_messages=True
        ) as world:
            players = cast(world)
            # The preview needs every tile's picture before it opens.
            for code in language_codes():
                await players[0].at(world.new_channel()).slash("play", language=code)
            with world.speaking(locale):
                async with open_preview(world, players, *options) as capture:
                    for story in STORIES:
                        await story(world, capture, *players)
                async with open_preview(world, [players[0].dm], *options) as capture:
                    await in_a_dm(world, capture, players[0].dm)
    if locale == "en-US":
        picture = side_by_side([shots[name, "phone"] for name in README])
        picture.save(Path(__file__).parent / "images" / "readme.png", optimize=True)
    if folder:
        Path(folder).mkdir(parents=True, exist_ok=True)
        for (name, width), image in shots.items():
            image.save(Path(folder) / f"{width}-{name}.png")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
