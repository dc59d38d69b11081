"""The English lists as they might be after an edit."""

from bot.game.rules import Lexicon
from wordlists.word_list import ENGLISH_WORDS


class EditedEnglish(Lexicon):
    def __init__(self, *, secrets=None, guesses=None):
        self._secrets, self._guesses = secrets, guesses

    def guesses(self, length):
        return self._guesses or ENGLISH_WORDS.guesses(length)

    def secrets(self, length):
        return self._secrets or ENGLISH_WORDS.secrets(length)

    def slurs(self):
        return ENGLISH_WORDS.slurs()
