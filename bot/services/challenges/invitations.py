"""The challenges and races that are reached by a link, which guests can follow too."""

from dataclasses import dataclass, field

from bot.game.errors import Refusal
from bot.model.challenges import Challenge, Entry
from bot.model.games import Status
from bot.services.challenges import cards, codes, create, guests, limits, loading, respond
from bot.services.challenges.cards import Card
from bot.services.context import Actor, Transaction
from bot.services.errors import NotAllowed
from bot.services.play import boards, lookup
from bot.services.play.boards import Board
from bot.services.play.game_options import GameOptions, rules_here
from bot.storage.queries import challenges, games

MAX_LISTED = 10


@dataclass(frozen=True)
class Invitation:
    """A challenge or race as one holder of its link may see it."""

    card: Card
    is_open: bool
    is_setter: bool
    own: Entry | None
    """The viewer's game, if they have joined."""
    secret: str | None = field(default=None, repr=False)
    """This is given only to the player who chose it."""
    entries: tuple[Entry, ...] = ()
    """Everyone's results, best first. Only those who take part see them."""
    boards: tuple[Board, ...] = ()
    """The board of each entry, if the viewer may see the guesses."""
    rematches: tuple[Challenge, ...] = field(default=(), repr=False)


@dataclass(frozen=True)
class NewChallenge:
    options: GameOptions
    secret: str = field(repr=False)
    clue: str = ""
    name: str | None = None
    """The name that a guest gives."""
    rematch_of: str | None = field(default=None, repr=False)
    """The invitation of the challenge that this one answers."""


def view(tx: Transaction, viewer_id: int | None, invitation: str) -> Invitation:
    challenge = _find(tx, invitation)
    entries = cards.in_rank_order(challenges.entries(tx.db, challenge))
    own = next((each for each in entries if each.player_id == viewer_id), None)
    is_setter = viewer_id is not None and viewer_id == challenge.setter_id
    card, is_open = cards.card(tx, challenge.id), challenge.is_open_at(tx.now)
    if viewer_id is None or not (own or is_setter):
        return Invitation(card, is_open, is_setter=False, own=None)
    listed = (*card.finishers, *(each for each in entries if each.status is Status.OPEN))
    may_see_guesses = respond.may_see_guesses(tx, challenge, viewer_id, own.status if own else None)
    played = (games.load(tx.db, each.game_id) for each in listed if may_see_guesses)
    return Invitation(
        card,
        is_open,
        is_setter=is_setter,
        own=own,
        secret=challenge.secret if is_setter and not challenge.race else None,
        entries=listed,
        boards=tuple(boards.view(tx, viewer_id, game) for game in played if game),
        rematches=tuple(challenges.open_rematches(tx.db, challenge.id, tx.now)[:MAX_LISTED]),
    )


def of_game(tx: Transaction, actor: Actor, game_id: int) -> str | None:
    """Return the invitation of the challenge that this player's game is on, if it has one."""
    challenge = challenges.by_puzzle(tx.db, lookup.accessible_game(tx, actor, game_id).puzzle_id)
    return challenge.invitation if challenge else None


def recent(tx: Transaction, actor: Actor) -> list[Challenge]:
    """Return the newest of those that this player set or joined."""
    return challenges.with_guests_of(tx.db, actor.id)[:MAX_LISTED]


def check_newcomer(tx: Transaction, invitation: str, name: str) -> str:
    """Return the name of a visitor who could join, so that a refused one never becomes a guest."""
    challenge = _find(tx, invitation)
    loading.check_open(tx, challenge)
    limits.check_room_for_guest(tx, challenge)
    return guests.read_name(tx, name, challenge.server_id, challenge.rules)


def join(tx: Transaction, actor: Actor, invitation: str, name: str | None = None) -> Board:
    """Start this player's game, or bring it back. `name` counts only when a guest starts one."""
    challenge = _find(tx, invitation)
    if not _has_joined(tx, actor, challenge):
        rivals = [each.name for each in challenges.entries(tx.db, challenge)]
        actor = guests.introduce(tx, actor, name, challenge.server_id, challenge.rules, rivals)
    return respond.join(tx, actor, challenge)


def set_challenge(tx: Transaction, actor: Actor, new: NewChallenge) -> Challenge:
    earlier = None if new.rematch_of is None else _find(tx, new.rematch_of)
    if earlier and earlier.setter_id != actor.id and not _has_joined(tx, actor, earlier):
        raise NotAllowed("Only a player of that game can offer a rematch.")
    rules = rules_here(tx, actor, new.options)
    actor = guests.introduce(tx, actor, new.name, None, rules)
    earlier_id = earlier.id if earlier else None
    return create.set_for_link(tx, actor, rules, new.secret, new.clue, earlier_id)


def withdraw(tx: Transaction, actor: Actor, invitation: str) -> None:
    create.withdraw(tx, actor, _find(tx, invitation).id)


def _find(tx: Transaction, invitation: str) -> Challenge:
    found = challenges.by_invitation(tx.db, invitation) if codes.is_invitation(invitation) else None
    if found is None:
        raise Refusal("No game has that link. Check it with whoever sent it.")
    return found


def _has_joined(tx: Transaction, actor: Actor, challenge: Challenge) -> bool:
    return games.of_player_on_puzzle(tx.db, challenge.puzzle_id or 0, actor.id) is not None
