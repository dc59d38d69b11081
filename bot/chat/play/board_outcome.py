"""What a finished board says: who won, the answers, the points and the streak."""

from collections.abc import Sequence

from bot.chat.drawing.renderers import RENDERERS
from bot.chat.drawing.renderers.several_boards import is_solved
from bot.chat.drawing.renderers.theme import ThemeRenderer
from bot.chat.drawing.text import escape, lines, player_name, relative_time
from bot.chat.play.board_style import short_name
from bot.chat.play.game_names import word_or_code
from bot.game.marks import Row
from bot.game.messages import N_
from bot.game.rules import Rules
from bot.locales.translation import gettext, ngettext
from bot.model.games import Status
from bot.model.scores import Uncounted
from bot.services.lists.lexicons import Answer
from bot.services.play.boards import Board, Helper, Rivalry
from bot.wording.outcomes import ENDINGS, why_uncounted

_LONGEST_HELPER_NAME = 16


def outcome(board: Board, theme: ThemeRenderer) -> str:
    challenge, streak = board.challenge, board.streak
    return lines(
        _headline(board, theme),
        _answers(board, theme) if board.secret is not None else _why_hidden(board),
        *(_helper_line(helper, board.rules.boards) for helper in board.helpers),
        par_line(challenge.par) if challenge else None,
        rivalry_line(challenge.rivalry) if challenge else None,
        gettext("An assisted daily ends your streak.") if board.help_ends_streak else None,
        gettext("Streak **{current}**, best {best}.", current=streak.current, best=streak.best)
        if streak
        else None,
        _next_daily(board) if streak else None,
    )


def uncounted_line(board: Board) -> str | None:
    """Say whose points a rule kept off the leaderboard, and why."""
    if board.uncounted is None:
        return None
    reason, names = board.uncounted
    if reason is Uncounted.RACED_ALONE and board.match:
        return "-# " + gettext(
            "These points reach the leaderboard once another player solves this round or uses "
            "every guess."
        )
    return why_uncounted(board, reason, ", ".join(short_name(name) for name in names))


def rivalry_line(rivalry: Rivalry | None) -> str | None:
    if rivalry is None:
        return None
    return gettext(
        "Running score: {player} **{points}** – **{rival_points}** {rival}",
        player=player_name(rivalry.player),
        points=rivalry.points,
        rival_points=rivalry.rival_points,
        rival=player_name(rivalry.rival),
    )


def par_line(par: int | None) -> str | None:
    if par is None:
        return None
    return gettext("Par **{par}** (the guesses that the solver needs)", par=par)


def answers_line(rules: Rules, answers: Sequence[Answer]) -> str:
    """Reveal the secret on a card, which everyone sees in the standard theme."""
    theme = ThemeRenderer(language=rules.language)
    words = ", ".join(RENDERERS[rules.name].answer(each, theme) for each in answers)
    if rules.boards > 1:
        return gettext("The words were {words}.", words=words)
    return _answer_line(rules, words)


def meaning_line(meaning: str) -> str:
    return gettext("Meaning: {meaning}", meaning=escape(meaning))


def _answer_line(rules: Rules, answer: str) -> str:
    return word_or_code(
        rules, N_("The word was {answer}."), N_("The code was {answer}."), answer=answer
    )


def _why_hidden(board: Board) -> str:
    if board.match:
        return gettext("The answer stays hidden until the round is over.")
    return gettext("The answer stays hidden until the race closes.")


def _headline(board: Board, theme: ThemeRenderer) -> str:
    if board.status is Status.VOID and board.match:
        return gettext("**The round ended before you finished.**")
    if board.status is not Status.WON:
        return f"**{gettext(ENDINGS[board.status])}**"
    used = len(board.rows)
    if board.rules.boards > 1:
        won = ngettext("All found in {count} guess!", "All found in {count} guesses!", used)
        # In a shared game, the lines below say who scored what.
        if board.shared:
            scorer = Helper(board.authors[-1], board.points)
            return lines(f"**{won}**", _helper_line(scorer, board.rules.boards))
    elif board.shared:
        finder = player_name(board.authors[-1])
        # Translators: The number counts guesses.
        won = ngettext(
            "{player} got it in {count}!", "{player} got it in {count}!", used, player=finder
        )
    else:
        # Translators: The number counts guesses.
        won = ngettext("You got it in {count}!", "You got it in {count}!", used)
    headline = f"{'' if theme.text_only else '🎉 '}**{won}**"
    if board.points:
        return headline + " " + ngettext("+{count} point", "+{count} points", board.points)
    return headline + " " + gettext("Assisted, so no points.") if board.assisted else headline


def _answers(board: Board, theme: ThemeRenderer) -> str:
    renderer, rules = RENDERERS[board.rules.name], board.rules
    found = []
    for revealed, rows in zip(board.answers, rules.rows_by_board(board.rows), strict=True):
        word = renderer.answer(revealed, theme)
        found.append(
            _only_answer(board, word) if rules.boards == 1 else _one_of_several(board, word, rows)
        )
        # A teacher's clue may be about another sense of the word.
        if revealed.meaning and not (board.origin and board.origin.clue):
            found.append(meaning_line(revealed.meaning))
    return lines(*found)


def _only_answer(board: Board, word: str) -> str:
    if board.fitting is not None and board.fitting != 1:
        return ngettext(
            "{count} word was still possible, such as {word}.",
            "{count} words were still possible, such as {word}.",
            board.fitting,
            word=word,
        )
    return _answer_line(board.rules, word)


def _one_of_several(board: Board, word: str, rows: Sequence[Row]) -> str:
    if not is_solved(rows):
        return gettext("{word} was not found.", word=word)
    if board.shared:
        # Translators: The number counts guesses.
        return ngettext(
            "{word} was found by {player} in {count}.",
            "{word} was found by {player} in {count}.",
            len(rows),
            word=word,
            player=short_name(board.authors[len(rows) - 1]),
        )
    # Translators: The number counts guesses.
    return ngettext(
        "{word} was found in {count}.", "{word} was found in {count}.", len(rows), word=word
    )


def _helper_line(helper: Helper, boards: int) -> str:
    """The line has no markdown, so that any number of helpers fit under a full board."""
    name = short_name(helper.name, _LONGEST_HELPER_NAME)
    if boards > 1:
        # Translators: The player found one of several words, or helped to. Keep it short.
        return ngettext(
            "{player} scored: +{count} point",
            "{player} scored: +{count} points",
            helper.points,
            player=name,
        )
    # Translators: Keep this short enough for one line on a phone.
    return ngettext(
        "{player} helped: +{count} point",
        "{player} helped: +{count} points",
        helper.points,
        player=name,
    )


def _next_daily(board: Board) -> str:
    if board.next_daily_at is None:
        return gettext("Today's daily is open.")
    # Translators: Discord writes the time like "in 5 hours".
    return gettext("The next daily comes {when}.", when=relative_time(board.next_daily_at))
