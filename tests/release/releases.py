"""The recorded releases. Each has a folder here that is named after its commit."""

import json
from pathlib import Path

FOLDER = Path(__file__).parent
RELEASES = sorted(each.parent.name for each in FOLDER.glob("*/surface.json"))
RETIRED_FORMS = {"wc:add-row-form"}
"""No message holds a form's id, and the button that opened each of these now opens another."""


def read(release, name):
    return (FOLDER / release / name).read_text("utf-8")


def offered_by(release):
    return json.loads(read(release, "surface.json"))


def left_in_discord(release):
    return json.loads(read(release, "discord.json"))


def custom_ids(saved):
    """The custom id of every button, menu and form in the result of `left_in_discord`."""
    rows = [row for message in saved["messages"] for row in message["components"]]
    parts = [each for row in rows for each in row["components"] if "url" not in each]
    return {each["custom_id"] for each in parts} | set(saved["forms"])
