"""Creating challenges and races, and cancelling or withdrawing a challenge."""

from dataclasses import dataclass, replace

from bot.game import riddle
from bot.game.errors import NextStep, Refusal, Unlisted, WrongLength
from bot.game.rules import Rules
from bot.game.word_filter import WordFilter
from bot.model.challenges import Challenge, Stage
from bot.model.events import (
    ChallengeChanged,
)
from bot.model.games import Game
from bot.model.players import Person
from bot.services import access
from bot.services.challenges import clues, codes, limits, loading, moderation, spoilers
from bot.services.challenges.limits import CHALLENGE_LASTS, PROMPT_LASTS, RACE_LASTS
from bot.services.challenges.secrets import read_secret
from bot.services.context import Actor, Place, Transaction
from bot.services.errors import NotAllowed
from bot.services.lists import languages
from bot.services.play import attention, drawing, game_choice, guessing
from bot.services.play.game_choice import GameChoice
from bot.services.play.game_options import GameOptions, rules_here
from bot.services.revisions import revise_challenge
from bot.storage.queries import (
    challenges,
    games,
    held_guesses,
    players,
    puzzles,
    tombstones,
    word_filters,
)


@dataclass(frozen=True)
class CustomOffer:
    prompt: Challenge
    word: str


def start_prompt(
    tx: Transaction,
    actor: Actor,
    rules: Rules,
    opponent: Person | None = None,
    clue: str | None = None,
    *,
    guests: bool = False,
) -> Challenge:
    """Start a challenge that waits for its secret. The secret's length will override `rules`."""
    rules.check_settable()
    clue = clues.read_clue(tx, actor.place.server_id, rules, clue)
    spoilers.check_clue(tx, actor.id, clue)
    if opponent is not None:
        if guests:
            raise NotAllowed(
                "A challenge for one opponent can't allow guests. Choose one or the other."
            )
        limits.check_opponent(tx, actor, opponent.id, actor.place.server_id)
        players.save_person(tx.db, opponent, actor.place.server_id)
    prompt = _create(
        tx, actor, rules, opponent.id if opponent else None, clue, race=False, guests=guests
    )
    attention.choose(tx, actor, prompt)
    return prompt


def set_for_link(
    tx: Transaction, actor: Actor, rules: Rules, text: str, clue: str, rematch_of: int | None
) -> Challenge:
    """Set a challenge in one step. It has no channel or server, so only its link leads to it."""
    actor = actor._replace(place=Place(reachable=False))
    rules.check_settable()
    read = clues.read_clue(tx, None, rules, clues.visible(clue))
    prompt = _create(tx, actor, rules, None, read, race=False, guests=True, rematch_of=rematch_of)
    return _open(tx, actor, prompt, text)


def set_for_opponent(
    tx: Transaction, actor: Actor, rules: Rules, text: str, clue: str, opponent_id: int
) -> Challenge:
    """Set a challenge in one step. Its card goes to the actor's channel."""
    rules.check_settable()
    read = clues.read_clue(tx, actor.place.server_id, rules, clues.visible(clue))
    prompt = _create(tx, actor, rules, opponent_id, read, race=False, guests=False)
    return _open(tx, actor, prompt, text)


def place_for_rematch(played: Challenge, game: Game) -> Place | None:
    """Return the place of a challenge's card, if the player of this game may answer it there."""
    # Someone who only had the challenge's code may have no right to post in its channel.
    belongs_there = game.channel_id == played.channel_id or played.opponent_id == game.player_id
    if played.has_live_card and played.channel_id and belongs_there:
        return Place(played.channel_id, played.server_id)
    return None


def start_rematch(tx: Transaction, actor: Actor, challenge_id: int) -> Challenge:
    """Start a challenge under the same rules, from its player back to its setter.

    If it is started in a DM, its card goes where the first one was, so that the setter hears of it.
    """
    played = loading.load_challenge(tx, challenge_id)
    game = games.of_player_on_puzzle(tx.db, played.puzzle_id or 0, actor.id)
    if game is None:
        raise NotAllowed(
            "That button is for whoever played this challenge.", next_step=NextStep.SET_CHALLENGE
        )
    if played.set_by_guest:
        raise NotAllowed("A guest set that challenge, so challenge them back on the page.")
    if actor.place.dm and (place := place_for_rematch(played, game)):
        actor = actor._replace(place=place)
    setter = played.setter_id and players.find(tx.db, played.setter_id, actor.place.server_id)
    if not setter:
        raise NotAllowed("Whoever set that challenge no longer plays.")
    return start_prompt(tx, actor, replace(played.rules, custom=False), setter)


