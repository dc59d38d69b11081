"""Setting a challenge, from the prompt for its word to its withdrawal, and starting a race."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.game import riddle
from bot.game.days import DAY, HOUR, MINUTE
from bot.game.errors import Refusal, WrongLength
from bot.game.family import make_rules
from bot.game.rules import Rules
from bot.services import play
from bot.services.boards import Board
from bot.services.context import Actor, Tx
from bot.services.play import Choice, NotAllowed
from bot.storage import challenges, players, privacy, puzzles
from bot.storage.challenges import Challenge, Stage
from bot.storage.players import Person

PROMPT_LASTS = 15 * MINUTE
CHALLENGE_LASTS = 7 * DAY
RACE_LASTS = DAY

MAX_OPEN_CHALLENGES = 15
"""That nobody has accepted: the others cannot be withdrawn."""
MAX_OPEN_RACES = 3
MAX_UNANSWERED = 5
"""Challenges to one person that wait for them, or that they did not take up in the past hour."""
MAX_AN_HOUR = 30

# No letter or digit that looks like another, and no vowel, so that a code spells no word.
CODE_ALPHABET = "23456789bcdfghjkmnpqrstvwxz"
CODE_LENGTH = 12


class TooMany(Refusal):
    pass


@dataclass(frozen=True)
class Offer:
    """A word that came with no game or prompt to take it."""

    word: str


def prompt(
    tx: Tx, actor: Actor, rules: Rules, opponent: Person | None = None, clue: str | None = None
) -> Challenge:
    """Start waiting for the word. The length in `rules` is a default that the word overrides."""
    clue = riddle.read_clue(clue, tx.lexicon)
    if opponent is not None:
        _check_opponent(tx, actor, opponent.id)
        players.enrol(tx.db, opponent, actor.place.server_id)
    return _create(tx, actor, rules, opponent.id if opponent else None, clue, race=False)


def prompt_back(tx: Tx, actor: Actor, challenge_id: int) -> Challenge:
    """A rematch under the same rules, with the roles changed."""
    played = existing(tx, challenge_id)
    if all(entry.player_id != actor.id for entry in challenges.entries(tx.db, played)):
        raise NotAllowed("That button is for whoever played this challenge. Try `/challenge`.")
    setter = played.setter_id and players.find(tx.db, played.setter_id, actor.place.server_id)
    if not setter:
        raise NotAllowed("Whoever set that challenge no longer plays.")
    return prompt(tx, actor, played.rules, setter)


def set_word(tx: Tx, actor: Actor, challenge_id: int, text: str) -> Challenge:
    challenge = _waiting(tx, actor, challenge_id)
    rules, secret = _read_secret(tx, challenge.rules, text)
    if challenge.clue and riddle.gives_away(challenge.clue, secret):
        raise riddle.BadClue(
            f"Your clue contains that {rules.noun}. Send another, or start again with a new clue."
        )
    if challenge.opponent_id is not None:
        _check_opponent(tx, actor, challenge.opponent_id)
    puzzle_id = puzzles.create(tx.db, rules, secret)
    return challenges.open_on(tx.db, challenge.id, puzzle_id, rules, tx.now + CHALLENGE_LASTS)


def set_offered(tx: Tx, actor: Actor, word: str) -> Challenge:
    return set_word(tx, actor, prompt(tx, actor, Rules()).id, word)


def hear(tx: Tx, actor: Actor, text: str) -> Challenge | Board | Choice | Offer:
    """A message in the DM: the awaited secret, or else a guess, or else an idea for a challenge."""
    if challenge := challenges.prompt_of(tx.db, actor.id):
        return set_word(tx, actor, challenge.id, text)
    with suppress(play.NoGame):
        return play.guess_here(tx, actor, text)
    try:
        return Offer(_read_secret(tx, Rules(), text)[1])
    except Refusal as refusal:
        raise play.NoGame(
            f"No game is open: `/play` starts one, and `/help` explains. "
            f"Or did you mean to set a challenge? {refusal}"
        ) from None


def cancel(tx: Tx, actor: Actor, challenge_id: int) -> None:
    challenges.delete_prompt(tx.db, _waiting(tx, actor, challenge_id).id)


def withdraw(tx: Tx, actor: Actor, challenge_id: int) -> None:
    challenge = existing(tx, challenge_id)
    if challenge.setter_id != actor.id:
        raise NotAllowed("Only whoever set this challenge can withdraw it.")
    if challenges.entries(tx.db, challenge):
        raise NotAllowed("This challenge has been accepted, so it can't be withdrawn.")
    check_open(challenge)
    challenges.revise(tx.db, challenge.id, Stage.WITHDRAWN)


def check_unposted(tx: Tx, actor: Actor, challenge_id: int) -> None:
    challenge = existing(tx, challenge_id)
    check_open(challenge)
    if challenge.setter_id != actor.id or challenge.card_id is not None:
        raise NotAllowed("That card is posted already.")


def start_race(
    tx: Tx, actor: Actor, variant: str, length: int | None, limit: int | None, hard: bool
) -> Challenge:
    return _race(tx, actor, make_rules(variant, length=length, limit=limit, hard=hard))


def race_again(tx: Tx, actor: Actor, challenge_id: int) -> Challenge:
    return _race(tx, actor, existing(tx, challenge_id).rules)


def existing(tx: Tx, challenge_id: int) -> Challenge:
    challenge = challenges.load(tx.db, challenge_id)
    if challenge is None:
        raise Refusal("That prompt has ended. Start again with `/challenge`.")
    if challenge.stage is Stage.PROMPT:
        raise Refusal(f"Set the secret {challenge.rules.noun} first.")
    return challenge


def check_open(challenge: Challenge) -> None:
    kind = "race" if challenge.race else "challenge"
    if challenge.stage is Stage.CLOSED:
        raise NotAllowed(f"This {kind} has closed.")
    if challenge.stage is not Stage.OPEN:
        raise NotAllowed(f"This {kind} was {challenge.stage}.")


def _race(tx: Tx, actor: Actor, rules: Rules) -> Challenge:
    race = _create(tx, actor, rules, None, None, race=True)
    puzzle_id = play.draw_puzzle(tx, actor.place.channel_id, rules)
    return challenges.open_on(tx.db, race.id, puzzle_id, rules, tx.now + RACE_LASTS)


def _create(
    tx: Tx, actor: Actor, rules: Rules, opponent_id: int | None, clue: str | None, race: bool
) -> Challenge:
    _check_limits(tx, actor, opponent_id, race)
    if not race and (earlier := challenges.prompt_of(tx.db, actor.id)):
        challenges.delete_prompt(tx.db, earlier.id)
    return challenges.create_prompt(
        tx.db,
        race=race,
        code="".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH)),
        rules=rules,
        clue=clue,
        setter_id=actor.id,
        opponent_id=opponent_id,
        channel_id=actor.place.channel_id,
        reachable=actor.place.reachable,
        now=tx.now,
        closes_at=tx.now + PROMPT_LASTS,
    )


def _waiting(tx: Tx, actor: Actor, challenge_id: int) -> Challenge:
    challenge = challenges.load(tx.db, challenge_id)
    if challenge is None or challenge.setter_id != actor.id:
        raise Refusal("That prompt has ended. Start again with `/challenge`.")
    if challenge.stage is not Stage.PROMPT:
        raise Refusal(f"That challenge already has its {challenge.rules.noun}.")
    return challenge


def _read_secret(tx: Tx, rules: Rules, text: str) -> tuple[Rules, str]:
    secret = rules.read(text)
    if len(secret) not in rules.lengths:
        raise WrongLength(f"A secret has {rules.sizes()}, not {len(secret)}.")
    rules = replace(rules, length=len(secret))
    rules.check(secret, tx.lexicon)
    return rules, secret


def _check_opponent(tx: Tx, actor: Actor, opponent_id: int) -> None:
    if opponent_id == actor.id:
        raise NotAllowed("You can't challenge yourself. Pick a friend, or leave it open to anyone.")
    gone = players.find(tx.db, opponent_id, None) is None and privacy.buried(
        tx.db, opponent_id, privacy.RESULTS
    )
    if gone or not players.preferences(tx.db, opponent_id).challengeable:
        raise NotAllowed("That player isn't taking challenges.")


def _check_limits(tx: Tx, actor: Actor, opponent_id: int | None, race: bool) -> None:
    def untaken(challenge: Challenge) -> bool:
        return not challenges.entries(tx.db, challenge)

    recent = challenges.set_by(tx.db, actor.id, tx.now - CHALLENGE_LASTS - PROMPT_LASTS)
    past_hour = [each for each in recent if each.created_at > tx.now - HOUR]
    still_open = [each for each in recent if each.stage is Stage.OPEN and each.race == race]
    if race and len(still_open) >= MAX_OPEN_RACES:
        raise TooMany(f"You have {MAX_OPEN_RACES} races open, which is the limit. Close one first.")
    if sum(map(untaken, still_open)) >= MAX_OPEN_CHALLENGES:
        raise TooMany(
            f"You have {MAX_OPEN_CHALLENGES} challenges open that nobody has accepted, which is "
            "the limit. Withdraw one on its card, or wait."
        )
    if len(past_hour) >= MAX_AN_HOUR:
        raise TooMany(f"The limit is {MAX_AN_HOUR} challenges and races an hour. Try again later.")
    unanswered = [
        each
        for each in {*past_hour, *still_open}
        if opponent_id and each.opponent_id == opponent_id and untaken(each)
    ]
    if len(unanswered) >= MAX_UNANSWERED:
        raise TooMany(
            f"That player has not taken up your last {MAX_UNANSWERED} challenges, "
            "which is the limit. Give them some time."
        )
