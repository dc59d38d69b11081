"""A game's board, and the questions that are asked about it."""

from functools import lru_cache

from bot.game.rules import Rules
from bot.services.play.boards import Board, Helper, Rivalry
from bot.storage.queries.games import Mode, Status
from bot.ui.dispatch.actions import Action
from bot.ui.renderers import RENDERERS
from bot.ui.renderers.theme import Theme, ThemeRenderer, TileSet
from bot.ui.reply import (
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
from bot.ui.screens import badges, board_buttons, board_style
from bot.ui.screens.languages import language_name
from bot.ui.text import count, escape, join_with_dots, lines, paragraphs, relative_time, size, width

_PHONE_WIDTH = 35
"""About how many letters fit on a line of an embed, on a screen that is 375 pixels wide."""
_SHORTEST_NAME = 3
_LONGEST_NAME = 18
_LONGEST_HELPER_NAME = 16

_PRIVATE = "Only you see this board."
_WELCOMES = {
    Mode.SHARED: "Anyone here can guess.",
    Mode.SOLO: "Just type your guesses here.",
    Mode.PRACTICE: "Only you see this board, and it counts on no leaderboard.",
    Mode.ARCHIVE: "A past daily gives no points and no streak.",
}
_ENDINGS = {
    Status.LOST: "Out of guesses.",
    Status.GIVEN_UP: "Given up.",
    Status.EXPIRED: "Time ran out.",
    Status.VOID: "This game was cut short, so it is not scored.",
}


def public(
    board: Board, tiles: TileSet, note: str | None = None, as_picture: bool = False
) -> Reply:
    """A shared game's board as the whole channel sees it."""
    if board.open and not (board.rows or board.in_game_channel):
        note = lines(
            note, "-# To guess, press `Guess`, use `/guess`, or mention me with your guess."
        )
    theme = ThemeRenderer(Theme.STANDARD, tiles, board.rules.language)
    return _draw(board, theme, note, None, as_picture, board_buttons.my_view(board))


def private(
    board: Board, tiles: TileSet, note: str | None = None, draft: str = "", as_picture: bool = False
) -> Reply:
    """A board in its viewer's own theme."""
    theme = ThemeRenderer(board.theme, tiles, board.rules.language)
    return _draw(board, theme, note, draft, as_picture and not theme.text_only)


@lru_cache(maxsize=256)
def rules_line(rules: Rules, with_language: bool = True, for_rounds: bool = False) -> str:
    return join_with_dots(
        "any length"
        if for_rounds and rules.word_list and rules.word_list.any_length
        else f"{rules.length} {rules.unit}",
        count(rules.limit, "guess"),
        *rules.extras(),
        language_name(rules.language) if with_language else None,
    )


def own_words_line(rules: Rules, list_name: str | None) -> str | None:
    if list_name is not None:
        return (
            f"From the list **{escape(list_name)}**. This server's managers can see your results."
        )
    return "This is a custom secret, so it may not be in the dictionary." if rules.custom else None


def rivalry_line(rivalry: Rivalry | None) -> str | None:
    if rivalry is None:
        return None
    return (
        f"Running score: {escape(rivalry.player)} **{rivalry.points}** – "
        f"**{rivalry.rival_points}** {escape(rivalry.rival)}"
    )


def par_line(par: int | None) -> str | None:
    return None if par is None else f"Par **{par}** (the guesses that the solver needs)"


def played_rows(board: Board, theme: ThemeRenderer) -> str:
    renderer = RENDERERS[board.rules.name]
    drawn = [renderer.row(row, theme) for row in board.rows]
    if theme.text_only:
        drawn = [f"Guess {turn}, {row}" for turn, row in enumerate(drawn, 1)]
    if board.shared:
        by = " By " if theme.text_only else "\N{EN SPACE}"
        room = _LONGEST_NAME if theme.text_only else _room_for_names(drawn)
        names = [_short(author, room) for author in board.authors]
        drawn = [row + by + name for row, name in zip(drawn, names, strict=True)]
    return "\n".join(drawn)


def marks_line(board: Board, theme: ThemeRenderer) -> str | None:
    """Explain the marks of the latest row, in a game whose marks need it."""
    if not board.rows:
        return None
    return RENDERERS[board.rules.name].explain_marks(board.rows[-1].marks, theme)


def guess_form(game_id: int, length: int, variant: str, keys: str = "") -> Form:
    hint = RENDERERS[variant].how_to_type(length, keys)
    return Form(Action.GUESS_FORM.id(game_id), Rules.title, "Your guess", hint)


def progress(board: Board) -> str:
    language = None if board.daily else language_name(board.rules.language)
    facts = (language, f"{board.rules.length} {board.rules.unit}")
    return f"{name(board)}: {', '.join(filter(None, facts))}, {_left(board)}"


def confirm_giving_up(board: Board) -> Reply:
    cost = "It ends for everyone." if board.shared else "You can't continue it later."
    return Reply(
        f"Give up {name(board)}, with {_left(board)}? {cost}",
        buttons=[
            Button("Give up", Action.GIVE_UP_NOW.id(board.id), DANGER),
            Button("Keep playing", Action.DISMISS.id()),
        ],
    )


def gave_up(board: Board, who: str) -> str | None:
    return f"**{escape(who)}** ended the game." if board.shared else None


def name(board: Board) -> str:
    """Name a game for use inside a sentence."""
    if board.challenge is not None:
        return f"{escape(board.challenge.setter)}'s {board.mode}"
    if board.daily is not None:
        language = language_name(board.rules.language)
        return f"daily {board.daily} ({language})" if language else f"daily {board.daily}"
    if board.mode is Mode.PRACTICE:
        return "your practice game"
    return "this channel's shared game" if board.shared else "your solo game"


def _draw(
    board: Board,
    theme: ThemeRenderer,
    note: str | None,
    draft: str | None,
    as_picture: bool,
    *extra: Button,
) -> Reply:
    picture = None
    if as_picture:
        picture = RENDERERS[board.rules.name].picture(board.rules, board.rows, theme, board.open)
        description = _caption(board, theme)
    else:
        description = _describe(board, board_style.choose(board, theme), draft or "")
    colour = BLURPLE if board.open else GREEN if board.status is Status.WON else GREY
    # The title has named the language already.
    footer = join_with_dots(
        rules_line(board.rules, with_language=False), "assisted" if board.assisted else None
    )
    buttons = board_buttons.for_board(board, theme, draft)
    note = lines(note, *_badge_lines(board, theme), _grid_notice(board)) or None
    embed = panel(title(board), description, footer, colour)
    return with_picture(Reply(note, embed, [*buttons, *extra]), picture)


def _badge_lines(board: Board, theme: ThemeRenderer) -> list[str]:
    return [
        badges.announcement(badge, names if board.shared else None, theme.text_only)
        for badge, names in board.badges
    ]


def _grid_notice(board: Board) -> str | None:
    if (counted := board.counted_language) and not board.grid_is_shown:
        return (
            f"-# This server counts only the daily in {counted.own_name}. "
            f"`/daily language:{counted.code}` opens that one."
        )
    if board.in_no_server:
        return "-# To put this result on a server's leaderboard and card, use `/share` there."
    if not board.grid_is_shown:
        return None
    return (
        "-# Your finished grid shows on the server's card, without its letters. "
        "`/settings grid:False` hides it."
    )


def title(board: Board) -> str:
    kind = f"Daily {board.daily}" if board.daily else board.mode.title()
    if board.mode in (Mode.SHARED, Mode.SOLO, Mode.PRACTICE):
        kind += " game"
    return join_with_dots(
        board.rules.title,
        kind,
        "archive" if board.mode is Mode.ARCHIVE else None,
        language_name(board.rules.language),
    )


def _describe(board: Board, theme: ThemeRenderer, draft: str) -> str:
    renderer, rules = RENDERERS[board.rules.name], board.rules
    grid, marks = played_rows(board, theme), marks_line(board, theme)
    if not board.open:
        return paragraphs(_introduction(board), lines(grid, marks), _outcome(board, theme))
    return paragraphs(
        _introduction(board),
        lines(grid, renderer.next_row(rules, draft, theme), marks),
        lines(_status(board), renderer.known_letters(rules, board.rows, theme)),
    )


def _caption(board: Board, theme: ThemeRenderer) -> str:
    if not board.open:
        return paragraphs(_introduction(board), _outcome(board, theme))
    last = None
    if board.shared and board.rows:
        last = f"{escape(board.authors[-1])} guessed {theme.upper(board.rows[-1].guess)}."
    known = RENDERERS[board.rules.name].caption(board.rules, board.rows, theme)
    return paragraphs(_introduction(board), lines(last, _status(board), known))


def _status(board: Board) -> str:
    fitting = None if board.fitting is None else still_fit(board.fitting, board.rules.noun)
    return join_with_dots(f"**{_left(board)}**", fitting)


def still_fit(number: int, noun: str) -> str:
    return f"{count(number, noun)} still {'fits' if number == 1 else 'fit'}"


def _introduction(board: Board) -> str:
    challenge, noun, origin = board.challenge, board.rules.noun, board.origin
    fresh = board.open and not board.rows
    return lines(
        f"Set by **{escape(challenge.setter)}**."
        if challenge and board.mode is Mode.CHALLENGE
        else None,
        f"Clue: {escape(challenge.clue)}" if challenge and challenge.clue else None,
        own_words_line(board.rules, origin and origin.name),
        f"Clue: {escape(origin.clue)}" if origin and origin.clue else None,
        f"{RENDERERS[board.rules.name].task or f'Find the secret {noun}.'} {_WELCOMES.get(board.mode, _PRIVATE)}"
        if fresh
        else None,
        f"It starts with **{board.rules.upper(board.given)}**."
        if board.given and board.open
        else None,
    )


def _outcome(board: Board, theme: ThemeRenderer) -> str:
    assert board.secret is not None
    if board.status is Status.WON:
        finder = escape(board.authors[-1]) if board.shared else "You"
        headline = f"{'' if theme.text_only else '🎉 '}**{finder} got it in {len(board.rows)}!**"
        if board.points:
            headline += f" +{count(board.points, 'point')}"
        elif board.assisted:
            headline += " Assisted, so no points."
    else:
        headline = f"**{_ENDINGS[board.status]}**"
    challenge, streak = board.challenge, board.streak
    return lines(
        headline,
        _answers(board, theme),
        *map(_helper_line, board.helpers),
        par_line(challenge.par) if challenge else None,
        rivalry_line(challenge.rivalry) if challenge else None,
        f"Streak **{streak.current}**, best {streak.best}." if streak else None,
        _next_daily(board) if streak else None,
    )


def _answers(board: Board, theme: ThemeRenderer) -> str:
    renderer, rules = RENDERERS[board.rules.name], board.rules
    found = []
    for revealed, rows in zip(board.answers, rules.rows_by_board(board.rows), strict=True):
        word = renderer.answer(revealed, theme)
        if rules.boards == 1:
            certain = board.fitting in (None, 1)
            found.append(
                f"The {rules.noun} was {word}."
                if certain
                else f"{board.fitting:,} words still fitted, such as {word}."
            )
        elif not (rows and rows[-1].wins):
            found.append(f"{word} was not found.")
        elif board.shared:
            found.append(
                f"{word} was found by {_short(board.authors[len(rows) - 1], _LONGEST_NAME)} in {len(rows)}."
            )
        else:
            found.append(f"{word} was found in {len(rows)}.")
        # A teacher's clue may be about another sense of the word.
        if revealed.meaning and not (board.origin and board.origin.clue):
            found.append(f"Meaning: {escape(revealed.meaning)}")
    return lines(*found)


def _helper_line(helper: Helper) -> str:
    """The line has no markdown, so that any number of helpers fit under a full board."""
    return f"{_short(helper.name, _LONGEST_HELPER_NAME)} helped: +{count(helper.points, 'point')}"


def _next_daily(board: Board) -> str:
    if board.next_daily_at is None:
        return "Today's daily is open."
    return f"The next daily comes {relative_time(board.next_daily_at)}."


def _left(board: Board) -> str:
    return f"{count(board.rules.limit - len(board.rows), 'guess')} left"


def _room_for_names(rows: list[str]) -> int:
    """Return how wide a name can be, if its row is to stay on one line of a phone."""
    used = width(rows[0].rpartition("\n")[2]) if rows else 0
    # A row that is too wide for one line wraps anyway, and leaves room on its second.
    spare = _PHONE_WIDTH - used - 1 if used <= _PHONE_WIDTH else _LONGEST_NAME
    return max(_SHORTEST_NAME, min(spare, _LONGEST_NAME))


@lru_cache(maxsize=1024)
def _short(author: str, room: int) -> str:
    """Shorten and escape a name. Its emoji are escaped too, as it may stand beside every row."""
    for name in (author, *(f"{author[:end].rstrip()}…" for end in range(room - 1, 0, -1))):
        escaped = escape(name, max_emoji=0)
        if width(name) <= room and size(escaped) <= board_style.AUTHOR_SIZE:
            break
    return escaped