def set_secret(
    tx: Transaction, actor: Actor, challenge_id: int, text: str, *, custom: bool = False
) -> Challenge | CustomOffer:
    """A word that is not in the dictionary is held, and offered as a custom secret."""
    challenge = _waiting_prompt(tx, actor, challenge_id)
    attention.choose(tx, actor, challenge)
    try:
        rules = replace(challenge.rules, custom=True) if custom else challenge.rules
        return _open(tx, actor, replace(challenge, rules=rules), text)
    except (Unlisted, WrongLength):
        if not challenge.rules.uses_words or custom:
            raise
        _, word = _read_secret(tx, replace(challenge, rules=replace(rules, custom=True)), text)
        held_guesses.hold(tx.db, actor.request_id, actor.id, word)
        return CustomOffer(challenge, word)


def _read_secret(tx: Transaction, prompt: Challenge, text: str) -> tuple[Rules, str]:
    rules, secret = read_secret(tx, prompt.rules, text, _filter_of(tx, prompt))
    if prompt.clue and riddle.gives_away(prompt.clue, secret, rules.language):
        if rules.uses_words:
            raise riddle.BadClue(
                "Your clue contains that word. Send another, or start again with a new clue."
            )
        raise riddle.BadClue(
            "Your clue contains that code. Send another, or start again with a new clue."
        )
    return rules, secret


def _filter_of(tx: Transaction, prompt: Challenge) -> WordFilter:
    """The secret may come by DM, but the filter is that of the server where the challenge began."""
    return word_filters.of_server(tx.db, prompt.server_id).for_rules(prompt.rules)


def _open(tx: Transaction, actor: Actor, challenge: Challenge, text: str) -> Challenge:
    rules, secret = _read_secret(tx, challenge, text)
    spoilers.check_clue(tx, actor.id, challenge.clue)
    if rules.uses_words:
        spoilers.check_secret(tx, actor.id, secret)
    if challenge.opponent_id is not None:
        limits.check_opponent(tx, actor, challenge.opponent_id, challenge.server_id)
        # Challenging someone takes back an earlier refusal of their challenges.
        tombstones.remove_tombstone(tx.db, actor.id, tombstones.blocks(challenge.opponent_id))
    _check_still_allowed(tx, actor, challenge)
    puzzle_id = puzzles.create(tx.db, rules, secret)
    word_filters.attach(tx.db, puzzle_id, challenge.server_id, _filter_of(tx, challenge))
    tx.record(ChallengeChanged(challenge.id))
    return challenges.open_on(tx.db, challenge.id, puzzle_id, rules, tx.now + CHALLENGE_LASTS)


def set_secret_by_form(
    tx: Transaction, actor: Actor, challenge_id: int, text: str
) -> Challenge | CustomOffer | GameChoice:
    """If the prompt has ended, hold the word and ask whether the challenge is still wanted."""
    prompt = _waiting_prompt(tx, actor, challenge_id)
    if tx.now >= prompt.closes_at:
        return guessing.hold(tx, actor, game_choice.ask(tx, actor, [], prompt), text)
    return set_secret(tx, actor, challenge_id, text)


def set_held_secret(
    tx: Transaction, actor: Actor, challenge_id: int, request_id: int, *, custom: bool
) -> Challenge | CustomOffer:
    word = guessing.take_held_word(tx, actor, request_id)
    return set_secret(tx, actor, challenge_id, word, custom=custom)


def set_offered(tx: Transaction, actor: Actor, word: str, code: str, *, custom: bool) -> Challenge:
    rules = Rules(language=languages.here(tx, actor, code), custom=custom)
    return _open(tx, actor, start_prompt(tx, actor, rules), word)


def current_prompt(tx: Transaction, actor: Actor) -> Challenge | None:
    return challenges.prompt_of(tx.db, actor.id)


def cancel(tx: Transaction, actor: Actor, challenge_id: int) -> Challenge:
    prompt = _waiting_prompt(tx, actor, challenge_id)
    challenges.delete_prompt(tx.db, prompt.id)
    attention.forget(tx, actor, prompt)
    return prompt


