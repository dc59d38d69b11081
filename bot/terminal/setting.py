"""The rules and lists that a command's options describe."""

from dataclasses import dataclass, replace
from pathlib import Path
from string import ascii_lowercase

import wordlists
from bot.game.errors import BadOption, NotACode, WrongLength
from bot.game.family import make_rules
from bot.game.rules import Lexicon, Rules
from bot.terminal.lists import FileLexicon

DEFAULT_LIMITS = {Rules.name: 6}
"""Rules not named here keep their own."""


@dataclass(frozen=True)
class Setting:
    rules: Rules
    lexicon: Lexicon
    length_from: str | None
    """What fixed the length, if anything has."""

    @classmethod
    def of(
        cls,
        name: str,
        secrets: Path | None,
        guesses: Path | None,
        length: int | None,
        limit: int | None = None,
        **options: int | None,
    ) -> "Setting":
        rules = make_rules(name, length=length, limit=limit or DEFAULT_LIMITS.get(name), **options)
        setting = cls(rules, wordlists, None if length is None else "--length")
        if secrets is None and guesses is None:
            return setting
        if rules.alphabet != ascii_lowercase:
            raise BadOption(f"{rules.title} has no word lists: leave out --secrets and --guesses.")
        lexicon = FileLexicon.read(secrets, guesses)
        return replace(setting.sized(lexicon.length, "the word list"), lexicon=lexicon)

    def read(self, typed: str, argument: str) -> str:
        try:
            return self.rules.read(typed)
        except NotACode:
            raise NotACode(f"{argument} {typed!r} cannot be read as {self.rules.unit}.") from None

    def sized(self, length: int, source: str) -> "Setting":
        """This setting with the length that the source shows, which must be any already fixed."""
        if self.length_from is None:
            rules = replace(self.rules, length=length)
            rules.validate()
            return replace(self, rules=rules, length_from=source)
        if length != self.rules.length:
            raise WrongLength(
                f"The lengths differ: {length} {self.rules.unit} in {source}, "
                f"but {self.rules.length} in {self.length_from}."
            )
        return self
