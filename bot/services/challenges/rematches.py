"""Answering a challenge from the page, with a card in the channel where that challenge was."""

from typing import NamedTuple

from bot.model.challenges import Challenge
from bot.model.players import Person
from bot.services.challenges import create
from bot.services.challenges.invitations import NewChallenge
from bot.services.context import Actor, Place, Transaction
from bot.services.errors import NotAllowed
from bot.services.play import lookup
from bot.services.play.game_options import rules_here
from bot.storage.queries import challenges, players


class Rival(NamedTuple):
    person: Person
    place: Place


def rival_of(tx: Transaction, actor: Actor, game_id: int) -> Rival | None:
    """Return who set this game's word, if a card in Discord can challenge them back."""
    game = lookup.accessible_game(tx, actor, game_id)
    played = challenges.by_puzzle(tx.db, game.puzzle_id)
    if played is None or played.race or played.setter_id is None or actor.person.is_guest:
        return None
    place = create.place_for_rematch(played, game)
    setter = players.find(tx.db, played.setter_id, played.server_id)
    return Rival(setter, place) if setter and place else None


def challenge_back(tx: Transaction, actor: Actor, game_id: int, new: NewChallenge) -> Challenge:
    rival = rival_of(tx, actor, game_id)
    if rival is None:
        raise NotAllowed("I can't reach whoever set that word. Set a word, and send them its link.")
    actor = actor._replace(place=rival.place)
    rules = rules_here(tx, actor, new.options)
    return create.set_for_opponent(tx, actor, rules, new.secret, new.clue, rival.person.id)
