"""A game's board, and the questions that are asked about it."""

from functools import lru_cache

from bot.chat.accounts.languages import language_name
from bot.chat.dispatch.actions import Action
from bot.chat.drawing.renderers import RENDERERS
from bot.chat.drawing.renderers.theme import Theme, ThemeRenderer, TileSet
from bot.chat.drawing.reply import (
    BLURPLE,
    DANGER,
    GREEN,
    GREY,
    Button,
    Form,
    Reply,
    panel,
    with_picture,
)
from bot.chat.drawing.text import escape, join_with_dots, lines, paragraphs, player_name, width
from bot.chat.play import board_buttons, board_style
from bot.chat.play.board_outcome import outcome, par_line, rivalry_line
from bot.chat.play.board_style import LONGEST_NAME, short_name
from bot.chat.play.game_names import (
    code_length,
    guesses_left,
    options,
    still_fit,
    title,
    which_game,
)
from bot.chat.scores import badges
from bot.game.messages import N_, Message
from bot.game.rules import Rules
from bot.locales.translation import current_locale, gettext, ngettext, pgettext
from bot.model.games import Mode, Status
from bot.services.play.boards import Board

__all__ = [
    "confirm_giving_up",
    "gave_up",
    "guess_form",
    "marks_line",
    "own_words_line",
    "par_line",
    "played_rows",
    "private",
    "public",
    "rivalry_line",
    "rules_line",
    "title",
]

_PHONE_WIDTH = 35
"""About how many letters fit on a line of an embed, on a screen that is 375 pixels wide."""
_SHORTEST_NAME = 3

_PRIVATE = N_("Only you see this board.")
_WELCOMES = {
    Mode.SHARED: N_("Anyone here can guess."),
    Mode.SOLO: N_("Just type your guesses here."),
    Mode.PRACTICE: N_("Only you see this board, and it counts on no leaderboard."),
    Mode.ARCHIVE: N_("A past daily gives no points and no streak."),
}


def public(
    board: Board, tiles: TileSet, note: str | None = None, as_picture: bool = False
) -> Reply:
    """A shared game's board as the whole channel sees it."""
    if board.open and not (board.rows or board.in_game_channel):
        note = lines(
            note,
            # Translators: `Guess` is the label of a button, so translate it as you did there.
            "-# "
            + gettext("To guess, press `Guess`, use `/guess`, or mention me with your guess."),
        )
    theme = ThemeRenderer(Theme.STANDARD, tiles, board.rules.language)
    return _draw(board, theme, note, None, as_picture)


def private(
    board: Board, tiles: TileSet, note: str | None = None, draft: str = "", as_picture: bool = False
) -> Reply:
    """A board in its viewer's own theme."""
    theme = ThemeRenderer(board.theme, tiles, board.rules.language)
    return _draw(board, theme, note, draft, as_picture and not theme.text_only)


def rules_line(rules: Rules, with_language: bool = True, for_rounds: bool = False) -> str:
    return join_with_dots(
        gettext("any length")
        if for_rounds and rules.word_list and rules.word_list.any_length
        else code_length(rules),
        ngettext("{count} guess", "{count} guesses", rules.limit),
        *options(rules),
        language_name(rules.language) if with_language else None,
    )


def own_words_line(rules: Rules, list_name: str | None) -> str | None:
    if list_name is not None:
        return gettext(
            "From the list **{name}**. This server's managers can see your results.",
            name=escape(list_name),
        )
    if rules.custom:
        return gettext("This is a custom secret, so it may not be in the dictionary.")
    return None


def played_rows(board: Board, theme: ThemeRenderer) -> str:
    renderer = RENDERERS[board.rules.name]
    drawn = [renderer.row(row, theme) for row in board.rows]
    if theme.text_only:
        # Translators: A screen reader says this for each row of a board.
        drawn = [
            gettext("Guess {turn}, {row}", turn=turn, row=row) for turn, row in enumerate(drawn, 1)
        ]
    if board.shared:
        if theme.text_only:
            # Translators: This follows a row of a board, and says who made the guess.
            names = {
                each: " " + gettext("By {player}", player=short_name(each))
                for each in set(board.authors)
            }
        else:
            room = _room_for_names(drawn)
            names = {each: "\N{EN SPACE}" + short_name(each, room) for each in set(board.authors)}
        drawn = [row + names[author] for row, author in zip(drawn, board.authors, strict=True)]
    return "\n".join(drawn)


def marks_line(board: Board, theme: ThemeRenderer) -> str | None:
    """Explain the marks of the latest row, in a game whose marks need it."""
    if not board.rows:
        return None
    return RENDERERS[board.rules.name].explain_marks(board.rows[-1].marks, theme)


def guess_form(game_id: int, length: int, variant: str, keys: str = "") -> Form:
    hint = RENDERERS[variant].how_to_type(length, keys)
    # Translators: A form's label has at most 45 characters.
    label = pgettext("form", "Your guess")
    return Form(Action.GUESS_FORM.id(game_id), gettext(Rules.title), label, hint)


