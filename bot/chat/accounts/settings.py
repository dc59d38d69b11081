"""A player's and a server's settings, and the confirmations before data is removed."""

from bot.chat.accounts.languages import name_for_reader
from bot.chat.dispatch.actions import Action
from bot.chat.drawing.renderers.theme import Theme
from bot.chat.drawing.reply import DANGER, Button, File, Reply, panel
from bot.chat.drawing.text import (
    escape,
    join_with_dots,
    lines,
    paragraphs,
    player_name,
    relative_time,
)
from bot.game import days
from bot.game.language import ENGLISH
from bot.game.rules import Rules
from bot.locales.translation import gettext, ngettext, pgettext, weekday
from bot.model.players import Reminder, Stopped
from bot.model.servers import PodiumPoints, Server
from bot.services.accounts.preferences import Settings
from bot.services.accounts.server_settings import ServerSettings, default_length
from bot.wording.zones import zone_name
from wordlists.languages import language


def personal(chosen: Settings) -> Reply:
    themes: dict[str, str] = {
        Theme.STANDARD: pgettext("theme", "standard"),
        Theme.HIGH_CONTRAST: pgettext("theme", "high-contrast"),
        Theme.TEXT: pgettext("theme", "text"),
    }
    description = lines(
        gettext("Theme: **{theme}**", theme=themes[chosen.theme]),
        gettext(
            "Language of the words: **{language}**",
            language=name_for_reader(language(chosen.language or ENGLISH.code)),
        ),
        _zone_and_time(chosen.zone, chosen.now),
        _pending_zone(*chosen.pending_zone, chosen.now) if chosen.pending_zone else None,
        gettext("If that is not your time, set the zone again now and it will change at once.")
        if chosen.can_correct_zone
        else None,
        gettext("Challenges: **on**") if chosen.challengeable else gettext("Challenges: **off**"),
        _reminder(chosen.reminder),
        gettext("Your daily grid on servers' cards: **shown**")
        if chosen.show_grid
        else gettext("Your daily grid on servers' cards: **hidden**"),
    )
    footer = gettext("To change a setting, run /settings with that option.")
    return Reply(
        embed=panel(
            join_with_dots(gettext(Rules.title), pgettext("title", "Your settings")),
            description,
            footer,
        )
    )


def _reminder(reminder: Reminder | None) -> str:
    if reminder is None or reminder.stopped is Stopped.OFF:
        return gettext("Reminder: **off**")
    if reminder.stopped is Stopped.CLOSED_DMS:
        return gettext("Reminder: **off**, because I couldn't send you a DM")
    if reminder.stopped is Stopped.IDLE:
        return gettext("Reminder: **off**, because you didn't play for a week")
    return gettext(
        "Reminder: a DM at **{time}** if you haven't finished the daily", time=_hour(reminder.hour)
    )


