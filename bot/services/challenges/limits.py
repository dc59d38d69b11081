"""How long challenges last, how many a player may set, and who may be challenged."""

from bot.game.days import DAY, HOUR, MINUTE
from bot.game.messages import Plural
from bot.model.challenges import Challenge
from bot.model.players import is_guest
from bot.services import access
from bot.services.context import Actor, Transaction
from bot.services.errors import NotAllowed, TooMany
from bot.storage.queries import challenges, players, tombstones

PROMPT_LASTS = 15 * MINUTE
CHALLENGE_LASTS = 7 * DAY
RACE_LASTS = DAY
IDLE_RACE_LASTS = 30 * MINUTE
"""How long a race that counts stays open while nobody is guessing."""

MAX_OPEN_CHALLENGES = 15
"""This counts only challenges that nobody has accepted, as the others cannot be withdrawn."""
MAX_OPEN_RACES = 3
MAX_UNANSWERED = 5
"""This counts one player's unaccepted challenges to one person: open ones, and the past hour's."""
MAX_AN_HOUR = 30
MAX_GUESTS = 30
"""The guests in one game. A link that has leaked can put no more than these on a card."""


def check_opponent(tx: Transaction, actor: Actor, opponent_id: int, server_id: int | None) -> None:
    """Every reason gets the same refusal, so the setter cannot tell that they were singled out."""
    if opponent_id == actor.id:
        raise NotAllowed("You can't challenge yourself. Pick a friend, or leave it open to anyone.")
    gone = players.find(tx.db, opponent_id, None) is None and tombstones.has_tombstone(
        tx.db, opponent_id, tombstones.RESULTS
    )
    refused = tombstones.has_tombstone(tx.db, opponent_id, tombstones.blocks(actor.id))
    banned = access.is_banned(tx, server_id, opponent_id)
    if gone or refused or banned or not players.preferences(tx.db, opponent_id).challengeable:
        raise NotAllowed("That player isn't taking challenges.")


def check_room_for_guest(tx: Transaction, challenge: Challenge) -> None:
    entries = challenges.entries(tx.db, challenge)
    if sum(is_guest(each.player_id) for each in entries) >= MAX_GUESTS:
        raise TooMany(
            Plural(
                "This game has {count} guest, which is the limit.",
                "This game has {count} guests, which is the limit.",
                MAX_GUESTS,
            )
        )


def check_limits(tx: Transaction, actor: Actor, opponent_id: int | None, *, race: bool) -> None:
    def unaccepted(challenge: Challenge) -> bool:
        return not challenges.entries(tx.db, challenge)

    players.lock(tx.db, actor.id)
    recent = challenges.set_by(tx.db, actor.id, tx.now - CHALLENGE_LASTS - PROMPT_LASTS)
    past_hour = [each for each in recent if tx.is_recent(each.created_at, HOUR)]
    still_open = [each for each in recent if each.race == race and each.is_open_at(tx.now)]
    if race and len(still_open) >= MAX_OPEN_RACES:
        raise TooMany(
            Plural(
                "You have {count} race open, which is the limit. Close one first.",
                "You have {count} races open, which is the limit. Close one first.",
                MAX_OPEN_RACES,
            )
        )
    if sum(map(unaccepted, still_open)) >= MAX_OPEN_CHALLENGES:
        raise TooMany(
            Plural(
                "You have {count} challenge open that nobody has accepted, which is the "
                "limit. Withdraw one on its card, or wait.",
                "You have {count} challenges open that nobody has accepted, which is the "
                "limit. Withdraw one on its card, or wait.",
                MAX_OPEN_CHALLENGES,
            )
        )
    if len(past_hour) >= MAX_AN_HOUR:
        raise TooMany(
            Plural(
                "The limit is {count} challenge or race an hour. Try again later.",
                "The limit is {count} challenges and races an hour. Try again later.",
                MAX_AN_HOUR,
            )
        )
    unanswered = [
        each
        for each in {*past_hour, *still_open}
        if opponent_id and each.opponent_id == opponent_id and unaccepted(each)
    ]
    if len(unanswered) >= MAX_UNANSWERED:
        raise TooMany(
            Plural(
                "That player has not taken up your last {count} challenge, which is the "
                "limit. Give them some time.",
                "That player has not taken up your last {count} challenges, which is the "
                "limit. Give them some time.",
                MAX_UNANSWERED,
            )
        )
