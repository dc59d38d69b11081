"""Choosing how a board is drawn, so that Discord shows all of it even when it is full."""

from dataclasses import replace

from bot.chat.drawing.renderers import renderer_for
from bot.chat.drawing.renderers.theme import Theme, ThemeRenderer
from bot.chat.drawing.reply import MAX_DESCRIPTION
from bot.chat.drawing.text import MAX_NODES, escape, markdown_nodes, size, width
from bot.game.marks import BETWEEN_BOARDS, ELSEWHERE, Row
from bot.model.players import GUEST_SUFFIX
from bot.services.play.boards import Board
from bot.wording.names import translated_name

AUTHOR_SIZE = 36
"""The most room that a player's name takes beside a row, in UTF-16 units."""
LONGEST_NAME = 18

# These leave room for the sentences around the rows, such as the clue and the outcome.
_PROSE_SIZE = 450
_PROSE_NODES = 15
_OUTCOME_NODES = 14
_SHAPE_NODES = 4
_MEANING_SIZE, _ORIGIN_SIZE = 120, 80
_CHALLENGE_SIZE = 300
"""The room for the setter's name, par, and the running score with its two names."""
_HELPER_SIZE = AUTHOR_SIZE + 20


def choose(board: Board, wanted: ThemeRenderer) -> ThemeRenderer:
    """Use tiles if they fit, or else squares, or else words.

    The choice ignores the rows played so far, so a board keeps one style for the whole game.
    """
    for theme in (wanted, replace(wanted, tile_set={})):
        if _fits_when_full(board, theme):
            return theme
    return ThemeRenderer(Theme.TEXT, {}, wanted.language)


def short_name(author: str, room: int = LONGEST_NAME) -> str:
    """Shorten and escape a name. Its emoji are escaped too, as it may stand beside every row.

    The word that marks a guest is never cut, and comes on top of `room`.
    """
    suffix = GUEST_SUFFIX if author.endswith(GUEST_SUFFIX) else ""
    author = author.removesuffix(suffix) if suffix else translated_name(author)
    for name in (author, *(f"{author[:end].rstrip()}…" for end in range(room - 1, 0, -1))):
        escaped = escape(translated_name(name + suffix), max_emoji=0)
        if width(name) <= room and size(escaped) <= AUTHOR_SIZE:
            break
    return escaped


def _size_of_origin(board: Board) -> int:
    origin = board.origin
    if origin is None:
        return 0
    return _ORIGIN_SIZE + size(escape(origin.name + (origin.clue or "")))


def _size_of_challenge(board: Board) -> int:
    challenge = board.challenge
    return _CHALLENGE_SIZE + size(escape(challenge.clue or "")) if challenge else 0


def _fits_when_full(board: Board, theme: ThemeRenderer) -> bool:
    rules, shared = board.rules, board.shared
    renderer = renderer_for(rules)
    marks = BETWEEN_BOARDS.join([ELSEWHERE * rules.length] * rules.boards)
    row = renderer.row(Row(max(rules.alphabet) * rules.length, marks), theme)
    letters = renderer.known_letters(rules, (), theme)
    # When the game ends, the outcome takes the place of the known letters.
    nodes = markdown_nodes(row) * rules.limit + max(markdown_nodes(letters), _OUTCOME_NODES)
    if rules.is_phrase_or_long:
        # An open board also has the shape's line, and the emoji in a clue.
        nodes += _SHAPE_NODES
    helpers = min(rules.limit - 1, 2 * rules.length) if shared and rules.positional else 0
    extra = _size_of_origin(board) + _size_of_challenge(board)
    ending = extra + max(size(letters), _MEANING_SIZE + _HELPER_SIZE * helpers)
    length = (size(f"{row} \n") + AUTHOR_SIZE * shared) * rules.limit + ending
    return nodes + _PROSE_NODES <= MAX_NODES and length + _PROSE_SIZE <= MAX_DESCRIPTION
