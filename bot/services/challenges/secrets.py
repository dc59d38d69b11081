"""Reading the secret that a player sets."""

from dataclasses import replace

from bot.game.errors import Unlisted, WrongLength
from bot.game.messages import Plural
from bot.game.rules import Rules
from bot.game.spelling import contains_disguised
from bot.game.word_filter import NO_FILTER, WordFilter
from bot.services.context import Transaction
from bot.services.lists import lexicons


def read_secret(
    tx: Transaction, rules: Rules, text: str, word_filter: WordFilter = NO_FILTER
) -> tuple[Rules, str]:
    """Return the secret, and the rules with its length. GRUESSE is read as the listed GRÜẞE."""
    lexicon, typed = lexicons.of_rules(tx, rules), rules.read(text)
    listed = [
        each
        for each in rules.language.readings(typed)
        if len(each) in rules.allowed_lengths
        and each in replace(rules, length=len(each)).guesses(lexicon)
    ]
    secret = typed if typed in listed else min(listed, key=len, default=typed)
    word_filter.check(secret, lexicon)
    if len(secret) not in rules.allowed_lengths:
        raise _wrong_length(rules, len(secret))
    rules = replace(rules, length=len(secret))
    if not rules.custom:
        rules.check(secret, lexicon)
    elif contains_disguised(secret, lexicon.slurs(), rules.language):
        raise Unlisted("That word isn't allowed here. Try another.")
    return rules, secret


def _wrong_length(rules: Rules, found: int) -> WrongLength:
    low, high = min(rules.allowed_lengths), max(rules.allowed_lengths)
    if not rules.uses_words:
        return WrongLength(
            Plural(
                "A secret has {low} to {count} peg, not {found}.",
                "A secret has {low} to {count} pegs, not {found}.",
                high,
                low=low,
                found=found,
            )
        )
    if low == high:
        return WrongLength(
            Plural(
                "A secret has {count} letter, not {found}.",
                "A secret has {count} letters, not {found}.",
                low,
                found=found,
            )
        )
    return WrongLength(
        Plural(
            "A secret has {low} to {count} letter, not {found}.",
            "A secret has {low} to {count} letters, not {found}.",
            high,
            low=low,
            found=found,
        )
    )
