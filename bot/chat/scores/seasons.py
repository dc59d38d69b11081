"""The podium of a week or a month that has ended."""

from bot.chat.daily.finishers import names
from bot.chat.dispatch.actions import Action
from bot.chat.drawing.reply import Button, Reply, panel
from bot.chat.drawing.text import join_with_dots, lines, paragraphs
from bot.chat.scores import badges
from bot.game.days import Period
from bot.game.rules import Rules
from bot.locales.translation import day, gettext, ngettext, pgettext
from bot.model.scores import Badge
from bot.services.scores.seasons import Podium, PodiumPlace

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def podium(found: Podium) -> Reply:
    if found.period is Period.LAST_WEEK:
        title = gettext("Winners of the week of {date}", date=day(found.first_day, "MMMMd"))
    else:
        title = gettext("Winners of {month}", month=day(found.first_day, "yMMMM"))
    description = paragraphs(
        lines(*map(_place, found.places)),
        badges.announcement(Badge.CHAMPION, found.new_champions) if found.new_champions else None,
    )
    footer = join_with_dots(
        ngettext("{count} player", "{count} players", found.players),
        gettext("Points from self-reported Wordle results")
        if found.self_reported
        else gettext("Points from games, challenges and the daily"),
    )
    label = (
        pgettext("button", "Last week's boards")
        if found.period is Period.LAST_WEEK
        else pgettext("button", "Last month's boards")
    )
    button = Button(label, Action.OPEN_LEADERBOARD.id(found.period))
    embed = panel(join_with_dots(gettext(Rules.title), title), description, footer)
    return Reply(embed=embed, buttons=[button])


def _place(place: PodiumPlace) -> str:
    who = names(list(place.names.values()))
    return join_with_dots(
        f"{_MEDALS[place.rank]} **{who}**",
        ngettext("{count} point", "{count} points", place.points),
    )
