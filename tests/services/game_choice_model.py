"""The rule for which game a word goes to, restated from what players did and were shown."""

from collections import defaultdict
from dataclasses import dataclass

from bot.services.accounts import privacy
from bot.services.challenges import create
from bot.services.play import giving_up
from bot.services.play.boards import Board
from bot.services.play.game_choice import GameChoice
from bot.services.scores import sharing

TEN_MINUTES = 600


@dataclass
class Memory:
    game: int | None = None
    used_at: float = 0
    private_used_at: float = 0
    told_of_end: bool = False
    prompt: int | None = None


class GameChoiceModel:
    def __init__(self, rows):
        self.rows = rows
        self.players = defaultdict(Memory)

    def observe(self, actor, request, result, now, guessed):
        memory, board = self.players[actor.id], getattr(result, "board", result)
        if request is privacy.delete:
            del self.players[actor.id]
        elif request is create.start_prompt:
            memory.prompt = result.id
        elif isinstance(result, GameChoice):
            memory.told_of_end |= bool(result.ended) and result.ended.id == memory.game
            memory.prompt = None if result.prompt_ended else memory.prompt
        elif isinstance(board, Board) and request not in (sharing.share, giving_up.give_up):
            if guessed or getattr(result, "new", False) or (board.open and not board.shared):
                private = board.mode not in ("shared", "solo")
                private_used_at = now if private else memory.private_used_at
                self.players[actor.id] = Memory(board.id, now, private_used_at)
            elif board.id == memory.game and not board.open:
                memory.told_of_end = True

    def named_game(self, actor, now):
        """The game that may take this player's word without a question, if there is one."""
        memory, place = self.players[actor.id], actor.place
        candidates = dict(
            self.rows(
                """SELECT id, mode FROM games
                   WHERE status = 'open' AND coalesce(expires_at > ?, 1)
                   AND iif(mode IN ('shared', 'solo'), channel_id = ?, player_id = ?)""",
                *(now, place.channel_id, actor.id),
            )
        )
        sql = "SELECT id, closes_at > ? FROM challenges WHERE status = 'prompt' AND setter_id = ?"
        prompts = dict(self.rows(sql, now, actor.id)) if place.dm else {}
        if memory.prompt in prompts or not candidates:
            return None
        if len(candidates) + sum(prompts.values()) > 1:
            mode = candidates.get(memory.game)
            risky = mode == "shared" and now - memory.private_used_at < TEN_MINUTES
            recent = mode and now - memory.used_at < TEN_MINUTES
            return memory.game if recent and not risky else None
        ((only, mode),) = candidates.items()
        if only == memory.game or not self._must_mention_end(memory, place, mode, now):
            return only
        return None

    def _must_mention_end(self, memory, place, candidate_mode, now):
        sql = """SELECT mode, status, channel_id, coalesce(ended_at, expires_at) FROM games
                 WHERE id = ? AND coalesce(ended_at, expires_at) <= ?"""
        for mode, status, channel_id, ended_at in self.rows(sql, memory.game, now):
            if mode == "shared":
                lasts = 30 if candidate_mode == "shared" else TEN_MINUTES
                return channel_id == place.channel_id and now - ended_at < lasts
            unseen = status in ("open", "void", "expired") and not memory.told_of_end
            return unseen or now - ended_at < TEN_MINUTES
        return False
