"""Drawing the secret of a new puzzle, from the language's words or from a server's list."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.game import phrases
from bot.game.errors import NextStep
from bot.game.language import Language
from bot.game.list_entry import ListEntry
from bot.game.messages import Plural
from bot.game.play import Play
from bot.game.rules import Rules
from bot.game.spelling import contains_disguised
from bot.game.word_filter import NO_FILTER, WordFilter
from bot.services.context import Actor, Transaction
from bot.services.errors import NotAllowed
from bot.services.lists import lexicons
from bot.storage.queries import game_channels, list_puzzles, puzzles, word_filters, word_lists
from wordlists.languages import language

SECRETS_BEFORE_REPEAT = 200


class NoSecretsLeft(NotAllowed):
    """The server's filter, or the rules, leave no secret to draw."""


class Drawn(NamedTuple):
    puzzle_id: int
    rules: Rules
    """The rules with the drawn word's length, and with the newest version of their list."""


def draw_puzzle(tx: Transaction, channel_id: int, rules: Rules) -> Drawn:
    """Draw a secret that the channel's server allows. The puzzle keeps the server's filter."""
    server_id = word_filters.server_of_channel(tx.db, channel_id)
    rules = _with_newest_list(tx, server_id, rules)
    word_filter = word_filters.of_server(tx.db, server_id).for_rules(rules)
    pool = _allowed_secrets(tx, rules, word_filter)
    if rules.word_list is not None:
        drawn = _draw_from_list(tx, server_id, rules, pool, channel_id)
    else:
        recent = puzzles.recent_secrets(tx.db, channel_id, rules, _before_repeat(pool))
        secret = rules.draw_secret(pool, recent, tx.choose)
        drawn = Drawn(puzzles.create(tx.db, rules, secret, channel_id=channel_id), rules)
    word_filters.attach(tx.db, drawn.puzzle_id, server_id, word_filter)
    return drawn


def draw_practice_puzzle(tx: Transaction, actor: Actor, rules: Rules) -> Drawn:
    """The channel's secrets play no part, so that neither game says anything about the other."""
    rules = _with_newest_list(tx, actor.place.server_id, rules)
    pool = _allowed_secrets(tx, rules, NO_FILTER)
    if rules.word_list is not None:
        return _draw_from_list(tx, actor.place.server_id, rules, pool, actor.id)
    recent = puzzles.recent_practice_secrets(tx.db, actor.id, rules, _before_repeat(pool))
    return Drawn(puzzles.create(tx.db, rules, rules.draw_secret(pool, recent, tx.choose)), rules)


def draw_puzzle_in_no_channel(tx: Transaction, rules: Rules, used: set[str]) -> Drawn:
    pool = _allowed_secrets(tx, _with_newest_list(tx, None, rules), NO_FILTER)
    secret = rules.draw_secret(pool, used | puzzles.newest_dailies(tx.db, rules), tx.choose)
    return Drawn(puzzles.create(tx.db, rules, secret), rules)


def check_drawable(tx: Transaction, server_id: int | None, rules: Rules) -> None:
    """Refuse rules by which no secret can be drawn in this server."""
    rules = _with_newest_list(tx, server_id, rules)
    _allowed_secrets(tx, rules, word_filters.of_server(tx.db, server_id).for_rules(rules))


def check_secrets_left(tx: Transaction, channel_id: int) -> None:
    """Raise `NoSecretsLeft` if this is a game channel whose next round cannot start."""
    if rules := game_channels.rules_of(tx.db, channel_id):
        check_drawable(tx, word_filters.server_of_channel(tx.db, channel_id), rules)


def is_outdated(tx: Transaction, server_id: int, play: Play, rules: Rules) -> bool:
    """Return whether a puzzle drawn now by `rules` would have other words or another filter."""
    rules = _with_newest_list(tx, server_id, rules)
    return (
        play.rules.language != rules.language
        or play.rules.word_list != rules.word_list
        or play.word_filter != word_filters.of_server(tx.db, server_id).for_rules(rules)
    )


def clue_is_refused(tx: Transaction, word_filter: WordFilter, clue: str, spoken: Language) -> bool:
    """A list's clues were checked when it was added, but the filter may have changed since."""
    if not clue or word_filter == NO_FILTER:
        return False
    refused = word_filter.in_language(spoken).refused(lexicons.of_language(tx, spoken))
    return contains_disguised(clue, refused, spoken)


