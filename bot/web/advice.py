"""Writing a refusal for the page: its times and channels in words, and what to do next."""

from datetime import timedelta

from babel.dates import format_timedelta

from bot.game.errors import NextStep, Refusal
from bot.game.messages import N_, ChannelLink, Moment, map_values
from bot.locales.translation import current_locale, gettext, translate
from bot.services.accounts.web_sessions import DeadLink

_START = N_("Choose New game to start one.")
ADVICE = {
    NextStep.START_GAME: _START,
    NextStep.START_OR_READ_HELP: _START,
    NextStep.START_ANOTHER: N_("Choose New game to start another."),
    NextStep.PLAY_MORE_WORDS: N_("For more words, choose New game."),
    NextStep.GIVE_UP: N_("To stop, choose Give up."),
}
"""A step that only Discord offers gets no advice here."""
_TYPED_BACKTICK = "\0"
"""A sentence's own backticks are Discord's markup, and are dropped. Those in a value are kept."""


def explain(refusal: Refusal, now: float) -> str:
    # Translators: This ends "This server keeps public games to its game channels: {channels}".
    channel = gettext("a channel in Discord")

    def in_words(value: object) -> object:
        if isinstance(value, Moment):
            wait = timedelta(seconds=round(value.timestamp - now) or 1)
            return format_timedelta(wait, add_direction=True, locale=current_locale.get())
        if isinstance(value, ChannelLink):
            return channel
        return value.replace("`", _TYPED_BACKTICK) if isinstance(value, str) else value

    message = map_values(refusal.message, in_words)
    if "channels" in message.values:
        # The page knows no channel's name, so a list would only say the same words several times.
        message.values["channels"] = channel
    reason = translate(message).replace("`", "").replace(_TYPED_BACKTICK, "`")
    if isinstance(refusal, DeadLink):
        advice = gettext("Run /web in Discord for a new one.")
        return f"{reason} {advice}"
    if refusal.next_step in ADVICE:
        return f"{reason} {gettext(ADVICE[refusal.next_step])}"
    return reason
