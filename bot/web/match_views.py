"""A match as the page gets it. static/screens/matches.d.ts has the shapes.

All but the seat is made from a `MatchState` alone, which holds no letter during a round.
"""

import hashlib
from functools import lru_cache
from itertools import zip_longest
from typing import Any

import segno

from bot.game.days import MINUTE
from bot.game.marks import Row
from bot.game.messages import N_
from bot.game.rules import Rules
from bot.locales.translation import gettext, ngettext, pgettext
from bot.model.matches import Ending, Match, match_link
from bot.model.players import UNKNOWN_NAME
from bot.services.accounts.web_links import Signer
from bot.services.matches.limits import FEWEST_PLAYERS
from bot.services.matches.seats import Seat
from bot.services.matches.views import Grid, MatchState, Round
from bot.web import game_names
from bot.web.tiles import code_json
from bot.web.views import rows_json, rules_json
from bot.wording.names import translated_name

_ENDINGS = {
    Ending.UNSTARTED: N_("Nobody started this match, so it has closed."),
    Ending.STOPPED: N_("This match was ended early."),
    Ending.TOO_FEW: N_("This match ended, because too few players were left."),
    Ending.NO_WORDS: N_("This match ended, because it has no words left to draw."),
}


@lru_cache(maxsize=10_000)
def player_key(signer: Signer, match_id: int, player_id: int) -> str:
    """Name a player within one match. Guests and big screens are not told anyone's Discord id."""
    signed = signer.sign("player of a match", match_id, player_id)
    return hashlib.sha256(signed.encode()).hexdigest()[:12]


def listed_json(match: Match) -> dict[str, Any]:
    """As much as a list of matches needs."""
    rules, minutes = match.rules, match.round_seconds // MINUTE
    starter = translated_name(match.starter or UNKNOWN_NAME)
    return {
        "id": match.id,
        "title": pgettext("title", "{player}'s match", player=starter),
        "facts": [
            ngettext("{count} round", "{count} rounds", match.rounds),
            ngettext("{count} minute each", "{count} minutes each", minutes),
            *([] if rules.name == Rules.name else [gettext(rules.title)]),
            # Each word of a list has its own length.
            *([] if rules.word_list else game_names.facts(rules)),
            ngettext("{count} guess", "{count} guesses", rules.limit),
        ],
    }


def match_json(state: MatchState) -> dict[str, Any]:
    """Describe all but the players, who are sent again whenever one of them changes."""
    match, ending = state.match, state.match.ending
    return {
        **listed_json(match),
        "list": state.list_name,
        "about": game_names.about(match.rules),
        "phase": match.phase,
        "rounds": match.rounds,
        "round_seconds": match.round_seconds,
        "fewest_players": FEWEST_PLAYERS,
        "deadline": match.deadline,
        "can_join": match.has_round_to_come,
        "ending": gettext(_ENDINGS[ending]) if ending in _ENDINGS else None,
        "round": state.round and _round_json(state.round),
        "earlier_rounds": [_round_json(each) for each in state.all_rounds[:-1]],
        "has_rematch": state.rematch is not None,
    }


def seat_json(signer: Signer, public_url: str, seat: Seat) -> dict[str, Any]:
    return {
        "type": "seat",
        "match": seat.match.id,
        "key": player_key(signer, seat.match.id, seat.viewer_id),
        "may_run": seat.may_run,
        "invite": invite_json(public_url, seat.match),
    }


def invite_json(public_url: str, match: Match) -> dict[str, str] | None:
    if match.invitation is None:
        return None
    link = match_link(public_url, match)
    return {"link": link, "screen": f"{public_url}/screen#{match.invitation}", "qr": _qr(link)}


@lru_cache(maxsize=256)
def _qr(link: str) -> str:
    code = segno.make_qr(link, error="m")
    return code.svg_data_uri(dark="#12161f", light="#fff", omitsize=True)


def _round_json(round_: Round) -> dict[str, Any]:
    rules = round_.rules
    return {
        "number": round_.number,
        "rules": rules_json(rules),
        "clue": round_.clue,
        "answers": [
            # A teacher's clue may be about another sense of the word.
            code_json(rules, each.spelling) | {"meaning": None if round_.clue else each.meaning}
            for each in round_.answers
        ],
    }


def player_json(signer: Signer, state: MatchState, place: int) -> dict[str, Any]:
    standing = state.standings[place]
    grid, round_ = standing.grid, state.round
    return {
        "key": player_key(signer, state.match.id, standing.player_id),
        "place": place,
        "name": translated_name(standing.name),
        "rank": standing.rank,
        "points": standing.points,
        "seconds": round(standing.seconds),
        "has_left": standing.has_left,
        "won": standing.won,
        "game": _game_json(round_.rules, grid) if grid and round_ else None,
    }


def _game_json(rules: Rules, grid: Grid) -> dict[str, Any]:
    rows = [Row(*each) for each in zip_longest(grid.guesses, grid.marks, fillvalue="")]
    boards = rules.rows_by_board(rows)
    return {
        "status": grid.status,
        "turns": len(rows),
        "points": grid.points,
        "marks": [[row.marks for row in board] for board in boards],
        "guesses": [_guesses_json(rules, board) for board in boards] if grid.guesses else None,
    }


def _guesses_json(rules: Rules, rows: tuple[Row, ...]) -> list[dict[str, Any]]:
    return [code_json(rules, row["guess"]) | row for row in rows_json(rules, rows)]
