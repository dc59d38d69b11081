"""Loading a match, for someone who may see it or who may run it."""

from bot.game.errors import Refusal
from bot.model.challenges import Challenge
from bot.model.matches import Match, Presence
from bot.services import access
from bot.services.challenges import codes
from bot.services.context import Actor, Transaction
from bot.services.errors import NoGame, NotAllowed
from bot.storage.queries import challenges, match_players, matches


def load_match(tx: Transaction, match_id: int) -> Match:
    match = matches.load(tx.db, match_id)
    if match is None:
        raise NoGame("That match is no longer stored.")
    return match


def by_invitation(tx: Transaction, invitation: str) -> Match:
    found = matches.by_invitation(tx.db, invitation) if codes.is_invitation(invitation) else None
    if found is None:
        raise Refusal("No game has that link. Check it with whoever sent it.")
    return found


def visible_match(tx: Transaction, actor: Actor, match_id: int) -> Match:
    """Ids can be counted through, so the player must take part or be in the match's channel."""
    match = load_match(tx, match_id)
    player = match_players.load(tx.db, match, actor.id)
    if player and player.presence is Presence.REMOVED and not may_run(actor, match):
        raise NotAllowed("You were removed from this match.")
    if not (player or match.starter_id == actor.id or is_in_its_channel(actor, match)):
        raise NotAllowed("That match is not open to you here.")
    access.check_not_banned(tx, match.server_id, actor.id)
    return match


def match_to_run(tx: Transaction, actor: Actor, match_id: int) -> Match:
    match = load_match(tx, match_id)
    if not may_run(actor, match):
        raise NotAllowed("That is for the match's starter, or someone with Manage Messages.")
    access.check_not_banned(tx, match.server_id, actor.id)
    check_not_over(match)
    return match


def may_run(actor: Actor, match: Match) -> bool:
    """Whether this player may start the match, remove its players and end it."""
    moderates = actor.moderator and is_in_its_channel(actor, match) and match.server_id is not None
    return moderates or match.starter_id == actor.id


def is_in_its_channel(actor: Actor, match: Match) -> bool:
    return match.channel_id is not None and actor.place.channel_id == match.channel_id


def check_not_over(match: Match) -> None:
    if match.is_over:
        raise NotAllowed("This match is over.")


def latest_race(tx: Transaction, match: Match) -> Challenge | None:
    """Return the race of the latest round that has begun."""
    return challenges.of_round(tx.db, match.id, match.round) if match.round else None
