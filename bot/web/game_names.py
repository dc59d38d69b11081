"""Naming a game on the page, and saying what its rules are and how far it has come."""

from bot.game.colours import Colours
from bot.game.messages import N_
from bot.game.rules import Rules
from bot.locales.translation import ENGLISH, current_locale, gettext, ngettext, pgettext
from bot.model.games import Mode
from bot.services.play.boards import Board
from bot.wording.names import translated_name

_ABOUT = {
    "word": N_(
        "Find the secret word. Every guess must be a real word, and each letter gets a mark."
    ),
    "colours": N_(
        "Find a row of coloured pegs. You learn how many are right, but not which: 1+2 means that "
        "one is in its place, and two belong elsewhere."
    ),
    "bulls": N_(
        "Find the secret word. You learn how many letters are right, but not which: 1+2 means that "
        "one is in its place, and two belong elsewhere."
    ),
    "jotto": N_(
        "Find a five-letter word. You learn only how many letters your guess shares with it. "
        "An anagram does not win."
    ),
    "lingo": N_("Find a five-letter word in five guesses. Its first letter is given."),
    "double": N_(
        "Find two five-letter words in seven guesses. Each guess is marked on both boards."
    ),
    "quad": N_(
        "Find four five-letter words in nine guesses. Each guess is marked on every open board."
    ),
    "dodger": N_(
        "I pick no word. Each guess gets the marks that leave me the most five-letter words, "
        "until you corner me with only one."
    ),
}


def about(rules: Rules) -> str:
    """A variant that has no sentence here still plays."""
    return gettext(_ABOUT.get(rules.name, rules.title))


def title(board: Board) -> str:
    if board.daily:
        return daily_name(board.daily)
    if round_ := board.match:
        return gettext("Round {number} of {total}", number=round_.number, total=round_.rounds)
    if board.challenge:
        return challenge_name(board.challenge.setter, is_race=board.mode is Mode.RACE)
    if board.shared:
        return pgettext("title", "Shared game")
    if board.rules.name != Rules.name:
        return gettext(board.rules.title)
    return board.origin.name if board.origin else pgettext("title", "Practice game")


def daily_name(number: int) -> str:
    return pgettext("title", "Daily {number}", number=str(number))


def challenge_name(setter: str, *, is_race: bool) -> str:
    if is_race:
        return pgettext("title", "{player}'s race", player=translated_name(setter))
    return pgettext("title", "{player}'s challenge", player=translated_name(setter))


def facts(rules: Rules) -> list[str]:
    """Label the size of a game, and each option that differs from the plain English game."""
    if isinstance(rules, Colours):
        found = [
            ngettext("{count} peg", "{count} pegs", rules.length),
            gettext("duplicates") if rules.duplicates else gettext("no duplicates"),
            gettext("blanks") if rules.blanks else None,
        ]
    else:
        is_all_english = rules.language.is_english and current_locale.get() == ENGLISH
        found = [
            ngettext("{count} letter", "{count} letters", rules.length),
            gettext("hard mode") if rules.hard else None,
            None if is_all_english else rules.language.own_name,
        ]
    return [each for each in found if each]


def progress(board: Board) -> str:
    if not board.open:
        return ngettext("{count} guess", "{count} guesses", len(board.rows))
    left = board.rules.limit - len(board.rows)
    return ngettext("{count} guess left", "{count} guesses left", left)
