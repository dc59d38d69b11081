"""Turn a command's options into the rules and word lists to play with."""

from dataclasses import dataclass, replace
from pathlib import Path

from bot.game.errors import BadOption, NotACode, WrongLength
from bot.game.family import make_rules
from bot.game.rules import Lexicon, Rules
from bot.terminal.word_files import FileLexicon
from wordlists.languages import language
from wordlists.word_list import shipped_words

DEFAULT_LIMITS = {Rules.name: 6}
"""The default for --limit, by the name of the rules. Other rules keep their usual limit."""


@dataclass(frozen=True)
class Setup:
    rules: Rules
    lexicon: Lexicon
    length_source: str | None
    """What decided the length, such as "--length", for error messages. None if nothing has yet."""

    @classmethod
    def of(
        cls,
        name: str,
        secrets: Path | None,
        guesses: Path | None,
        length: int | None,
        code: str,
        limit: int | None = None,
        **options: int | None,
    ) -> "Setup":
        limit, chosen = limit or DEFAULT_LIMITS.get(name), language(str(code))
        rules = make_rules(name, length=length, limit=limit, language=chosen, **options)
        shipped = shipped_words(chosen)
        setup = cls(rules, shipped, None if length is None else "--length")
        if secrets is None and guesses is None:
            return setup
        if not rules.uses_words:
            raise BadOption(f"{rules.title} has no word lists: leave out --secrets and --guesses.")
        lexicon = FileLexicon.read(secrets, guesses, rules, shipped.slurs())
        return replace(setup.with_length(lexicon.length, "the word list"), lexicon=lexicon)

    def read(self, typed: str, argument: str) -> str:
        try:
            code = self.rules.read(typed)
            is_known_length = self.length_source is not None
            return self.rules.read_guess(typed, self.lexicon) if is_known_length else code
        except NotACode:
            raise NotACode(f"{argument} {typed!r} cannot be read as {self.rules.unit}.") from None

    def with_length(self, length: int, source: str) -> "Setup":
        """Return a setup with the length found in `source`. Refuse if another was already set."""
        if self.length_source is None:
            rules = replace(self.rules, length=length)
            rules.validate()
            return replace(self, rules=rules, length_source=source)
        if length != self.rules.length:
            raise WrongLength(
                f"The lengths differ: {length} {self.rules.unit} in {source}, "
                f"but {self.rules.length} in {self.length_source}."
            )
        return self
