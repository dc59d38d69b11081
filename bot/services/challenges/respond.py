"""Accepting or declining a challenge, joining or closing a race, and viewing their results."""

from dataclasses import dataclass

from bot.game.days import HOUR
from bot.game.errors import NextStep, Refusal
from bot.game.messages import Moment
from bot.model.challenges import Challenge, Stage
from bot.model.games import Mode, Status
from bot.services import access
from bot.services.challenges import cards, closing, codes, limits, moderation, result_pages
from bot.services.challenges.cards import Card
from bot.services.challenges.loading import check_open, load_challenge
from bot.services.context import Actor, Transaction
from bot.services.errors import NotAllowed
from bot.services.play import boards, new_games
from bot.services.play.boards import Board
from bot.services.revisions import revise_challenge
from bot.storage.queries import challenges, games, players, tombstones


@dataclass(frozen=True)
class GamePart:
    """One player's game, or as much of it as fits on a page."""

    name: str
    board: Board
    turns: range


@dataclass(frozen=True)
class Results:
    card: Card
    games: tuple[GamePart, ...]
    page: int
    pages: int
    theme: str


def accept(tx: Transaction, actor: Actor, challenge_id: int) -> Board:
    """Start this player's one game on the challenge, or bring its board back."""
    # Ids can be counted through, so a guest must come by `invitations.join`.
    access.check_not_guest(actor)
    return join(tx, actor, load_challenge(tx, challenge_id))


def join(tx: Transaction, actor: Actor, challenge: Challenge) -> Board:
    assert challenge.puzzle_id is not None
    game = games.of_player_on_puzzle(tx.db, challenge.puzzle_id, actor.id)
    if game is None:
        _check_may_play(tx, actor, challenge)
        game = new_games.create(
            tx,
            challenge.puzzle_id,
            Mode.RACE if challenge.race else Mode.CHALLENGE,
            hard=challenge.rules.hard,
            player_id=actor.id,
            channel_id=actor.place.channel_id,
            expires_at=closing.latest_close(challenge),
        )
        if challenge.race:
            closing.reschedule(tx, challenge)
        revise_challenge(tx, challenge.id)
    return boards.open_for(tx, actor, game)


def accept_code(tx: Transaction, actor: Actor, text: str) -> Board:
    code = codes.find_code(text)
    challenge = code and challenges.by_code(tx.db, code)
    if not challenge:
        raise Refusal("No challenge has that code. Check it with whoever sent it.")
    return accept(tx, actor, challenge.id)


def decline(tx: Transaction, actor: Actor, challenge_id: int) -> None:
    challenge = load_challenge(tx, challenge_id)
    if challenge.opponent_id != actor.id:
        raise NotAllowed("Only the player who was challenged can decline.")
    check_open(tx, challenge)
    if challenges.entries(tx.db, challenge):
        raise NotAllowed("You have already accepted.", next_step=NextStep.GIVE_UP)
    revise_challenge(tx, challenge.id, Stage.DECLINED)


def close_race(tx: Transaction, actor: Actor, challenge_id: int) -> None:
    race = load_challenge(tx, challenge_id)
    moderates = moderation.moderates(actor, race)
    if race.match or not race.race or not (moderates or race.setter_id == actor.id):
        raise NotAllowed("Only whoever started this race, or a moderator, can close it.")
    check_open(tx, race)
    playing = any(entry.status is Status.OPEN for entry in challenges.entries(tx.db, race))
    if playing and not moderates and tx.is_recent(race.created_at, HOUR):
        when = Moment(race.created_at + HOUR)
        raise NotAllowed(
            "Someone is still playing. You can close the race when all have finished, or {when}, "
            "once it is an hour old.",
            when=when,
        )
    closing.close(tx, race)


def results(tx: Transaction, actor: Actor, challenge_id: int, page: int) -> Results:
    """Show everyone's guesses, but only to a player who may know the secret."""
    challenge = load_challenge(tx, challenge_id)
    entries = cards.in_rank_order(challenges.entries(tx.db, challenge))
    status = next((each.status for each in entries if each.player_id == actor.id), None)
    if status is None and challenge.setter_id != actor.id:
        access.check_not_guest(actor)
    if not may_see_guesses(tx, challenge, actor.id, status):
        if challenge.match:
            raise NotAllowed("Everyone's guesses are shown when the round is over.")
        if challenge.race:
            raise NotAllowed(
                "The guesses give it away, so until the race closes, only players who have solved "
                "it see them."
            )
        raise NotAllowed("Only players who have finished see the guesses, which give it away.")
    pages = result_pages.split(entries, challenge.rules)
    page = min(page, len(pages) - 1)
    shown = []
    for entry, turns in pages[page]:
        game = games.load(tx.db, entry.game_id)
        assert game is not None
        shown.append(GamePart(entry.name, boards.view(tx, actor.id, game), turns))
    theme = players.theme(tx.db, actor.id)
    return Results(cards.card(tx, challenge.id), tuple(shown), page, len(pages), theme)


def may_see_guesses(
    tx: Transaction, challenge: Challenge, viewer_id: int, status: Status | None
) -> bool:
    """`status` is that of the viewer's own game, if they have one."""
    if challenge.match:
        return not challenge.is_open_at(tx.now)
    if challenge.race:
        return status is Status.WON or not challenge.is_open_at(tx.now)
    return status not in (None, Status.OPEN) or challenge.setter_id == viewer_id


def _check_may_play(tx: Transaction, actor: Actor, challenge: Challenge) -> None:
    assert challenge.puzzle_id is not None
    if challenge.match:
        raise NotAllowed("That race is a round of a match. Join the match instead.")
    if challenge.setter_id == actor.id and not challenge.race:
        if challenge.rules.uses_words:
            raise NotAllowed("You set this challenge, so you know the word.")
        raise NotAllowed("You set this challenge, so you know the code.")
    if challenge.opponent_id not in (None, actor.id):
        raise NotAllowed("This challenge is for someone else.", next_step=NextStep.SET_CHALLENGE)
    check_open(tx, challenge)
    if challenge.rules.word_list is not None and actor.place.server_id != challenge.server_id:
        raise NotAllowed("That race is on a server's own list, so it can be joined only there.")
    access.check_not_banned(tx, challenge.server_id, actor.id)
    if actor.person.is_guest:
        limits.check_room_for_guest(tx, challenge)
    if tombstones.has_tombstone(tx.db, actor.id, challenge.puzzle_id):
        raise NotAllowed("You have already had your try at this challenge.")
