"""What the solver says in a hint, a review and `/solve`, and what its help costs."""

from collections.abc import Sequence

from bot.game.rules import Rules
from bot.locales.translation import gettext, ngettext, number
from bot.model.games import Mode
from bot.services.hints.matching_games import Matches
from bot.services.play.boards import Board
from bot.solver import Advice, Fit, Suggestion

GAMES_NAMED = 10


def still_fit(fitting: int, rules: Rules) -> str:
    if rules.uses_words and not fitting:
        return gettext("No word that I know fits")
    if rules.uses_words:
        return ngettext("{count} word still fits", "{count} words still fit", fitting)
    return ngettext("{count} code still fits", "{count} codes still fit", fitting)


def left_on_each_board(by_board: Sequence[int]) -> list[str]:
    return [
        gettext("Board {number}: {detail}", number=place, detail=left)
        for place, left in enumerate(by_board, 1)
        if left
    ]


def dictionary_caveat(board: Board) -> str | None:
    if not board.rules.has_own_words:
        return None
    return gettext("I count only the words in my dictionary, which may not have this secret.")


def best_guess_offer(board: Board) -> str:
    if board.match:
        return gettext(
            "That hint was free. In a match, the best guess waits until the round is over."
        )
    if board.shared:
        return gettext(
            "That hint was free. You can also see the best guess, but the game then scores nothing "
            "for you. The other players keep their points."
        )
    if board.homework:
        return gettext(
            "That hint was free. You can also see the best guess, or a letter if no word fits. "
            "This server's managers will then see that this word was assisted."
        )
    if board.help_ends_streak:
        return gettext(
            "That hint was free. You can also see the best guess, but this daily will then be "
            "assisted: it scores nothing, and your streak ends even if you win."
        )
    return gettext(
        "That hint was free. You can also see the best guess, but the game will then be "
        "assisted: its summary says so, it scores nothing and it extends no streak."
    )


def best_guess(board: Board, best: Suggestion, written: str) -> str:
    """`written` is the guess as the front end writes a code."""
    if not best.candidate:
        return gettext("The best guess is {guess}. It narrows it down.", guess=written)
    if board.rules.boards > 1:
        return gettext("The best guess is {guess}. It could solve a board.", guess=written)
    return gettext("The best guess is {guess}. It could win.", guess=written)


def now_assisted(board: Board) -> str:
    if board.shared:
        return gettext("This game is now assisted for you.")
    return gettext("This game is now assisted.")


def rating_scales() -> str:
    return gettext(
        "Skill is how close you came to the best guess. Luck is how much the marks helped. "
        "Both run from 0 to 99."
    )


def games_matched(matches: Matches) -> str:
    if len(matches.to_confirm) == 1:
        return gettext("Those rows match an unfinished game:")
    return gettext("Those rows match these unfinished games:")


def games_not_named(matches: Matches) -> list[str]:
    """Return the line that follows the first `GAMES_NAMED` games, if there are more."""
    unnamed = len(matches.to_confirm) - GAMES_NAMED
    return [ngettext("and {count} more", "and {count} more", unnamed)] if unnamed > 0 else []


def costs_of_advice(matches: Matches) -> list[str]:
    costs = [
        gettext(
            "If you see my advice, each game listed becomes assisted for you. An assisted game "
            "scores nothing and extends no streak."
        )
    ]
    if any(each.board.mode is Mode.DAILY for each in matches.to_confirm):
        costs.append(gettext("An assisted daily ends your streak, even if you win."))
    return costs


def matches_now_assisted() -> str:
    return gettext("Those rows are from an unfinished game, which is now assisted for you.")


def widened_search(fit: Fit) -> str | None:
    if not fit.widened:
        return None
    return gettext("None of my secret words fits, so I widened the search to all accepted words.")


def assumption(advice: Advice) -> str | None:
    if not (advice.fit.others_count and advice.suggestions):
        return None
    return gettext(
        "My advice assumes a familiar secret word ({number} of those that fit).",
        number=advice.fit.count,
    )


def prospects(suggestion: Suggestion) -> list[str]:
    found = []
    if suggestion.expected is not None:
        # Translators: The number always has two decimals, as in 3.42.
        found.append(gettext("{average} guesses", average=number(suggestion.expected, 2)))
    if suggestion.candidate:
        found.append(gettext("could win"))
    return found
