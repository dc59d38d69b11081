"""Setting a list as homework, closing it, and what its card shows."""

from dataclasses import dataclass

from bot.game.days import DAY
from bot.game.errors import BadOption, NextStep
from bot.game.messages import Plural
from bot.game.rules import ListChoice, Rules
from bot.model.events import AssignmentChanged
from bot.model.homework import Assignment
from bot.services import access
from bot.services.context import Actor, Transaction
from bot.services.errors import NoGame, NotAllowed, TooMany
from bot.services.lists import own_lists
from bot.services.play import drawing
from bot.services.revisions import revise_assignment
from bot.storage.queries import assignments, servers, word_filters
from wordlists.languages import language

MAX_WORDS = 100
MAX_OPEN = 25
MAX_DAYS = 365


@dataclass(frozen=True)
class Card:
    assignment: Assignment
    begun: int
    finished: int
    is_open: bool
    may_post: bool
    """This is False once the server keeps public play out of the card's channel."""


def assign(tx: Transaction, actor: Actor, name: str, days: int | None) -> Assignment:
    server_id, stored = access.managed_server_id(actor), own_lists.find(tx, actor, name)
    access.check_not_banned(tx, server_id, actor.id)
    access.check_public_play(tx, actor)
    if not actor.place.reachable:
        raise NotAllowed(
            "I can't post the card here. I need View Channel, Send Messages and Embed Links."
        )
    if days is not None and not 1 <= days <= MAX_DAYS:
        raise BadOption(
            Plural(
                "Homework can be due in 1 to {count} day.",
                "Homework can be due in 1 to {count} days.",
                MAX_DAYS,
            )
        )
    if stored.size > MAX_WORDS:
        raise TooMany(
            Plural(
                "Homework can have at most {count} word, and that list has {found}. Add a "
                "part of it as another list, and assign that.",
                "Homework can have at most {count} words, and that list has {found}. Add a "
                "part of it as another list, and assign that.",
                MAX_WORDS,
                found=stored.size,
            )
        )
    servers.lock(tx.db, server_id)
    if len(assignments.open_in_server(tx.db, server_id, tx.now)) >= MAX_OPEN:
        raise TooMany(
            Plural(
                "A server can have {count} open assignment.",
                "A server can have {count} open assignments.",
                MAX_OPEN,
            ),
            next_step=NextStep.CLOSE_HOMEWORK,
        )
    assert stored.version_id is not None
    source = ListChoice(stored.id, stored.version_id, any_length=True)
    rules = Rules(language=language(stored.language), word_list=source)
    word_filter = word_filters.of_server(tx.db, server_id).for_rules(rules)
    if not (allowed := drawing.allowed_entries(tx, rules, word_filter)):
        raise NotAllowed("Every word of that list is blocked here.", next_step=NextStep.MEND_LIST)
    assignment = assignments.create(
        tx.db,
        stored,
        size=len(allowed),
        channel_id=access.channel_of(actor),
        closes_at=None if days is None else tx.now + days * DAY,
    )
    tx.record(AssignmentChanged(assignment.id))
    return assignment


def load(tx: Transaction, assignment_id: int) -> Assignment:
    if assignment := assignments.load(tx.db, assignment_id):
        return assignment
    raise NoGame("That homework is no longer stored.")


def rules_of(tx: Transaction, assignment: Assignment) -> Rules:
    """Each game takes its length from its word, and its number of guesses from the server."""
    return Rules(
        limit=servers.load(tx.db, assignment.server_id).guess_limit or Rules.limit,
        language=language(assignment.language),
        word_list=ListChoice(assignment.list_id, assignment.version_id, any_length=True),
    )


def check_may_close(tx: Transaction, actor: Actor, assignment_id: int) -> Assignment:
    assignment = load(tx, assignment_id)
    if actor.place.server_id != assignment.server_id or not (actor.manager or actor.moderator):
        raise NotAllowed("Only someone with Manage Server or Manage Messages can close homework.")
    if not assignment.is_open_at(tx.now):
        raise NotAllowed("That homework has closed.")
    return assignment


def close(tx: Transaction, actor: Actor, assignment_id: int) -> None:
    _close(tx, check_may_close(tx, actor, assignment_id), tx.now)


def close_overdue(tx: Transaction, most: int) -> bool:
    """Returns False if none was overdue."""
    due = assignments.overdue(tx.db, tx.now, most)
    for assignment in due:
        _close(tx, assignment, assignment.closes_at or tx.now)
    return bool(due)


def card(tx: Transaction, assignment_id: int) -> Card:
    assignment = load(tx, assignment_id)
    return Card(
        assignment,
        *assignments.count_players(tx.db, assignment_id),
        is_open=assignment.is_open_at(tx.now),
        may_post=access.may_post_in(tx, assignment.server_id, assignment.channel_id),
    )


def stale_cards(tx: Transaction) -> list[Assignment]:
    return assignments.stale(tx.db)


def mark_shown(tx: Transaction, assignment: Assignment, card_id: int | None) -> None:
    assignments.mark_shown(tx.db, assignment.id, assignment.revision, card_id)


def _close(tx: Transaction, assignment: Assignment, moment: float) -> None:
    assignments.close(tx.db, assignment.id, moment)
    revise_assignment(tx, assignment.id)