def _before_repeat(pool: Sequence[str]) -> int:
    return min(SECRETS_BEFORE_REPEAT, len(pool) // 2)


def _with_newest_list(tx: Transaction, server_id: int | None, rules: Rules) -> Rules:
    if rules.word_list is None:
        return rules
    stored = word_lists.load(tx.db, rules.word_list.id)
    if stored is None or stored.version_id is None:
        raise NotAllowed("That list has been removed.")
    if stored.server_id != server_id:
        raise NotAllowed("That list belongs to a server, and can be played only there.")
    newest = rules.word_list._replace(version=stored.version_id)
    return replace(rules, word_list=newest, language=language(stored.language))


def _allowed_secrets(tx: Transaction, rules: Rules, word_filter: WordFilter) -> Sequence[str]:
    lexicon = lexicons.of_rules(tx, rules)
    if rules.word_list is None:
        secrets = rules.secrets(word_filter.applied_to(lexicon))
        if len(secrets) >= rules.boards:
            return secrets
        raise NoSecretsLeft(
            Plural(
                "This server's blocked words leave no secret of {count} letter.",
                "This server's blocked words leave no secret of {count} letters.",
                rules.length,
            ),
            next_step=NextStep.ASK_TO_UNBLOCK,
        )
    lengths = rules.allowed_lengths if rules.word_list.any_length else (rules.length,)
    entries = allowed_entries(tx, rules, word_filter).values()
    if pool := [each.spelling for each in entries if len(each.letters) in lengths]:
        return pool
    raise NoSecretsLeft(
        "Every word of that list is blocked here, or has the wrong length for this game.",
        next_step=NextStep.MEND_LIST,
    )


def allowed_entries(tx: Transaction, rules: Rules, word_filter: WordFilter) -> dict[int, ListEntry]:
    """Return the entries of the rules' list that have no refused word, by their places in it."""
    refused = word_filter.unfit_secrets(lexicons.of_rules(tx, rules))
    return {
        place: entry
        for place, entry in enumerate(lexicons.own_entries(tx, rules))
        if not refused
        or refused.isdisjoint([entry.letters, *phrases.words_of(entry.spelling, rules.language)])
    }


def choose_entry(tx: Transaction, entries: Sequence[ListEntry]) -> ListEntry:
    letters = tx.choose(sorted(each.letters for each in entries))
    return next(each for each in entries if each.letters == letters)


def create_list_puzzle(
    tx: Transaction,
    server_id: int | None,
    rules: Rules,
    entry: ListEntry,
    *,
    drawn_for: int = 0,
    cycle: int = 0,
) -> Drawn:
    assert rules.word_list is not None
    if clue_is_refused(tx, word_filters.of_server(tx.db, server_id), entry.clue, rules.language):
        entry = replace(entry, clue="")
    shape = phrases.shape_of(entry.spelling, rules.language)
    sized = replace(rules, length=len(entry.letters), shape=shape)
    puzzle_id = puzzles.create(tx.db, sized, entry.letters)
    list_puzzles.add(tx.db, puzzle_id, rules.word_list, entry, drawn_for=drawn_for, cycle=cycle)
    return Drawn(puzzle_id, sized)


def _draw_from_list(
    tx: Transaction, server_id: int | None, rules: Rules, pool: Sequence[str], drawn_for: int
) -> Drawn:
    """No word repeats until all have been used, and a new cycle does not start with the last."""
    assert rules.word_list is not None
    cycle, drawn = list_puzzles.latest_cycle(tx.db, rules.word_list.id, drawn_for)
    # A new version of the list may have changed a word's capitals.
    lower = rules.language.lower
    allowed, used = {lower(each): each for each in pool}, [lower(each) for each in drawn]
    if allowed.keys() <= set(used):
        cycle, used = cycle + 1, used[-1:]
    fresh = {allowed[each] for each in allowed.keys() - used} or set(pool)
    entries = [each for each in lexicons.own_entries(tx, rules) if each.spelling in fresh]
    entry = choose_entry(tx, entries)
    return create_list_puzzle(tx, server_id, rules, entry, drawn_for=drawn_for, cycle=cycle)
