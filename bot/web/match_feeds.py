"""Keeping a match current on all its pages, with one read, and one encoding for each language."""

import asyncio
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from bot.locales.translation import current_locale, using_locale
from bot.services.accounts.web_links import Signer
from bot.services.matches import views
from bot.services.matches.views import MatchState
from bot.services.runner import Services
from bot.web.errors import log_failure
from bot.web.match_views import match_json, player_json
from bot.web.outlets import Outlet, Watcher
from bot.web.rooms import BATCH_SECONDS, RETRY_SECONDS, TRUSTED_SECONDS
from bot.web.views import to_json


@dataclass(frozen=True)
class Edition:
    """One reading of a match, in one language."""

    number: int
    state: MatchState
    match: dict[str, Any]
    players: dict[str, dict[str, Any]]
    whole: str
    changes: str | None
    """A frame with only the players who differ from the edition before, if nothing else does."""


class Feed:
    """One match, which is read again after each change, but at most once in `BATCH_SECONDS`."""

    def __init__(self, services: Services, signer: Signer, match_id: int) -> None:
        self.watchers: set[Watcher] = set()
        self.player_ids: frozenset[int] = frozenset()
        self.read_at = time.monotonic()
        self._services, self._signer, self._match_id = services, signer, match_id
        self._state: MatchState | None = None
        self._is_stale = True
        self._guessed: set[int] = set()
        """The games with new rows. Unless the whole match is stale, only these are read."""
        self._editions: dict[str, Edition] = {}
        self._changed = asyncio.Event()
        self._changed.set()
        self._task = asyncio.create_task(self._run())

    def note_guess(self, game_id: int) -> None:
        self._guessed.add(game_id)
        self._changed.set()

    def refresh(self) -> None:
        self._is_stale = True
        self._changed.set()

    def close(self) -> None:
        self._task.cancel()

    def edition(self, locale: str) -> Edition | None:
        """The first page to ask for it writes it for the others."""
        if self._state is None:
            return None
        edition = self._editions.get(locale)
        if edition is None or edition.state is not self._state:
            with using_locale(locale):
                edition = self._editions[locale] = self._write(self._state, edition)
        return edition

    def _write(self, state: MatchState, last: Edition | None) -> Edition:
        match = match_json(state)
        players = {each["key"]: each for each in self._players_json(state, last)}
        changes = None
        if last and last.match == match and last.players.keys() == players.keys():
            changed = [each for key, each in players.items() if each != last.players[key]]
            if not changed:
                return replace(last, state=state)
            changes = to_json({"type": "match-players", "players": changed})
        whole = to_json(match | {"players": list(players.values())})
        return Edition(last.number + 1 if last else 0, state, match, players, whole, changes)

    def _players_json(self, state: MatchState, last: Edition | None) -> Iterator[dict[str, Any]]:
        """A player is written again only if their standing or the round has changed."""
        before = []
        if last and last.state.round == state.round:
            before = list(zip(last.state.standings, last.players.values(), strict=True))
        for place, standing in enumerate(state.standings):
            is_same = place < len(before) and before[place][0] == standing
            yield before[place][1] if is_same else player_json(self._signer, state, place)

    async def _read(self) -> MatchState:
        guessed, self._guessed = self._guessed, set()
        if self._state is not None and not self._is_stale:
            return await self._services.read(views.with_new_rows, self._state, guessed)
        self._is_stale, self.read_at = False, time.monotonic()
        return await self._services.read(views.state, self._match_id)

    async def _run(self) -> None:
        while await self._changed.wait():
            self._changed.clear()
            began = time.monotonic()
            try:
                self._state = await self._read()
                self.player_ids = frozenset(each.player_id for each in self._state.standings)
                for watcher in tuple(self.watchers):
                    await watcher()
            except Exception as error:
                log_failure("Reading a match", error)
                self.refresh()
                await asyncio.sleep(RETRY_SECONDS)
            await asyncio.sleep(began + BATCH_SECONDS - time.monotonic())


class Feeds:
    """A match has a feed for as long as a page of this process shows it."""

    def __init__(self, services: Services, signer: Callable[[], Signer]) -> None:
        self.now = services.now
        self._services, self._signer = services, signer
        self._feeds: dict[int, Feed] = {}

    def join(self, match_id: int, watcher: Watcher) -> Feed:
        if match_id not in self._feeds:
            self._feeds[match_id] = Feed(self._services, self._signer(), match_id)
        feed = self._feeds[match_id]
        feed.watchers.add(watcher)
        # Each page joins again at its regular check, which makes up for any event that was lost.
        if time.monotonic() - feed.read_at > TRUSTED_SECONDS:
            feed.refresh()
        return feed

    def leave(self, match_id: int, watcher: Watcher) -> None:
        self._feeds[match_id].watchers.discard(watcher)
        if not self._feeds[match_id].watchers:
            self._feeds.pop(match_id).close()

    def match_changed(self, match_id: int) -> None:
        if feed := self._feeds.get(match_id):
            feed.refresh()

    def match_guessed(self, match_id: int, game_id: int) -> None:
        if feed := self._feeds.get(match_id):
            feed.note_guess(game_id)

    def player_changed(self, player_id: int) -> None:
        for feed in self._feeds.values():
            if player_id in feed.player_ids:
                feed.refresh()

    def all_changed(self) -> None:
        for feed in self._feeds.values():
            feed.refresh()


class Subscription:
    """One page's place in a feed. Its owner checks that the page may see the match."""

    def __init__(self, feeds: Feeds, outlet: Outlet) -> None:
        self._feeds, self._outlet = feeds, outlet
        self._match_id: int | None = None
        self._feed: Feed | None = None
        self._sent: tuple[str, int] | None = None

    def follow(self, match_id: int | None) -> None:
        if self._match_id not in (None, match_id):
            self._feeds.leave(self._match_id, self._offer)
            self._sent = None
        self._match_id = match_id
        self._feed = None if match_id is None else self._feeds.join(match_id, self._offer)

    def lists(self, player_id: int) -> bool:
        return self._feed is not None and player_id in self._feed.player_ids

    def next_frame(self) -> str | None:
        """Return what brings the page up to date. A page that missed an edition gets the whole."""
        locale = current_locale.get()
        edition = self._feed.edition(locale) if self._feed else None
        if edition is None or self._sent == (locale, edition.number):
            return None
        has_last = self._sent == (locale, edition.number - 1)
        self._sent = locale, edition.number
        if has_last and edition.changes:
            return edition.changes
        # The page counts down from this time, so it is that of sending and not that of the read.
        return f'{{"type":"match","now":{self._feeds.now()},"match":{edition.whole}}}'

    async def _offer(self) -> None:
        """Send a guess at once. Any larger change waits for the page's own task and its board."""
        if self._feed and self._sent and self._outlet.is_clear:
            locale, number = self._sent
            edition = self._feed.edition(locale)
            if edition and edition.changes and edition.number == number + 1:
                self._sent = locale, edition.number
                await self._outlet.send(edition.changes)
                return
        self._outlet.woken.set()