def confirm_giving_up(board: Board) -> Reply:
    question = ngettext(
        "Give up this game, with {count} guess left?",
        "Give up this game, with {count} guesses left?",
        board.rules.limit - len(board.rows),
    )
    cost = (
        gettext("It ends for everyone.")
        if board.shared
        else gettext("You can't continue it later.")
    )
    return Reply(
        lines(f"{question} {cost}", which_game(board)),
        buttons=[
            Button(pgettext("button", "Give up"), Action.GIVE_UP_NOW.id(board.id), DANGER),
            Button(pgettext("button", "Keep playing"), Action.DISMISS.id()),
        ],
    )


def gave_up(board: Board, who: str) -> Message | None:
    return Message("**{player}** ended the game.", player=escape(who)) if board.shared else None


def _draw(
    board: Board, theme: ThemeRenderer, note: str | None, draft: str | None, as_picture: bool
) -> Reply:
    picture = None
    if as_picture:
        picture = RENDERERS[board.rules.name].picture(board.rules, board.rows, theme, board.open)
        description = _caption(board, theme)
    else:
        description = _describe(board, board_style.choose(board, theme), draft or "")
    colour = BLURPLE if board.open else GREEN if board.status is Status.WON else GREY
    footer = _footer(board.rules, board.assisted, current_locale.get())
    buttons = board_buttons.for_board(board, theme, draft)
    note = lines(note, *_badge_lines(board, theme), _grid_notice(board)) or None
    embed = panel(title(board), description, footer, colour)
    return with_picture(Reply(note, embed, buttons), picture)


@lru_cache(maxsize=1024)
def _footer(rules: Rules, assisted: bool, _locale: str) -> str:
    """The title has named the language already."""
    return join_with_dots(
        rules_line(rules, with_language=False), gettext("assisted") if assisted else None
    )


def _badge_lines(board: Board, theme: ThemeRenderer) -> list[str]:
    return [
        badges.announcement(badge, names if board.shared else None, theme.text_only)
        for badge, names in board.badges
    ]


def _grid_notice(board: Board) -> str | None:
    if (counted := board.counted_language) and not board.grid_is_shown:
        return "-# " + gettext(
            "This server counts only the daily in {language}. "
            "`/daily language:{code}` opens that one.",
            language=counted,
            code=counted.code,
        )
    if board.in_no_server:
        return "-# " + gettext(
            "To put this result on a server's leaderboard and card, use `/share` there."
        )
    if not board.grid_is_shown:
        return None
    return "-# " + gettext(
        "Your finished grid shows on the server's card, without its letters. "
        "`/settings grid:False` hides it."
    )


def _describe(board: Board, theme: ThemeRenderer, draft: str) -> str:
    renderer, rules = RENDERERS[board.rules.name], board.rules
    grid, marks = played_rows(board, theme), marks_line(board, theme)
    if not board.open:
        return paragraphs(_introduction(board), lines(grid, marks), outcome(board, theme))
    return paragraphs(
        _introduction(board),
        lines(grid, renderer.next_row(rules, draft, theme), marks),
        lines(_status(board), renderer.known_letters(rules, board.rows, theme)),
    )


def _caption(board: Board, theme: ThemeRenderer) -> str:
    if not board.open:
        return paragraphs(_introduction(board), outcome(board, theme))
    last = None
    if board.shared and board.rows:
        last = gettext(
            "{player} guessed {word}.",
            player=player_name(board.authors[-1]),
            word=theme.upper(board.rows[-1].guess),
        )
    known = RENDERERS[board.rules.name].caption(board.rules, board.rows, theme)
    return paragraphs(_introduction(board), lines(last, _status(board), known))


def _status(board: Board) -> str:
    fitting = None if board.fitting is None else still_fit(board.fitting, board.rules)
    return join_with_dots(f"**{guesses_left(board)}**", fitting)


def _introduction(board: Board) -> str:
    challenge, origin = board.challenge, board.origin
    return lines(
        gettext("Set by **{player}**.", player=player_name(challenge.setter))
        if challenge and board.mode is Mode.CHALLENGE
        else None,
        _clue_line(challenge.clue) if challenge and challenge.clue else None,
        own_words_line(board.rules, origin and origin.name),
        _clue_line(origin.clue) if origin and origin.clue else None,
        f"{_task(board.rules)} {gettext(_WELCOMES.get(board.mode, _PRIVATE))}"
        if board.open and not board.rows
        else None,
        gettext("It starts with **{letters}**.", letters=board.rules.upper(board.given))
        if board.given and board.open
        else None,
    )


def _clue_line(clue: str) -> str:
    return gettext("Clue: {clue}", clue=escape(clue))


def _task(rules: Rules) -> str:
    if task := RENDERERS[rules.name].task:
        return gettext(task)
    return (
        gettext("Find the secret word.") if rules.uses_words else gettext("Find the secret code.")
    )


def _room_for_names(rows: list[str]) -> int:
    """Return how wide a name can be, if its row is to stay on one line of a phone."""
    used = width(rows[0].rpartition("\n")[2]) if rows else 0
    # A row that is too wide for one line wraps anyway, and leaves room on its second.
    spare = _PHONE_WIDTH - used - 1 if used <= _PHONE_WIDTH else LONGEST_NAME
    return max(_SHORTEST_NAME, min(spare, LONGEST_NAME))