def of_server(chosen: ServerSettings, recap_channel_id: int | None, warnings: str | None) -> Reply:
    server = chosen.server
    game_channels = " ".join(f"<#{channel_id}>" for channel_id in chosen.game_channels)
    channels = " ".join(f"<#{channel_id}>" for channel_id in chosen.result_channels)
    description = lines(
        _zone_and_time(server.zone, chosen.now),
        gettext(
            "Language of the words: **{language}**",
            language=name_for_reader(language(server.language)),
        )
        if server.language
        else gettext(
            "Language of the words: **each player's own**. The English daily counts here."
        ),
        gettext(
            "Default game: {letters}, {guesses}",
            letters=ngettext("**{count}** letter", "**{count}** letters", default_length(server)),
            guesses=ngettext(
                "**{count}** guess", "**{count}** guesses", server.guess_limit or Rules.limit
            ),
        ),
        gettext(
            "Guesses in a row: **2** in a game channel while others play, and otherwise no limit"
        )
        if server.in_a_row is None
        else gettext("Guesses in a row: **{in_a_row}**", in_a_row=server.in_a_row)
        if server.in_a_row
        else gettext("Guesses in a row: **any number**"),
        gettext("Game channels: {game_channels}", game_channels=game_channels)
        if game_channels
        else gettext("Game channels: **none**. `/server channel` makes one."),
        gettext("Quiet elsewhere: **on**")
        if server.quiet_elsewhere
        else gettext("Quiet elsewhere: **off**"),
        gettext("Family friendly: **on**")
        if server.family_friendly
        else gettext("Family friendly: **off**"),
        gettext("Clues in challenges: **on**")
        if server.clues
        else gettext("Clues in challenges: **off**"),
        _recap(server, recap_channel_id),
        gettext("Weeks and months are won on: **the daily**")
        if server.podium == PodiumPoints.DAILY
        else gettext("Weeks and months are won on: **games, challenges and the daily**"),
        gettext("Role for the week's winners: {role}", role=f"<@&{server.champion_role_id}>")
        if server.champion_role_id
        else gettext("Role for the week's winners: **none**"),
        gettext("Wordle results are read in: {channels}", channels=channels)
        if channels
        else gettext("Wordle results are read in: **no channel**"),
    )
    footer = gettext("To change a setting, run /server settings with that option.")
    return Reply(
        embed=panel(
            join_with_dots(gettext(Rules.title), pgettext("title", "Server settings")),
            paragraphs(warnings, description),
            footer,
        )
    )


def _recap(server: Server, channel_id: int | None) -> str:
    if server.recap_stopped:
        return gettext("Recap: **off**")
    if channel_id is None and server.quiet_elsewhere:
        return gettext("Recap: **nowhere**, until there is a game channel or a recap channel")
    if channel_id is None:
        return gettext("Recap: **automatic**, in a game channel or where the daily is played most")
    channel, time = f"<#{channel_id}>", _hour(server.recap_hour)
    if server.recap_channel_id is None:
        return gettext(
            "Recap: {channel} at {time}, picked automatically", channel=channel, time=time
        )
    return gettext("Recap: {channel} at {time}", channel=channel, time=time)


def _hour(hour: int) -> str:
    return f"{hour:02}:00"


def _zone_and_time(zone: str, now: float) -> str:
    name, local = escape(zone_name(zone)), days.local_time(now, zone)
    return gettext(
        "Time zone: **{name}**, where it is {time} on {weekday}",
        name=name,
        time=local.strftime("%H:%M"),
        weekday=weekday(local.weekday()),
    )


def _pending_zone(zone: str, starts_at: float, now: float) -> str:
    name, local = escape(zone_name(zone)), days.local_time(now, zone)
    return gettext(
        "Your zone is changing to **{name}** {when}. It is now {time} on {weekday} there.",
        name=name,
        when=relative_time(starts_at),
        time=local.strftime("%H:%M"),
        weekday=weekday(local.weekday()),
    )


def confirm_reset(player_id: int, name: str | None) -> Reply:
    question = (
        gettext("Take **everyone**, and the server's streak, off this server's leaderboards?")
        if name is None
        else gettext("Take **{name}** off this server's leaderboards?", name=player_name(name))
    )
    return Reply(
        question + " " + gettext("That can't be undone. `/stats` is not affected."),
        buttons=[
            Button(pgettext("button", "Reset"), Action.RESET.id(player_id), DANGER),
            Button(pgettext("button", "Cancel"), Action.DISMISS.id()),
        ],
    )


def export(file: File) -> Reply:
    return Reply(gettext("Here is the data that I hold about you."), file=file)


def confirm_deletion(player_id: int) -> Reply:
    return Reply(
        gettext(
            "Delete your games, scores, streaks, settings and name, in every server? "
            "That can't be undone. `/privacy export` gives you a copy first."
        ),
        buttons=[
            Button(pgettext("button", "Delete"), Action.DELETE_ME.id(player_id), DANGER),
            Button(pgettext("button", "Cancel"), Action.DISMISS.id()),
        ],
    )
