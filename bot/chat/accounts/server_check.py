"""What works in a server and what does not, for `/server check` and for the panel."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.chat.accounts import failed_deliveries
from bot.chat.drawing.reply import BLURPLE, GREEN, MAX_DESCRIPTION, Reply, panel
from bot.chat.drawing.text import join_with_dots, lines, paragraphs, size
from bot.chat.scores import champion_roles
from bot.game.days import DAY
from bot.game.messages import Message
from bot.game.rules import Rules
from bot.locales.translation import gettext, ngettext, pgettext, translate
from bot.model.messages import DeliveryFailure
from bot.services.accounts.server_settings import ServerSettings

WORKS, WRONG, NOTE = "✅", "⚠️", "ℹ️"
PERMISSION_LINES, FAILURES_SHOWN, PROBLEMS_ON_PANEL = 5, 5, 4


@dataclass(frozen=True)
class ServerCheck:
    chosen: ServerSettings
    reads_chat: bool
    recap_channel_id: int | None
    """Where the daily's card goes, whether a manager chose that channel or the bot picked it."""
    missing: dict[int, list[str]]
    """The permissions that the bot lacks, for each channel where it lacks any."""
    unseen: list[int]
    """The chosen channels that Discord has not told the bot of, such as archived threads."""
    role_problem: Message | None
    failures: list[DeliveryFailure]
    """These are the newest first."""
    mended: list[DeliveryFailure]
    """The failures for want of a permission that the bot has been given since."""


def report(check: ServerCheck, here: int) -> Reply:
    """What is wrong comes first, as a phone shows only the top."""
    problems = _problems(check)
    findings = paragraphs(
        _marked(WRONG, problems),
        gettext("To give me a permission, open Edit Channel and then Permissions, and add my role.")
        if check.missing
        else None,
        lines(_marked(WORKS, _working(check)), _marked(NOTE, _notes(check, here))),
    )
    shown = check.failures[:FAILURES_SHOWN]
    while size(text := paragraphs(findings, _failures(check, shown))) > MAX_DESCRIPTION and shown:
        shown = shown[:-1]
    title = join_with_dots(gettext(Rules.title), pgettext("title", "Server check"))
    colour = BLURPLE if problems or _recent_failures(check) else GREEN
    needs_role = check.role_problem is champion_roles.CANNOT_BE_CHECKED
    buttons = [champion_roles.create_button()] if needs_role else []
    return Reply(embed=panel(title, text, colour=colour), buttons=buttons)


def warnings(check: ServerCheck) -> str | None:
    """Return the lines for the top of the panel, or None if nothing is wrong."""
    problems = _problems(check)[:PROBLEMS_ON_PANEL]
    if not problems and (count := _recent_failures(check)):
        problems.append(
            ngettext(
                "{count} delivery failed in the last day.",
                "{count} deliveries failed in the last day.",
                count,
            )
        )
    if not problems:
        return None
    return lines(_marked(WRONG, problems), gettext("`/server check` has the full report."))


def _problems(check: ServerCheck) -> list[str]:
    chosen, found = check.chosen, []
    if check.role_problem is not None:
        found.append(translate(check.role_problem))
    found += _lacking(check.missing)
    candidates = chosen.recap_channels.game_channels or chosen.recap_channels.busiest
    if check.recap_channel_id is None and candidates:
        found.append(
            gettext(
                "I have no public channel to post the daily's card in. "
                "Choose a recap channel in `/server settings`."
            )
        )
    if chosen.server.quiet_elsewhere and not chosen.game_channels:
        found.append(
            gettext(
                "This server is quiet outside its game channels and now has none, so nobody "
                "can start a public game. `/server settings` changes that."
            )
        )
    if chosen.game_channels and not check.reads_chat:
        found.append(_typing_is_off())
    if chosen.result_channels and not check.reads_chat:
        found.append(
            gettext(
                "I can't read channels until this bot's operator turns on Message "
                "Content. **Record result** works without it."
            )
        )
    return found


