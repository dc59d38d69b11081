"""Naming a game, and saying how far it has come. Each text is a label that stands on its own."""

from bot.chat.accounts.languages import language_name
from bot.chat.drawing.text import escape, join_with_dots, labelled, player_name
from bot.game.colours import Colours
from bot.game.rules import Rules
from bot.locales.translation import gettext, ngettext, pgettext
from bot.model.games import Mode
from bot.model.players import UNKNOWN_NAME
from bot.services.play.boards import Board


def title(board: Board) -> str:
    return join_with_dots(
        gettext(board.rules.title),
        _kind(board),
        pgettext("title", "archive") if board.mode is Mode.ARCHIVE else None,
        language_label(board.rules),
    )


def name(board: Board) -> str:
    """Name a game for an item of a list, or to follow a colon."""
    if board.match is not None:
        return pgettext(
            "name of a game",
            "round {number} of {player}'s match",
            number=board.match.number,
            player=player_name(board.match.starter or UNKNOWN_NAME),
        )
    if board.challenge is not None:
        setter = player_name(board.challenge.setter)
        if board.mode is Mode.RACE:
            return pgettext("name of a game", "{player}'s race", player=setter)
        return pgettext("name of a game", "{player}'s challenge", player=setter)
    if board.daily is not None:
        daily = pgettext("name of a game", "daily {number}", number=str(board.daily))
        language = language_label(board.rules)
        return f"{daily} ({language})" if language else daily
    if board.homework is not None and board.origin is not None:
        return pgettext("name of a game", "your homework on {name}", name=escape(board.origin.name))
    if board.mode is Mode.PRACTICE:
        return pgettext("name of a game", "your practice game")
    if board.shared:
        return pgettext("name of a game", "this channel's shared game")
    return pgettext("name of a game", "your solo game")


def round_label(number: int, rounds: int) -> str:
    return pgettext("title", "Round {number} of {rounds}", number=number, rounds=rounds)


def which_game(board: Board) -> str:
    """Write a line that says which game a reply is about."""
    return gettext("Game: {game}", game=name(board))


def progress(board: Board) -> str:
    language = None if board.daily else language_label(board.rules)
    facts = (language, code_length(board.rules), guesses_left(board))
    return labelled(name(board), ", ".join(filter(None, facts)))


def rules_line(rules: Rules, *, with_language: bool = True, for_rounds: bool = False) -> str:
    return join_with_dots(
        gettext("any length")
        if for_rounds and rules.word_list and rules.word_list.any_length
        else code_length(rules),
        ngettext("{count} guess", "{count} guesses", rules.limit),
        *options(rules),
        language_label(rules) if with_language else None,
    )


def language_label(rules: Rules) -> str | None:
    return language_name(rules.language) if rules.uses_words else None


def word_or_code(rules: Rules, word: str, code: str, /, **values: object) -> str:
    """Translate the template that suits the game. Mark both with `N_`.

    Each is written in full, because "word" and "code" differ in gender in many languages.
    """
    template = word if rules.uses_words else code
    return gettext(template, **values)


def code_length(rules: Rules) -> str:
    if rules.uses_words:
        return ngettext("{count} letter", "{count} letters", rules.length)
    return ngettext("{count} peg", "{count} pegs", rules.length)


def options(rules: Rules) -> list[str]:
    """Label a game's options, other than its length and its guess limit."""
    if not isinstance(rules, Colours):
        return [gettext("hard mode")] if rules.hard else []
    # Translators: These say whether a colour may come more than once in the secret.
    repeats = gettext("duplicates") if rules.duplicates else gettext("no duplicates")
    labels = [ngettext("{count} colour", "{count} colours", rules.colours), repeats]
    # Translators: The secret may have empty places.
    return [*labels, gettext("blanks")] if rules.blanks else labels


def guesses_left(board: Board) -> str:
    left = board.rules.limit - len(board.rows)
    return ngettext("{count} guess left", "{count} guesses left", left)


def _kind(board: Board) -> str:
    if board.match:
        return round_label(board.match.number, board.match.rounds)
    if board.daily:
        return pgettext("title", "Daily {number}", number=str(board.daily))
    match board.mode:
        case Mode.SHARED:
            return pgettext("title", "Shared game")
        case Mode.SOLO:
            return pgettext("title", "Solo game")
        case Mode.PRACTICE:
            return pgettext("title", "Practice game")
        case Mode.HOMEWORK:
            return pgettext("title", "Homework")
        case Mode.RACE:
            return pgettext("title", "Race")
        case _:
            return pgettext("title", "Challenge")
