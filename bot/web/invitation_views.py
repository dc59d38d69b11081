"""An invitation as the page gets it. static/screens/invitations.d.ts has its shape."""

from itertools import zip_longest
from typing import Any

from bot.locales.translation import gettext, ngettext
from bot.model.challenges import Challenge, Entry, Stage, invitation_link
from bot.model.games import Status
from bot.model.players import UNKNOWN_NAME, Person
from bot.services.challenges import guests
from bot.services.challenges.invitations import Invitation
from bot.services.play.boards import Board
from bot.web import game_names
from bot.web.site import Site
from bot.web.tiles import grids_json
from bot.web.views import rules_json
from bot.wording.names import translated_name


def invitation_json(site: Site, found: Invitation, viewer: Person | None) -> dict[str, Any]:
    challenge, own = found.card.challenge, found.own
    rules, knows_secret = challenge.rules, found.secret is not None
    may_set = site.open_to_guests or (viewer is not None and not viewer.is_guest)
    has_finished = own is not None and own.status is not Status.OPEN
    can_withdraw = knows_secret and found.is_open and not found.entries
    return {
        **listed_json(challenge),
        "link": invitation_link(site.public_url, challenge),
        "race": challenge.race,
        "rules": rules_json(rules),
        "custom": rules.custom,
        "state": _state(found),
        "closes_at": challenge.closes_at if found.is_open else None,
        "naming": name_json(viewer),
        "secret": found.secret and rules.upper(found.secret),
        "game": own and {"id": own.game_id, "open": not has_finished},
        "can_join": found.is_open and own is None and not knows_secret,
        "can_withdraw": can_withdraw,
        "can_answer": may_set and not challenge.race and (has_finished or knows_secret),
        "takes_part": own is not None or found.is_setter,
        "players": [
            _player_json(entry, board, rules.limit)
            for entry, board in zip_longest(found.entries, found.boards)
        ],
        "rematches": [listed_json(each) for each in found.rematches],
    }


def listed_json(challenge: Challenge) -> dict[str, Any]:
    """As much as a list of invitations needs."""
    setter, rules = challenge.setter or UNKNOWN_NAME, challenge.rules
    return {
        "invitation": challenge.invitation,
        "title": game_names.challenge_name(setter, is_race=challenge.race),
        "facts": [
            gettext(rules.title),
            *game_names.facts(rules),
            ngettext("{count} guess", "{count} guesses", rules.limit),
        ],
        "clue": challenge.clue,
        "created_at": challenge.created_at,
    }


def name_json(viewer: Person | None) -> dict[str, Any] | None:
    """Describe the Name box. A Discord player plays under their own name, so they get none."""
    if viewer is not None and not viewer.is_guest:
        return None
    has_name = viewer is not None and not guests.needs_name(viewer)
    return {"name": viewer.name if viewer and has_name else "", "limit": guests.MAX_NAME}


def _state(found: Invitation) -> str | None:
    challenge = found.card.challenge
    if found.is_open:
        return None
    if challenge.race:
        return gettext("This race has closed.")
    if challenge.stage is Stage.WITHDRAWN:
        return gettext("This challenge was withdrawn.")
    return gettext("This challenge has closed.")


def _player_json(entry: Entry, board: Board | None, limit: int) -> dict[str, Any]:
    if entry.status is Status.OPEN:
        score = gettext("still playing")
    else:
        score = f"{entry.guesses if entry.status is Status.WON else 'X'}/{limit}"
    return {
        "name": translated_name(entry.name),
        "score": gettext("{score} (assisted)", score=score) if entry.assisted else score,
        "grids": grids_json(board) if board else [],
    }