def _lacking(missing: dict[int, list[str]]) -> list[str]:
    """Channels that lack the same permissions share a line, so that fifty fit in one message."""
    groups: dict[tuple[str, ...], list[int]] = {}
    for channel_id, names in missing.items():
        groups.setdefault(tuple(names), []).append(channel_id)
    found = [
        gettext(
            "In {channel} I lack: {permissions}.",
            channel=_mentions(ids),
            permissions=", ".join(map(gettext, names)),
        )
        for names, ids in list(groups.items())[:PERMISSION_LINES]
    ]
    if rest := [each for ids in list(groups.values())[PERMISSION_LINES:] for each in ids]:
        found.append(
            gettext(
                "I also lack permissions in {channels}. Mend the others, and check again.",
                channels=_mentions(rest),
            )
        )
    return found


def _working(check: ServerCheck) -> list[str]:
    def without_problems(ids: Iterable[int]) -> str:
        return _mentions(each for each in ids if each not in (*check.missing, *check.unseen))

    chosen, found = check.chosen, []
    if channels := without_problems(chosen.game_channels):
        found.append(
            gettext("Typing a word works in {channels}.", channels=channels)
            if check.reads_chat
            else gettext("I have every permission for games in {channels}.", channels=channels)
        )
    if check.recap_channel_id and (channel := without_problems([check.recap_channel_id])):
        found.append(
            gettext("I can post the daily's card and the recap in {channel}.", channel=channel)
        )
    if check.reads_chat and (channels := without_problems(chosen.result_channels)):
        found.append(gettext("I can record Wordle results in {channels}.", channels=channels))
    if (role_id := chosen.server.champion_role_id) and check.role_problem is None:
        found.append(gettext("I can give {role} to the week's winners.", role=f"<@&{role_id}>"))
    if not check.failures:
        found.append(gettext("No delivery has failed in the last week."))
    return found


def _notes(check: ServerCheck, here: int) -> list[str]:
    chosen, found = check.chosen, []
    if here not in chosen.game_channels:
        found.append(
            gettext(
                "This is not a game channel, so a word typed here is just chat. "
                "`/server channel` makes one."
            )
        )
    if not (chosen.game_channels or check.reads_chat):
        found.append(_typing_is_off())
    if chosen.server.recap_stopped:
        found.append(gettext("The daily's card and the recap are off."))
    elif check.recap_channel_id and chosen.server.recap_channel_id is None:
        found.append(
            gettext(
                "Nobody has chosen a recap channel, so I picked {channel}.",
                channel=f"<#{check.recap_channel_id}>",
            )
        )
    if check.unseen:
        found.append(
            gettext(
                "I can't check {channels} now. If a thread is archived, post in it. "
                "If it is private, mention me there.",
                channels=_mentions(check.unseen),
            )
        )
    return found


def _typing_is_off() -> str:
    return gettext(
        "Typing a word does nothing until this bot's operator turns on Message Content. "
        "Until then, reply to the board in a game channel, or mention me with your word."
    )


def _failures(check: ServerCheck, shown: list[DeliveryFailure]) -> str | None:
    if not check.failures:
        return None
    older = len(check.failures) - len(shown)
    return lines(
        gettext("**Latest failed deliveries**"),
        *(failed_deliveries.describe(each, is_mended=each in check.mended) for each in shown),
        ngettext("{count} more is not shown.", "{count} more are not shown.", older)
        if older
        else None,
    )


def _recent_failures(check: ServerCheck) -> int:
    since = check.chosen.now - DAY
    return sum(each.at > since and each not in check.mended for each in check.failures)


def _marked(mark: str, findings: list[str]) -> str:
    return lines(*(f"{mark} {each}" for each in findings))


def _mentions(channel_ids: Iterable[int]) -> str:
    return " ".join(f"<#{each}>" for each in channel_ids)
