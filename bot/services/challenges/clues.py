"""Checking the text that one player writes for others to read: a clue, or a guest's name."""

import unicodedata

from bot.game import riddle
from bot.game.errors import NextStep
from bot.game.language import ENGLISH
from bot.game.rules import Rules
from bot.services.context import Transaction
from bot.services.errors import NotAllowed
from bot.services.lists import languages, lexicons
from bot.storage.queries import servers, word_filters

_JOINER = "\N{ZERO WIDTH JOINER}"


def read_clue(tx: Transaction, server_id: int | None, rules: Rules, text: str | None) -> str | None:
    if text and text.strip() and server_id and not servers.load(tx.db, server_id).clues:
        raise NotAllowed("This server has turned clues off.", next_step=NextStep.LEAVE_OUT_CLUE)
    return apply_filters(tx, server_id, rules, text) if text else None


def apply_filters(tx: Transaction, server_id: int | None, rules: Rules, text: str) -> str | None:
    """Return the text with its spacing tidied, or raise `BadClue`."""
    # A clue for a row of pegs is read in the server's language.
    spoken = languages.of_server(tx, server_id)
    language = rules.language if rules.uses_words else spoken
    word_filter = word_filters.of_server(tx.db, server_id).in_language(language)
    foreign = [lexicons.of_language(tx, each) for each in {ENGLISH, spoken} - {language}]
    return riddle.read_clue(
        text, lexicons.of_language(tx, language), word_filter, language, foreign
    )


def visible(text: str) -> str:
    """Drop the controls that a browser can send, such as those that reverse the text after them."""
    kept = (
        each
        for each in " ".join(text.split())
        if each == _JOINER or unicodedata.category(each) not in ("Cc", "Cf", "Cs")
    )
    return " ".join("".join(kept).split()).strip(_JOINER + " ")
