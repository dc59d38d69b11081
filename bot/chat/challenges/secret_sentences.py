"""The sentences about a challenge's secret, for a word or a code and for a duel or anyone."""

from bot.chat.drawing.text import player_name
from bot.game.rules import Rules
from bot.locales.translation import gettext, ngettext
from bot.model.challenges import Challenge


def ask_in_dm(challenge: Challenge) -> str:
    if challenge.opponent:
        opponent = player_name(challenge.opponent)
        return (
            gettext("Send me the secret word for **{opponent}**.", opponent=opponent)
            if challenge.rules.uses_words
            else gettext("Send me the secret code for **{opponent}**.", opponent=opponent)
        )
    return (
        gettext("Send me the secret word for your open challenge.")
        if challenge.rules.uses_words
        else gettext("Send me the secret code for your open challenge.")
    )


def dm_sent(challenge: Challenge) -> str:
    if challenge.opponent:
        opponent = player_name(challenge.opponent)
        return (
            gettext(
                "I've sent you a DM. Reply there with the secret word for **{opponent}**,"
                " or type it here with the button.",
                opponent=opponent,
            )
            if challenge.rules.uses_words
            else gettext(
                "I've sent you a DM. Reply there with the secret code for **{opponent}**,"
                " or type it here with the button.",
                opponent=opponent,
            )
        )
    return (
        gettext(
            "I've sent you a DM. Reply there with the secret word for your open "
            "challenge, or type it here with the button."
        )
        if challenge.rules.uses_words
        else gettext(
            "I've sent you a DM. Reply there with the secret code for your open "
            "challenge, or type it here with the button."
        )
    )


def dm_failed(challenge: Challenge) -> str:
    if challenge.opponent:
        opponent = player_name(challenge.opponent)
        return (
            gettext(
                "I couldn't send you a DM. Use the button to type the secret word for "
                "**{opponent}**.",
                opponent=opponent,
            )
            if challenge.rules.uses_words
            else gettext(
                "I couldn't send you a DM. Use the button to type the secret code for "
                "**{opponent}**.",
                opponent=opponent,
            )
        )
    return (
        gettext(
            "I couldn't send you a DM. Use the button to type the secret word for "
            "your open challenge."
        )
        if challenge.rules.uses_words
        else gettext(
            "I couldn't send you a DM. Use the button to type the secret code for "
            "your open challenge."
        )
    )


def waiting(challenge: Challenge) -> str:
    if challenge.opponent:
        opponent = player_name(challenge.opponent)
        return (
            gettext("I am waiting for the secret word for **{opponent}**.", opponent=opponent)
            if challenge.rules.uses_words
            else gettext("I am waiting for the secret code for **{opponent}**.", opponent=opponent)
        )
    return (
        gettext("I am waiting for the secret word for your open challenge.")
        if challenge.rules.uses_words
        else gettext("I am waiting for the secret code for your open challenge.")
    )


def confirmed(challenge: Challenge, secret: str) -> str:
    if challenge.opponent:
        opponent = player_name(challenge.opponent)
        return (
            gettext(
                "The secret word for **{opponent}** is {secret}.", opponent=opponent, secret=secret
            )
            if challenge.rules.uses_words
            else gettext(
                "The secret code for **{opponent}** is {secret}.", opponent=opponent, secret=secret
            )
        )
    return (
        gettext("The secret word for your open challenge is {secret}.", secret=secret)
        if challenge.rules.uses_words
        else gettext("The secret code for your open challenge is {secret}.", secret=secret)
    )


def allowed(rules: Rules, detail: str | None) -> str:
    """`detail` names the language of a word, or lists the colours of a code."""
    low, high = min(rules.allowed_lengths), max(rules.allowed_lengths)
    if not rules.uses_words:
        return (
            ngettext(
                "Any code of {count} peg will do ({detail}).",
                "Any code of {count} pegs will do ({detail}).",
                high,
                detail=detail,
            )
            if low == high
            else ngettext(
                "Any code of {low} to {count} peg will do ({detail}).",
                "Any code of {low} to {count} pegs will do ({detail}).",
                high,
                low=low,
                detail=detail,
            )
        )
    if detail:
        return (
            ngettext(
                "Any word of {count} letter will do ({detail}).",
                "Any word of {count} letters will do ({detail}).",
                high,
                detail=detail,
            )
            if low == high
            else ngettext(
                "Any word of {low} to {count} letter will do ({detail}).",
                "Any word of {low} to {count} letters will do ({detail}).",
                high,
                low=low,
                detail=detail,
            )
        )
    return (
        ngettext(
            "Any word of {count} letter will do.", "Any word of {count} letters will do.", high
        )
        if low == high
        else ngettext(
            "Any word of {low} to {count} letter will do.",
            "Any word of {low} to {count} letters will do.",
            high,
            low=low,
        )
    )
