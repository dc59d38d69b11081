"""Naming a challenge's secret, which is a word or a code, for one opponent or for anyone."""

from bot.chat.drawing.renderers import RENDERERS
from bot.chat.drawing.renderers.theme import Theme, ThemeRenderer
from bot.chat.drawing.text import player_name
from bot.chat.play.game_names import word_or_code
from bot.game.messages import N_
from bot.game.rules import Rules
from bot.locales.translation import gettext, ngettext
from bot.model.challenges import Challenge


def the_secret(challenge: Challenge) -> str:
    """Name the secret as the object of a sentence, such as "Send me {the_secret}."."""
    if challenge.opponent:
        return word_or_code(
            challenge.rules,
            # Translators: This and the next three stand for {the_secret}, as in
            # "Send me {the_secret}." Write them as the direct object of a verb.
            N_("the secret word for **{opponent}**"),
            N_("the secret code for **{opponent}**"),
            opponent=player_name(challenge.opponent),
        )
    return word_or_code(
        challenge.rules,
        N_("the secret word for your open challenge"),
        N_("the secret code for your open challenge"),
    )


def draw_secret(rules: Rules, secret: str) -> str:
    """The high-contrast theme gives pegs their letters too, so it suits every reader."""
    theme = ThemeRenderer(Theme.HIGH_CONTRAST, language=rules.language)
    return RENDERERS[rules.name].code(secret, theme)


def confirmed(challenge: Challenge) -> str:
    """`the_secret` would have the wrong case here, where it is the subject."""
    assert challenge.secret is not None
    secret = draw_secret(challenge.rules, challenge.secret)
    if challenge.opponent:
        word = N_("The secret word for **{opponent}** is {secret}.")
        code = N_("The secret code for **{opponent}** is {secret}.")
    else:
        word = N_("The secret word for your open challenge is {secret}.")
        code = N_("The secret code for your open challenge is {secret}.")
    opponent = player_name(challenge.opponent or "")
    return word_or_code(challenge.rules, word, code, opponent=opponent, secret=secret)


def allowed(rules: Rules, detail: str | None) -> str:
    """`detail` names the language of a word, or lists the colours of a code."""
    low, high = min(rules.allowed_lengths), max(rules.allowed_lengths)
    # Translators: This stands for {length}, as in "Any word of 3 to 11 letters will do."
    length = high if low == high else gettext("{low} to {high}", low=low, high=high)
    values = {"length": length, "detail": f" ({detail})" if detail else ""}
    if rules.uses_words:
        # Translators: {detail} is empty, or a space and a remark in brackets.
        return ngettext(
            "Any word of {length} letter will do{detail}.",
            "Any word of {length} letters will do{detail}.",
            high,
            **values,
        )
    return ngettext(
        "Any code of {length} peg will do{detail}.",
        "Any code of {length} pegs will do{detail}.",
        high,
        **values,
    )
