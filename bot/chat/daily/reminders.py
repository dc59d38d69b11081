"""The DM that reminds a player of the daily."""

from bot.chat.dispatch.actions import Action
from bot.chat.drawing.reply import PRIMARY, Button, Reply
from bot.chat.drawing.text import lines, relative_time
from bot.locales.translation import gettext, ngettext, pgettext
from bot.services.daily.reminders import DueReminder


def reminder(due: DueReminder) -> Reply:
    return Reply(
        lines(
            gettext(
                "Daily {daily} is waiting for you. It ends {when}.",
                daily=str(due.daily),
                when=relative_time(due.closes_at),
            ),
            ngettext(
                "Win it to keep your streak of **{count} day**.",
                "Win it to keep your streak of **{count} days**.",
                due.streak,
            )
            if due.streak
            else None,
            "-# "
            + gettext("You haven't played for a week, so this is my last reminder unless you play.")
            if due.is_last
            else None,
        ),
        buttons=[
            Button(pgettext("button", "Play"), Action.DAILY.id(due.language), PRIMARY),
            Button(pgettext("button", "Stop"), Action.STOP_REMINDERS.id()),
        ],
    )


def stopped() -> Reply:
    return Reply(gettext("Your reminders are off. `/settings reminder` turns them on again."))
