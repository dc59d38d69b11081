"""The rule for which game a word goes to, restated from the history of what each player did."""

from collections import defaultdict
from typing import NamedTuple

from bot.game.errors import Refusal
from bot.services.accounts import privacy
from bot.services.challenges import create, direct_messages
from bot.services.channels import typed_guesses
from bot.services.play import giving_up, guessing, lookup
from bot.services.play.boards import Board
from bot.services.play.game_choice import GameChoice
from bot.services.scores import sharing

TEN_MINUTES = 600
WORDS_WITH_NO_GAME = (guessing.guess_here, direct_messages.handle_text)


class Deed(NamedTuple):
    game: tuple
    channel_id: int
    at: float
    chose: bool


class Expected(NamedTuple):
    """What the rule allows for a player's next word, and for one that they type in the server."""

    game: tuple | None
    game_id: int | None
    typed_game_id: int | None
    open_games: dict


class GameChoiceModel:
    def __init__(self, rows):
        self.rows = rows
        self.history = defaultdict(list)

    def expect(self, actor, now):
        history, place = self.history[actor.id], actor.place
        open_games = {
            game_id: ("channel", place.channel_id) if mode == "shared" else (mode, game_id)
            for game_id, mode in self.rows(
                """SELECT id, mode FROM games
                   WHERE status = 'open' AND coalesce(expires_at > ?, 1)
                   AND iif(mode IN ('shared', 'solo'), channel_id = ?, player_id = ?)""",
                *(now, place.channel_id, actor.id),
            )
        }
        sql = (
            "SELECT id FROM challenges WHERE status = 'prompt' AND setter_id = ? AND closes_at > ?"
        )
        prompts = [("prompt", id) for (id,) in self.rows(sql, actor.id, now) if place.dm]
        could_mean = [*open_games.values(), *prompts]
        recent = [each for each in history if now - each.at < TEN_MINUTES]
        chosen = next((each.game for each in reversed(history) if each.chose), None)
        private = [
            each
            for each in recent
            if each.game in open_games.values() and each.game[0] not in ("channel", "solo")
        ]

        game = None
        if recent and recent[-1].game == chosen and chosen in could_mean:
            game = chosen
        elif len(could_mean) == 1 and all(each.game in could_mean for each in recent):
            game = could_mean[0]
        if game and game[0] == "channel" and private:
            game = None
        ids = {name: game_id for game_id, name in open_games.items()}
        under_own_board = any(each.channel_id == place.channel_id for each in private)
        typed = None if under_own_board else ids.get(("channel", place.channel_id))
        return Expected(game, ids.get(game), typed, open_games)

    def observe(self, actor, request, arguments, result, now, expected):
        history, open_games = self.history[actor.id], expected.open_games

        def did(game, *, chose):
            if game is not None:
                history.append(Deed(game, actor.place.channel_id, now, chose))

        board = getattr(result, "board", result)
        if request is privacy.delete:
            history.clear()
        elif request in (guessing.guess_held, lookup.pick_game):
            if arguments[0] in open_games:
                history.clear()
                did(open_games[arguments[0]], chose=True)
        elif request is guessing.guess:
            did(open_games.get(arguments[0]), chose=True)
        elif request is lookup.use_game:
            did(open_games.get(arguments[0]), chose=False)
        elif request is typed_guesses.guess:
            did(open_games.get(expected.typed_game_id), chose=False)
        elif request in WORDS_WITH_NO_GAME:
            # Chat that is sent in place of an answer to a question is refused, and is in no game.
            was_asked = isinstance(result, GameChoice) or self._is_unrecorded(actor, now, expected)
            did(None if was_asked else expected.game, chose=True)
        elif isinstance(result, Refusal) or request is sharing.share:
            pass
        elif request is create.start_prompt:
            did(("prompt", result.id), chose=True)
        elif request is giving_up.give_up:
            did(open_games[board.id], chose=False)
        elif isinstance(board, Board) and board.open:
            game = ("channel", actor.place.channel_id) if board.shared else (board.mode, board.id)
            did(game, chose=not board.shared or getattr(result, "new", False))

    def _is_unrecorded(self, actor, now, expected):
        """The question about a game that has ended is not modelled, so look whether it was due."""
        sql = "SELECT 1 FROM game_uses WHERE player_id = ? AND used_at = ? AND subject LIKE ?"
        number = expected.game[1] if expected.game else 0
        return not self.rows(sql, actor.id, now, f"% {number}")
