"""The recap: what came of yesterday's daily. The card has the full list, so this links to it."""

from bot.chat.accounts.languages import language_name
from bot.chat.daily.daily_results import streak_line
from bot.chat.daily.finishers import by_score, names
from bot.chat.dispatch.actions import Action
from bot.chat.drawing.reply import PRIMARY, Button, Reply, panel
from bot.chat.drawing.text import join_with_dots, lines, paragraphs
from bot.chat.scores.seasons import places
from bot.game.rules import Rules
from bot.locales.translation import gettext, ngettext, pgettext
from bot.services.daily.recaps import Recap
from bot.services.scores.seasons import Podium


def recap(found: Recap, week: Podium) -> Reply:
    # After Sunday's daily, the podium says how the week went.
    shows_week = week.places and not found.ends_week
    description = paragraphs(
        lines(_winners(found), _turnout(found), _card_link(found)),
        lines(gettext("**Wordle** (self-reported)"), by_score(found.wordle))
        if found.wordle
        else None,
        lines(gettext("**This week so far**"), places(week)) if shows_week else None,
        streak_line(found.streak) if found.streak else None,
    )
    title = join_with_dots(
        gettext(Rules.title),
        gettext("Recap of daily {number}", number=str(found.number)),
        language_name(found.language),
    )
    play = Button(pgettext("button", "Play today's"), Action.DAILY.id(found.language.code), PRIMARY)
    return Reply(embed=panel(title, description), buttons=[play])


def _winners(found: Recap) -> str | None:
    if not found.winners:
        return gettext("Nobody here has scored in this daily.") if found.finishers else None
    players = names([each.name for each in found.winners])
    score = f"{found.winners[0].score.won_in}/6"
    if found.still_guessing:
        return gettext("Best so far, with **{score}**: {players}", score=score, players=players)
    return "👑 " + gettext("Best, with **{score}**: {players}", score=score, players=players)


def _turnout(found: Recap) -> str:
    finished, guessing = len(found.finishers), found.still_guessing
    sentences = (
        ngettext("{count} player finished.", "{count} players finished.", finished)
        if finished
        else None,
        ngettext(
            "{count} player is still guessing.", "{count} players are still guessing.", guessing
        )
        if guessing
        else None,
    )
    return " ".join(filter(None, sentences))


def _card_link(found: Recap) -> str | None:
    if (card := found.card) is None:
        return None
    url = f"https://discord.com/channels/{found.server_id}/{card.channel_id}/{card.message_id}"
    label = gettext("See every result on the card")
    return f"[{label}]({url})"
