"""Making a guest, and checking the name that they give."""

import secrets
from collections.abc import Iterable

from bot.game.errors import Refusal
from bot.game.messages import Plural
from bot.game.riddle import BadClue, has_link
from bot.game.rules import Rules
from bot.model.challenges import Challenge
from bot.model.matches import Match
from bot.model.players import GUEST_SUFFIX, Person
from bot.services.challenges import clues
from bot.services.context import Actor, Transaction
from bot.storage.queries import challenges, guests, matches

MAX_NAME = 20
NO_NAME = "Guest"
"""The name of a guest who has only played alone."""
_ID_BITS = 52
"""JavaScript's numbers hold this many bits exactly."""


class BadName(Refusal):
    """The name is missing or too long, or it holds a link or a word that is not allowed."""


def new_guest(name: str = NO_NAME) -> Person:
    return _guest(-1 - secrets.randbits(_ID_BITS), name)


def needs_name(person: Person) -> bool:
    return person.is_guest and person.name == NO_NAME


def read_name(tx: Transaction, text: str, server_id: int | None, rules: Rules) -> str:
    """Return the name as it will be shown in a game with these rules, in this server."""
    name = clues.visible(text)
    if not name or name == NO_NAME:
        raise BadName("Give a name, so that the other players know who you are.")
    if len(name) > MAX_NAME:
        raise BadName(
            Plural(
                "A name can have at most {count} character; yours has {found}.",
                "A name can have at most {count} characters; yours has {found}.",
                MAX_NAME,
                found=len(name),
            )
        )
    if has_link(name):
        raise BadName("A name can't contain a link.")
    try:
        clues.apply_filters(tx, server_id, rules, name)
    except BadClue:
        raise BadName("That name has a word that isn't allowed here. Try another name.") from None
    return name


def introduce(
    tx: Transaction,
    actor: Actor,
    text: str | None,
    server_id: int | None,
    rules: Rules,
    rivals: Iterable[str] = (),
) -> Actor:
    """Check a guest's name before others see it. With no `text`, they keep the one they have.

    `rivals` are the names shown for the game's other players. A name among them gets a number.
    """
    if not actor.person.is_guest:
        return actor
    name = read_name(tx, actor.person.name if text is None else text, server_id, rules)
    name = _unlike(name, rivals)
    if name != actor.person.name:
        # The cards of their earlier games will show the new name too.
        earlier: list[Challenge | Match] = [
            *challenges.with_guests_of(tx.db, actor.id),
            *matches.of_player(tx.db, actor.id),
        ]
        for each in {(each.server_id, each.rules.language): each for each in earlier}.values():
            read_name(tx, name, each.server_id, each.rules)
        guests.save(tx.db, _guest(actor.id, name), tx.now)
    return actor._replace(person=_guest(actor.id, name))


def _unlike(name: str, rivals: Iterable[str]) -> str:
    """Otherwise nobody could tell which of two guests had won, or which one to remove."""
    taken = {each.casefold() for each in rivals}
    unused, number = name, 1
    while (unused + GUEST_SUFFIX).casefold() in taken:
        number += 1
        ending = f" {number}"
        unused = name[: MAX_NAME - len(ending)].rstrip() + ending
    return unused


def _guest(guest_id: int, name: str) -> Person:
    return Person(guest_id, name, name + GUEST_SUFFIX)
