"""The offer that follows a refused guess, when the guess is a word of the player's own language."""

from bot.chat.dispatch.actions import Action
from bot.chat.dispatch.advice import explain
from bot.chat.dispatch.request import Request
from bot.chat.drawing.reply import PRIMARY, Button, Reply
from bot.chat.drawing.text import lines
from bot.game.errors import Refusal
from bot.locales.translation import gettext, reader_language
from bot.services.accounts import language_offers
from wordlists.languages import language


async def refuse(request: Request, refusal: Refusal) -> None:
    """Tell the player of a refusal, with the offer if it is due."""
    guess, code = refusal.guess, reader_language()
    if not (
        guess is not None
        and request.can_reply_privately
        and await request.read(language_offers.is_due, guess, code)
        and await request.services.write(language_offers.claim, request.actor)
    ):
        await request.refuse(refusal)
        return
    own = language(code)
    offer = gettext(
        "That is a word in {own}, but this game is in {language}. "
        "Do you want your own next games in {own}?",
        own=own,
        language=language(guess.language),
    )
    button = Button(own.invitation, Action.ACCEPT_LANGUAGE.id(code), PRIMARY)
    await request.reply_privately(Reply(lines(explain(refusal), offer), buttons=[button]))


def accepted(code: str) -> Reply:
    return Reply(
        gettext(
            "Your next dailies and private games are in {language}, in every server. A server's "
            "leaderboard counts only the daily in its own language. `/settings language` changes "
            "your choice.",
            language=language(code),
        )
    )