def withdraw(tx: Transaction, actor: Actor, challenge_id: int) -> None:
    challenge = loading.load_challenge(tx, challenge_id)
    if challenge.race:
        raise NotAllowed("A race can't be withdrawn, but it can be closed.")
    # A moderator who is about to lose on their own word gets no more say than any other setter.
    if challenge.setter_id != actor.id:
        if not moderation.moderates(actor, challenge):
            raise NotAllowed("Only whoever set this challenge, or a moderator, can withdraw it.")
        moderation.withdraw(tx, challenge)
        return
    if challenges.entries(tx.db, challenge):
        raise NotAllowed("This challenge has been accepted, so it can't be withdrawn.")
    loading.check_open(tx, challenge)
    revise_challenge(tx, challenge.id, Stage.WITHDRAWN)


def check_unposted(tx: Transaction, actor: Actor, challenge_id: int) -> None:
    challenge = loading.load_challenge(tx, challenge_id)
    loading.check_open(tx, challenge)
    if challenge.setter_id != actor.id or challenge.card_id is not None:
        raise NotAllowed("That card has already been posted.")


def start_race(
    tx: Transaction, actor: Actor, options: GameOptions, *, guests: bool = False
) -> Challenge:
    return _race(tx, actor, rules_here(tx, actor, options), guests=guests)


def race_again(
    tx: Transaction, actor: Actor, challenge_id: int, *, page_is_on: bool = False
) -> Challenge:
    """The guests of the earlier race are invited again, if the page is still there for them."""
    earlier = loading.load_challenge(tx, challenge_id)
    if earlier.allows_guests and page_is_on:
        return _race(tx, actor, earlier.rules, guests=True, rematch_of=earlier.id)
    return _race(tx, actor, earlier.rules, guests=False)


def _race(
    tx: Transaction, actor: Actor, rules: Rules, *, guests: bool, rematch_of: int | None = None
) -> Challenge:
    if guests and rules.word_list is not None:
        raise NotAllowed("A server's own list stays in that server, so guests can't race on it.")
    race = _create(tx, actor, rules, None, None, race=True, guests=guests, rematch_of=rematch_of)
    puzzle_id, rules = drawing.draw_puzzle(tx, access.channel_of(actor), rules)
    tx.record(ChallengeChanged(race.id))
    return challenges.open_on(tx.db, race.id, puzzle_id, rules, tx.now + RACE_LASTS)


def _create(
    tx: Transaction,
    actor: Actor,
    rules: Rules,
    opponent_id: int | None,
    clue: str | None,
    *,
    race: bool,
    guests: bool,
    rematch_of: int | None = None,
) -> Challenge:
    access.check_not_banned(tx, actor.place.server_id, actor.id)
    access.check_public_play(tx, actor)
    limits.check_limits(tx, actor, opponent_id, race=race)
    if not race and (earlier := challenges.prompt_of(tx.db, actor.id)):
        challenges.delete_prompt(tx.db, earlier.id)
    return challenges.create_prompt(
        tx.db,
        race=race,
        code=codes.new_code(),
        rules=rules,
        clue=clue,
        setter_id=actor.id,
        opponent_id=opponent_id,
        channel_id=actor.place.channel_id if guests else access.channel_of(actor),
        invitation=codes.new_invitation() if guests else None,
        rematch_of=rematch_of,
        reachable=actor.place.reachable,
        now=tx.now,
        closes_at=tx.now + PROMPT_LASTS,
    )


def _check_still_allowed(tx: Transaction, actor: Actor, prompt: Challenge) -> None:
    """The server where the prompt began may have changed its settings since."""
    if prompt.server_id is not None and prompt.channel_id is not None:
        there = actor._replace(place=Place(prompt.channel_id, prompt.server_id))
        access.check_not_banned(tx, prompt.server_id, actor.id)
        access.check_public_play(tx, there)
        clues.read_clue(tx, prompt.server_id, prompt.rules, prompt.clue)


def _waiting_prompt(tx: Transaction, actor: Actor, challenge_id: int) -> Challenge:
    challenge = challenges.load(tx.db, challenge_id)
    if challenge is None or challenge.setter_id != actor.id:
        raise Refusal("That prompt has ended.", next_step=NextStep.RESTART_CHALLENGE)
    if challenge.stage is not Stage.PROMPT:
        if challenge.rules.uses_words:
            raise Refusal("That challenge already has its word.")
        raise Refusal("That challenge already has its code.")
    return challenge
