"""The replies to moderators, and to a player who refuses someone's challenges."""

from bot.chat.challenges.secret_sentences import draw_secret
from bot.chat.dispatch.actions import Action
from bot.chat.drawing.reply import DANGER, Button, Reply
from bot.chat.drawing.text import lines, player_name
from bot.locales.translation import gettext, pgettext
from bot.services.challenges.moderation import SeenSecret


def confirm_seeing(challenge_id: int) -> Reply:
    return Reply(
        gettext(
            "You are playing this challenge. Seeing its secret ends your game without a score."
        ),
        buttons=[
            Button(
                pgettext("button", "See the secret"), Action.SEE_SECRET_NOW.id(challenge_id), DANGER
            ),
            Button(pgettext("button", "Keep playing"), Action.DISMISS.id()),
        ],
    )


def secret(seen: SeenSecret) -> Reply:
    code = draw_secret(seen.rules, seen.secret)
    if seen.is_own:
        return Reply(gettext("The secret is {code}.", code=code))
    return Reply(
        lines(
            gettext("The secret is {code}.", code=code),
            gettext("Your game has ended without a score.")
            if seen.ended_game
            else gettext("Now that you know it, you can't start a game on it."),
        )
    )


def setter_refused(challenge_id: int) -> Reply:
    return Reply(
        gettext(
            "That player can no longer challenge you. They are told only that you "
            "aren't taking challenges. To change your mind, press `Undo`, or "
            "challenge them yourself."
        ),
        buttons=[Button(pgettext("button", "Undo"), Action.ALLOW_SETTER.id(challenge_id))],
    )


def setter_allowed() -> Reply:
    return Reply(gettext("That player can challenge you again."))


def banned(name: str) -> Reply:
    return Reply(
        gettext(
            "**{name}** is banned from this server's games, and is off its "
            "leaderboards. `/server unban` brings them back with their points.",
            name=player_name(name),
        )
    )


def unbanned(name: str) -> Reply:
    return Reply(
        gettext(
            "**{name}** can play here again, and is back on the leaderboards.",
            name=player_name(name),
        )
    )
