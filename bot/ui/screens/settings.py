"""A player's and a server's settings, and the confirmations before data is removed."""

from bot.game import days
from bot.game.language import ENGLISH
from bot.game.rules import Rules
from bot.services.accounts import zones
from bot.services.accounts.preferences import Settings
from bot.services.accounts.server_settings import ServerSettings
from bot.storage.queries.reminders import Reminder, Stopped
from bot.ui.dispatch.actions import Action
from bot.ui.reply import DANGER, Button, File, Reply, panel
from bot.ui.screens.languages import full_name
from bot.ui.text import escape, join_with_dots, lines, relative_time
from wordlists.languages import language


def personal(chosen: Settings) -> Reply:

    description = lines(
        f"Theme: **{chosen.theme}**",
        f"Language of the words: **{full_name(language(chosen.language or ENGLISH.code))}**",
        _zone_and_time(chosen.zone, chosen.now),
        _pending_zone(*chosen.pending_zone, chosen.now) if chosen.pending_zone else None,
        "If that is not your time, set the zone again now and it will change at once."
        if chosen.can_correct_zone
        else None,
        f"Challenges: **{'on' if chosen.challengeable else 'off'}**",
        _reminder(chosen.reminder),
        f"Your daily grid on servers' cards: **{'shown' if chosen.show_grid else 'hidden'}**",
    )
    footer = "To change a setting, run /settings with that option."
    return Reply(embed=panel(join_with_dots(Rules.title, "Your settings"), description, footer))


def _reminder(reminder: Reminder | None) -> str:
    if reminder is None or reminder.stopped is Stopped.OFF:
        return "Reminder: **off**"
    if reminder.stopped is Stopped.CLOSED_DMS:
        return "Reminder: **off**, because I couldn't send you a DM"
    if reminder.stopped is Stopped.IDLE:
        return "Reminder: **off**, because you didn't play for a week"
    return f"Reminder: a DM at **{reminder.hour:02}:00** if you haven't finished the daily"


def of_server(
    chosen: ServerSettings,
    reads_messages: bool,
    missing: dict[int, list[str]],
    role_problem: str | None,
) -> Reply:
    server = chosen.server
    recap = f"<#{server.recap_channel_id}> at {server.recap_hour:02}:00"
    role = f"<@&{server.champion_role_id}>" if server.champion_role_id else "**none**"
    game_channels = " ".join(f"<#{channel_id}>" for channel_id in chosen.game_channels)
    channels = " ".join(f"<#{channel_id}>" for channel_id in chosen.result_channels)
    description = lines(
        _zone_and_time(server.zone, chosen.now),
        f"Language of the words: **{full_name(language(server.language))}**"
        if server.language
        else "Language of the words: **each player's own**. The English daily counts here.",
        f"Default game: **{server.length or Rules.length}** letters, "
        f"**{server.limit or Rules.limit}** guesses",
        "Guesses in a row: **2** in a game channel while others play, and otherwise no limit"
        if server.in_a_row is None
        else f"Guesses in a row: **{server.in_a_row or 'any number'}**",
        f"Game channels: {game_channels or '**none**. `/server channel` makes one.'}",
        f"Quiet elsewhere: **{'on' if server.quiet_elsewhere else 'off'}**",
        f"Family friendly: **{'on' if server.family_friendly else 'off'}**",
        f"Clues in challenges: **{'on' if server.clues else 'off'}**",
        f"Recap: {recap if server.recap_channel_id else '**off**'}",
        f"Role for the week's winners: {role}",
        f"⚠️ {role_problem}" if role_problem else None,
        f"Wordle results are read in: {channels or '**no channel**'}",
        "I can't read channels until this bot's operator turns on Message Content. "
        "**Record result** works without it."
        if channels and not reads_messages
        else None,
        *(
            f"⚠️ In <#{channel_id}> I lack: {', '.join(names)}."
            for channel_id, names in missing.items()
        ),
    )
    footer = "To change a setting, run /server settings with that option."
    return Reply(embed=panel(join_with_dots(Rules.title, "Server settings"), description, footer))


def _zone_and_time(zone: str, now: float) -> str:
    name, local = escape(zones.display_name(zone)), days.local_time(now, zone)
    return f"Time zone: **{name}**, where it is {local:%H:%M} on {local:%A}"


def _pending_zone(zone: str, starts_at: float, now: float) -> str:
    name, local = escape(zones.display_name(zone)), days.local_time(now, zone)
    return (
        f"Your zone is changing to **{name}** {relative_time(starts_at)}. "
        f"It is now {local:%H:%M} on {local:%A} there."
    )


def confirm_reset(player_id: int, name: str | None) -> Reply:
    whom = "**everyone**, and the server's streak," if name is None else f"**{escape(name)}**"
    return Reply(
        f"Take {whom} off this server's leaderboards? "
        "That can't be undone. `/stats` is not affected.",
        buttons=[
            Button("Reset", Action.RESET.id(player_id), DANGER),
            Button("Cancel", Action.DISMISS.id()),
        ],
    )


def export(file: File) -> Reply:
    return Reply("Here is the data that I hold about you.", file=file)


def confirm_deletion(player_id: int) -> Reply:
    return Reply(
        "Delete your games, scores, streaks, settings and name, in every server? "
        "That can't be undone. `/privacy export` gives you a copy first.",
        buttons=[
            Button("Delete", Action.DELETE_ME.id(player_id), DANGER),
            Button("Cancel", Action.DISMISS.id()),
        ],
    )
