"""One player's way through an assignment.

Each word is an ordinary private game. The next one begins as the last one ends, so a player who
stops always has an open game, and can carry on wherever they can guess. The first attempt has
every word, and each later attempt has those that the one before it missed.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.game.list_entry import ListEntry
from bot.model.games import Game, Mode, Status
from bot.model.homework import FIRST_ATTEMPT, Assignment, HomeworkStep, HomeworkTry
from bot.services import access
from bot.services.context import Actor, Transaction
from bot.services.errors import NotAllowed
from bot.services.homework import assigning
from bot.services.play import attention, boards, drawing, new_games
from bot.services.play.boards import Board
from bot.services.revisions import revise_assignment
from bot.storage.queries import assignments, current_games, games, word_filters


@dataclass(frozen=True)
class Report:
    """How a player's homework went, once they have no word left or it has closed."""

    assignment: Assignment
    found: int
    """How many words they found at the first try with no help, as in the manager's results."""
    assisted: int
    tried: int
    missed: tuple[str, ...]
    """The words that they tried, and have not found since."""
    is_open: bool


def start(tx: Transaction, actor: Actor, assignment_id: int) -> Board | Report:
    """Begin the homework, or carry on with it."""
    assignment, tries = _load_for(tx, actor, assignment_id)
    if not (tries or assignment.is_open_at(tx.now)):
        raise NotAllowed("That homework has closed.")
    return _carry_on(tx, actor, assignment, tries, tries[-1].attempt if tries else FIRST_ATTEMPT)


def retry(tx: Transaction, actor: Actor, assignment_id: int) -> Board | Report:
    """Try the missed words again. An attempt that is under way is carried on instead."""
    assignment, tries = _load_for(tx, actor, assignment_id)
    if not assignment.is_open_at(tx.now):
        raise NotAllowed("That homework has closed.")
    attempt = tries[-1].attempt if tries else FIRST_ATTEMPT
    if tries and not _words_left(tx, assignment, tries, attempt):
        attempt += 1
    return _carry_on(tx, actor, assignment, tries, attempt)


def current(tx: Transaction, actor: Actor, assignment_id: int) -> Board | Report:
    """Return the player's open word, or else their report. This changes nothing."""
    assignment = assigning.load(tx, assignment_id)
    tries = assignments.tries(tx.db, assignment_id, actor.id)
    game = _open_game(tx, tries)
    return boards.view(tx, actor.id, game) if game else _report(tx, assignment, tries)


def note_ending(tx: Transaction, game: Game) -> None:
    """Give the player their next word, and make it the game that their next guess goes to."""
    if game.assignment_id is None or game.player_id is None:
        return
    assignment, player_id = assigning.load(tx, game.assignment_id), game.player_id
    if not assignment.is_open_at(tx.now) or access.is_banned(tx, assignment.server_id, player_id):
        return
    tries = assignments.tries(tx.db, assignment.id, player_id)
    if following := _next_game(tx, assignment, player_id, tries, tries[-1].attempt):
        subject = attention.subject_of(following)
        current_games.set_game(tx.db, player_id, subject, following.id, tx.now)


def _load_for(
    tx: Transaction, actor: Actor, assignment_id: int
) -> tuple[Assignment, list[HomeworkTry]]:
    assignment = assigning.load(tx, assignment_id)
    access.check_not_banned(tx, assignment.server_id, actor.id)
    tries = assignments.tries(tx.db, assignment_id, actor.id)
    if not tries and actor.place.server_id != assignment.server_id:
        raise NotAllowed("That homework belongs to a server, and can be started only there.")
    return assignment, tries


def _carry_on(
    tx: Transaction, actor: Actor, assignment: Assignment, tries: list[HomeworkTry], attempt: int
) -> Board | Report:
    game = _open_game(tx, tries)
    if game is None and assignment.is_open_at(tx.now):
        game = _next_game(tx, assignment, actor.id, tries, attempt)
    if game is not None:
        return boards.open_for(tx, actor, game)
    if not tries:
        raise NotAllowed("Every word of that list is blocked here.")
    return _report(tx, assignment, tries)


def _open_game(tx: Transaction, tries: Sequence[HomeworkTry]) -> Game | None:
    is_open = bool(tries) and tries[-1].status is Status.OPEN
    return games.load(tx.db, tries[-1].game_id) if is_open else None


def _words_left(
    tx: Transaction, assignment: Assignment, tries: Sequence[HomeworkTry], attempt: int
) -> dict[int, ListEntry]:
    """A word that the server has blocked since the homework was set is left out."""
    rules = assigning.rules_of(tx, assignment)
    word_filter = word_filters.of_server(tx.db, assignment.server_id).for_rules(rules)
    done = {each.entry for each in tries if each.attempt == attempt or each.status is Status.WON}
    tried = {each.entry for each in tries}
    return {
        place: entry
        for place, entry in drawing.allowed_entries(tx, rules, word_filter).items()
        if place not in done and (attempt == FIRST_ATTEMPT or place in tried)
    }


def _next_game(
    tx: Transaction,
    assignment: Assignment,
    player_id: int,
    tries: Sequence[HomeworkTry],
    attempt: int,
) -> Game | None:
    """Begin a game on one of the words that are left, or else record that the player is done."""
    left = _words_left(tx, assignment, tries, attempt)
    if not left:
        if assignments.mark_finished(tx.db, assignment.id, player_id):
            revise_assignment(tx, assignment.id)
        return None
    if not tries and assignments.add_player(tx.db, assignment.id, player_id):
        revise_assignment(tx, assignment.id)
    entry = drawing.choose_entry(tx, list(left.values()))
    server_id, rules = assignment.server_id, assigning.rules_of(tx, assignment)
    puzzle_id = drawing.create_list_puzzle(tx, server_id, rules, entry).puzzle_id
    word_filter = word_filters.of_server(tx.db, server_id).for_rules(rules)
    word_filters.attach(tx.db, puzzle_id, server_id, word_filter)
    game = new_games.create(
        tx,
        puzzle_id,
        Mode.HOMEWORK,
        hard=False,
        player_id=player_id,
        channel_id=assignment.channel_id,
        expires_at=assignment.closes_at,
    )
    played = sum(each.attempt == attempt for each in tries)
    step = HomeworkStep(assignment.id, attempt, played + 1, played + len(left))
    place = next(place for place, each in left.items() if each is entry)
    assignments.add_game(tx.db, game.id, player_id, place, step)
    return game._replace(assignment_id=assignment.id)


def _report(tx: Transaction, assignment: Assignment, tries: Sequence[HomeworkTry]) -> Report:
    first = [each for each in tries if each.attempt == FIRST_ATTEMPT]
    found_at_last = {each.entry for each in tries if each.status is Status.WON}
    return Report(
        assignment,
        found=sum(each.status is Status.WON and not each.assisted for each in first),
        assisted=sum(each.status is Status.WON and each.assisted for each in first),
        tried=len(first),
        missed=tuple(each.spelling for each in first if each.entry not in found_at_last),
        is_open=assignment.is_open_at(tx.now),
    )
