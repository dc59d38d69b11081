"""Each set of rules has a look: its way of being drawn and explained."""

from bot.game.bulls import Bulls
from bot.game.colours import Colours
from bot.game.jotto import Jotto
from bot.game.lingo import Lingo
from bot.game.rules import Rules
from bot.ui.looks.colours import ColouredPegs
from bot.ui.looks.counts import Pegs, Shared
from bot.ui.looks.letters import Look

LOOKS: dict[str, Look] = {
    Rules.name: Look(
        "Find the secret word. Every guess must be a real word, and each letter gets a mark.",
        ("rain", "area"),
    ),
    Colours.name: ColouredPegs(
        "Find a row of coloured pegs. Tap the colours, or type their letters or emoji. "
        "You learn how many are right, but not which.",
        ("rgbb", "rbyg"),
    ),
    Bulls.name: Pegs(
        "Find the secret word. You learn how many letters are right, but not which.",
        ("rain", "rank"),
    ),
    Jotto.name: Shared(
        "Find a five-letter word. You learn only how many letters your guess shares with it. "
        "An anagram is no win.",
        ("crane", "react"),
    ),
    Lingo.name: Look(
        "Find a five-letter word in five guesses. Its first letter is given.",
        ("crane", "cabin"),
    ),
}
