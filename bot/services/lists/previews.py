"""Showing a manager what was read from an upload, and keeping it until they save it."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from babel import Locale

from bot.game.days import HOUR
from bot.game.errors import BadOption
from bot.game.list_layout import Layout, columns_of, guess_layout
from bot.game.list_readings import readings_of
from bot.game.list_rows import Reading, rows_of
from bot.game.list_upload import Row, Upload
from bot.game.own_list import ReadList, read_list
from bot.game.typed import fold
from bot.model.lists import ListPreview
from bot.services.access import managed_server_id
from bot.services.context import Actor, Transaction
from bot.services.errors import NotAllowed
from bot.services.lists import own_lists
from bot.services.lists.own_lists import Draft
from bot.storage.queries import list_previews
from wordlists.languages import language_codes

PREVIEW_LASTS = HOUR
MAX_PREVIEWS = 5
"""One person's oldest preview makes way for their next."""
_TOP_ROWS = 12


class Pending(NamedTuple):
    preview: ListPreview
    draft: Draft
    upload: Upload


@dataclass(frozen=True)
class Examined:
    """What one layout makes of an upload, and what else could be chosen."""

    layout: Layout
    guess: Layout
    """The best guess for the same reading."""
    readings: Sequence[Reading]
    columns: Sequence[int]
    top_rows: Sequence[Row]
    words: ReadList


def examine(draft: Draft, upload: Upload, chosen: Layout | int = 0) -> Examined:
    """Read an upload in a layout, or in the best guess for the reading with this number.

    This is slow, so it runs outside any transaction.
    """
    readings = readings_of(upload, _language_names())
    reading = chosen.reading if isinstance(chosen, Layout) else chosen
    if reading >= len(readings):
        raise BadOption("That preview no longer offers that choice. Add the list again.")
    rows = rows_of(upload, readings[reading])
    guess = guess_layout(rows, reading, draft.language, _language_names())
    layout = chosen if isinstance(chosen, Layout) else guess
    words = read_list(rows, layout, draft.language, draft.lexicon, draft.word_filter)
    return Examined(layout, guess, readings, columns_of(rows), rows[:_TOP_ROWS], words)


def begin(tx: Transaction, actor: Actor, draft: Draft, upload: Upload) -> ListPreview:
    for oldest in list_previews.of_player(tx.db, actor.id)[MAX_PREVIEWS - 1 :]:
        list_previews.delete(tx.db, oldest.id)
    preview = ListPreview(
        # The id is random, so that an old button never names a later preview.
        id=1 + secrets.randbits(52),
        server_id=managed_server_id(actor),
        player_id=actor.id,
        by_manager=actor.manager,
        name=draft.name,
        language=draft.language.code,
        created_at=tx.now,
    )
    list_previews.add(tx.db, preview, upload)
    return preview


def load(tx: Transaction, actor: Actor, preview_id: int) -> Pending:
    preview = _usable(tx, actor, preview_id)
    draft = own_lists.prepare(tx, actor, preview.name, preview.language)
    return Pending(preview, draft, list_previews.upload_of(tx.db, preview_id))


def close(tx: Transaction, actor: Actor, preview_id: int) -> None:
    """Forget a preview, because it is being saved or was cancelled."""
    list_previews.delete(tx.db, _usable(tx, actor, preview_id).id)


def _usable(tx: Transaction, actor: Actor, preview_id: int) -> ListPreview:
    """A preview is its uploader's alone.

    Discord checks who may run a command, but not who may press a button, and a server may grant
    the command to someone without Manage Server. So the uploader needs what they had at first.
    """
    own = {each.id: each for each in list_previews.of_player(tx.db, actor.id)}
    preview = own.get(preview_id)
    if (
        preview is None
        or preview.server_id != actor.place.server_id
        or not tx.is_recent(preview.created_at, PREVIEW_LASTS)
    ):
        raise NotAllowed(
            "That preview has expired, or was already saved or cancelled. Nothing was changed."
        )
    if preview.by_manager and not actor.manager:
        raise NotAllowed("You no longer have the Manage Server permission here.")
    return preview


@cache
def _language_names() -> Mapping[str, str]:
    """Return the code for each way in which a heading may name a language, such as `espanol`."""
    names = {code: code for code in language_codes()}
    for reader in language_codes():
        known = Locale(reader).languages.items()
        names |= {fold(name): code for code, name in known if len(code) == 2}
    return names
