"""The podium of a week or a month that has ended."""

from bot.chat.daily.finishers import names
from bot.chat.dispatch.actions import Action
from bot.chat.drawing.reply import Button, Reply, panel
from bot.chat.drawing.text import join_with_dots, lines, paragraphs
from bot.chat.scores import badges
from bot.game.days import Period
from bot.game.messages import N_
from bot.game.rules import Rules
from bot.locales.translation import day, gettext, ngettext, pgettext
from bot.model.scores import Badge
from bot.services.scores import seasons
from bot.services.scores.seasons import Podium, PodiumPlace

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_SOURCES: dict[seasons.Boards, str] = {
    seasons.DAILY_BOARD: N_("Points from the daily"),
    seasons.OTHER_BOARDS: N_("Points from games and challenges"),
    seasons.OWN_BOARDS: N_("Points from games, challenges and the daily"),
    seasons.WORDLE_BOARD: N_("Points from self-reported Wordle results"),
}


def podium(found: Podium) -> Reply:
    if found.period is Period.LAST_WEEK:
        title = gettext("Winners of the week of {date}", date=day(found.first_day, "MMMMd"))
    else:
        title = gettext("Winners of {month}", month=day(found.first_day, "yMMMM"))
    description = paragraphs(
        places(found),
        badges.announcement(Badge.CHAMPION, found.new_champions) if found.new_champions else None,
    )
    footer = join_with_dots(
        ngettext("{count} player", "{count} players", found.players),
        gettext(_SOURCES[found.boards]),
    )
    label = (
        pgettext("button", "Last week's boards")
        if found.period is Period.LAST_WEEK
        else pgettext("button", "Last month's boards")
    )
    button = Button(label, Action.OPEN_LEADERBOARD.id(found.period))
    embed = panel(join_with_dots(gettext(Rules.title), title), description, footer)
    return Reply(embed=embed, buttons=[button])


def places(found: Podium) -> str:
    return lines(*map(_place, found.places))


def _place(place: PodiumPlace) -> str:
    who = names(list(place.names.values()))
    return join_with_dots(
        f"{_MEDALS[place.rank]} **{who}**",
        ngettext("{count} point", "{count} points", place.points),
    )
