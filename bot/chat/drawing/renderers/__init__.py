"""The renderer of each set of rules, which draws its rows and explains it in `/help`."""

from bot.chat.drawing.renderers.colours import ColourRenderer
from bot.chat.drawing.renderers.counts import PegCountRenderer, SharedCountRenderer
from bot.chat.drawing.renderers.letters import GameRenderer
from bot.chat.drawing.renderers.phrases import PhraseRenderer
from bot.chat.drawing.renderers.several_boards import SeveralBoardsRenderer
from bot.game.bulls import Bulls
from bot.game.colours import Colours
from bot.game.dodger import Dodger
from bot.game.jotto import Jotto
from bot.game.lingo import Lingo
from bot.game.messages import N_
from bot.game.phrases import LETTER
from bot.game.rules import Rules
from bot.game.several_boards import Double, Quad

RENDERERS: dict[str, GameRenderer] = {
    Rules.name: GameRenderer(
        N_("Find the secret word. Every guess must be a real word, and each letter gets a mark."),
        ("rain", "area"),
    ),
    Colours.name: ColourRenderer(
        N_(
            "Find a row of coloured pegs. Tap the colours, or type their letters or emoji. "
            "You learn how many are right, but not which."
        ),
        ("rgbb", "rbyg"),
    ),
    Bulls.name: PegCountRenderer(
        N_("Find the secret word. You learn how many letters are right, but not which."),
        ("rain", "rank"),
    ),
    Jotto.name: SharedCountRenderer(
        N_(
            "Find a five-letter word. You learn only how many letters your guess shares with it. "
            "An anagram does not win."
        ),
        ("crane", "react"),
    ),
    Lingo.name: GameRenderer(
        N_("Find a five-letter word in five guesses. Its first letter is given."),
        ("crane", "cabin"),
    ),
    Double.name: SeveralBoardsRenderer(
        N_("Find two five-letter words in seven guesses. Each guess is marked on both boards."),
        ("crane,moist", "trace"),
        N_("Find both words."),
    ),
    Quad.name: SeveralBoardsRenderer(
        N_(
            "Find four five-letter words in nine guesses. Each guess is marked on every open board."
        ),
        ("crane,moist,bread,lunch", "trace"),
        N_("Find all four words."),
    ),
    Dodger.name: GameRenderer(
        N_(
            "I pick no word. Each guess gets the marks that leave me the most five-letter words, "
            "until you corner me with only one."
        ),
        ("crane", "cabin"),
        N_("Corner a word that keeps dodging."),
    ),
}


def renderer_for(rules: Rules) -> GameRenderer:
    """Return the renderer of one game's rows, which for a list's entry may depend on its shape."""
    usual = RENDERERS[rules.name]
    if not (rules.is_phrase_or_long and rules.positional):
        return usual
    shape = rules.shape or LETTER * rules.length
    return PhraseRenderer(usual.about, usual.example, usual.task, shape)
