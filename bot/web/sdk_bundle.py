"""Discord's Embedded App SDK, bundled into one file. The operator makes it, and git ignores it."""

from pathlib import Path

PATH = Path(__file__).parent / "bundle" / "discord-sdk.js"
PACKAGES = ("@discord/embedded-app-sdk@2.5.0", "esbuild@0.28.2")
"""These repeat package.json, which an installed wheel does not have."""
BUNDLING = "esbuild @discord/embedded-app-sdk --bundle --minify --format=esm --log-level=warning"


def is_made() -> bool:
    return PATH.is_file()


def how_to_make() -> str:
    return (
        "In a clone, run `make activity`. After a pip install, run this in an empty folder, with "
        f"Node installed: `npm install --prefix . {' '.join(PACKAGES)} && "
        f'npx {BUNDLING} "--outfile={PATH}"`. Then restart the bot.'
    )
