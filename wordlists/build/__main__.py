"""The command `python -m wordlists.build CODE...`."""

from argparse import ArgumentParser

from bot.game.language import ENGLISH
from wordlists.build import english, other_languages
from wordlists.languages import language_codes


def main() -> None:
    parser = ArgumentParser("python -m wordlists.build", description="Rebuild the word lists.")
    parser.add_argument("codes", nargs="+", choices=language_codes(), help="languages to rebuild")
    for code in parser.parse_args().codes:
        if code == ENGLISH.code:
            english.build()
        else:
            other_languages.build(code)


if __name__ == "__main__":
    main()
