"""Reading the bot's token as people paste it. No message here repeats any of it."""

import os
import re

from bot.hosting.settings import CannotStart, Settings

TOKEN = "DISCORD_TOKEN"

_MISTAKES = {
    r"[0-9]{17,20}": "It looks like the Application ID",
    r"[0-9a-f]{64}": "It looks like the Public Key",
    r"[\w-]{32}": "It looks like the Client Secret from the OAuth2 page",
    r"https?://.*": "It looks like a link",
}


def tidy_token(pasted: str) -> str:
    """Drop what comes along with a paste: spaces, quotes, "Bot " and the setting's own name."""
    # A terminal may wrap a paste in these two codes, and a web page may add invisible characters.
    text = re.sub("\x1b\\[20[01]~|[\u200b\ufeff]", "", pasted)
    text = re.sub("[\"'`‘’“”]", " ", text).strip()
    text = re.sub(rf"(?i)^((export\s+)?{TOKEN}\s*=\s*)?(Bot\s+)?", "", text)
    return "".join(text.split())


def require_token(text: str) -> str:
    """Return the token in `text`, or refuse text that could not even be sent to Discord."""
    if not (token := tidy_token(text)):
        raise CannotStart(f"{TOKEN} is not set. Run `wordcode setup`, or put it in .env.")
    if not re.fullmatch(r"[!-~]+", token):
        raise CannotStart(f"{TOKEN} holds a character that no token has. Copy it again.")
    return token


def token_in(settings: Settings) -> str:
    """Return the token that the bot would use, or an empty string."""
    return tidy_token(settings.token.get_secret_value()) if settings.token else ""


def is_in_environment() -> bool:
    """Whether the environment sets the token, in which case the one in .env is ignored."""
    return any(name.upper() == TOKEN and value for name, value in os.environ.items())


def explain_refusal(token: str) -> str:
    """Say what to do about a token that Discord has refused, and what it may be instead."""
    for shape, mistake in _MISTAKES.items():
        if re.fullmatch(shape, token):
            return f"{mistake}. The token is under Bot in the developer portal: choose Reset Token."
    return "Choose Reset Token under Bot in the developer portal, and paste it in `wordcode setup`."
