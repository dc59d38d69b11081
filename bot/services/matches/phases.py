"""Moving a match from each phase to the next.

Every change here writes the match's row, so on PostgreSQL no two of them can overlap.
"""

from dataclasses import replace

from bot.game.marks import BETWEEN_BOARDS
from bot.model.challenges import Stage
from bot.model.events import GameChanged, MatchPhaseChanged, RoundDealt
from bot.model.games import Game, Mode, Status
from bot.model.matches import Ending, Match, MatchPlayer, Phase, Presence
from bot.services.challenges import codes
from bot.services.context import Transaction
from bot.services.errors import NotAllowed
from bot.services.matches import loading, scoring
from bot.services.matches.limits import BREAK_LASTS, COUNTDOWN_LASTS, FEWEST_PLAYERS
from bot.services.play import attention, drawing, finishing, new_games
from bot.services.revisions import revise_match
from bot.storage.queries import challenges, games, match_players, matches


def playing(tx: Transaction, match: Match) -> list[MatchPlayer]:
    found = match_players.of_match(tx.db, match)
    return [each for each in found if each.presence is Presence.PLAYING]


def begin_countdown(tx: Transaction, match: Match) -> None:
    _enter(tx, match, Phase.COUNTDOWN, COUNTDOWN_LASTS)


def pass_deadline(tx: Transaction, match: Match) -> None:
    if match.phase is Phase.LOBBY:
        end(tx, match, Ending.UNSTARTED)
    elif match.phase is Phase.ROUND:
        _end_round(tx, match)
    else:
        _begin_round(tx, match)


def note_ending(tx: Transaction, game: Game) -> None:
    """A round ends with its last game."""
    assert game.match_id is not None
    match = loading.load_match(tx, game.match_id)
    race = loading.latest_race(tx, match)
    if race is None or race.stage is not Stage.OPEN:
        return
    revise_match(tx, match.id)
    if not challenges.is_being_played(tx.db, game.puzzle_id):
        _end_round(tx, match)


def end(tx: Transaction, match: Match, ending: Ending) -> None:
    """Only a match that is played out has a winner, or a leader could end it while ahead."""
    _close_race(tx, match)
    _finish(tx, match, ending)


def postpone(tx: Transaction, match: Match, seconds: float) -> None:
    assert match.deadline is not None
    deadline = match.deadline + seconds
    race = loading.latest_race(tx, match)
    if race and race.puzzle_id and match.phase is Phase.ROUND:
        challenges.set_deadline(tx.db, race.id, deadline)
        match_players.postpone_open_games(tx.db, race.puzzle_id, seconds)
    _save(tx, replace(match, deadline=deadline))


def _begin_round(tx: Transaction, match: Match) -> None:
    """The secret is drawn only now, so nothing can give it away during the countdown."""
    players = playing(tx, match)
    if len(players) < FEWEST_PLAYERS:
        _finish(tx, match, Ending.TOO_FEW)
        return
    try:
        puzzle_id, rules = _draw(tx, match)
    except NotAllowed:
        _finish(tx, match, Ending.NO_WORDS)
        return
    match = _enter(tx, replace(match, round=match.round + 1), Phase.ROUND, match.round_seconds)
    challenges.create_round(tx.db, match, code=codes.new_code(), puzzle_id=puzzle_id, rules=rules)
    for player in players:
        # These games have no expiry of their own, because time that the bot was down is given back.
        game = new_games.create(
            tx,
            puzzle_id,
            Mode.RACE,
            hard=rules.hard,
            player_id=player.id,
            channel_id=match.channel_id,
        )
        attention.begin_round(tx, player.id, game)
        tx.record(RoundDealt(player.id))


def _draw(tx: Transaction, match: Match) -> drawing.Drawn:
    if match.channel_id is not None:
        return drawing.draw_puzzle(tx, match.channel_id, match.rules)
    used = {
        word
        for race in challenges.rounds_of(tx.db, match.id)
        for word in (race.secret or "").split(BETWEEN_BOARDS)
    }
    return drawing.draw_puzzle_in_no_channel(tx, match.rules, used)


def _end_round(tx: Transaction, match: Match) -> None:
    _close_race(tx, match)
    if not match.has_round_to_come:
        _crown_winners(tx, match)
        _finish(tx, match, Ending.PLAYED_OUT)
    else:
        _enter(tx, match, Phase.BREAK, BREAK_LASTS)


def _close_race(tx: Transaction, match: Match) -> None:
    """Close the round that is being played, if any, and add it to the players' totals."""
    race = loading.latest_race(tx, match)
    if race is None or race.puzzle_id is None or race.stage is not Stage.OPEN:
        return
    challenges.revise(tx.db, race.id, Stage.CLOSED)
    for unfinished in games.unfinished_on(tx.db, race.puzzle_id):
        finishing.finish(tx, unfinished, Status.VOID)
    played = match_players.games_on(tx.db, race.puzzle_id)
    for player in match_players.of_match(tx.db, match):
        if game := played.get(player.id):
            match_players.save_totals(tx.db, match.id, scoring.with_round(match, player, game))
            if game.status is not Status.WON:
                # This board may show its secret now.
                tx.record(GameChanged(game.id))


def _crown_winners(tx: Transaction, match: Match) -> None:
    """Nobody wins with no points, or by removing every rival."""
    rivals = [each for each in match_players.of_match(tx.db, match) if each.played]
    for rank, player, _ in scoring.in_rank_order(match, rivals):
        if rank == 1 and player.points and len(rivals) >= FEWEST_PLAYERS:
            match_players.save_totals(tx.db, match.id, player._replace(won=True))


def _finish(tx: Transaction, match: Match, ending: Ending) -> None:
    phase = Phase.PODIUM if match.round else Phase.CLOSED
    _save(tx, replace(match, phase=phase, deadline=None, ending=ending))
    if phase is Phase.PODIUM and match.channel_id is not None:
        matches.set_announcement_due(tx.db, match.id, due=True)


def _enter(tx: Transaction, match: Match, phase: Phase, seconds: float) -> Match:
    return _save(tx, replace(match, phase=phase, deadline=tx.now + seconds))


def _save(tx: Transaction, match: Match) -> Match:
    match = replace(match, deadline_set_at=tx.now)
    matches.save_phase(tx.db, match)
    revise_match(tx, match.id)
    tx.record(MatchPhaseChanged(match.id))
    return match
