"""The DM that reminds a player of the daily."""

from bot.services.daily.reminders import DueReminder
from bot.ui.dispatch.actions import Action
from bot.ui.reply import PRIMARY, Button, Reply
from bot.ui.text import count, lines, relative_time


def reminder(due: DueReminder) -> Reply:
    return Reply(
        lines(
            f"Daily {due.daily} is waiting for you. It ends {relative_time(due.closes_at)}.",
            f"Win it to keep your streak of **{count(due.streak, 'day')}**."
            if due.streak
            else None,
            "-# You haven't played for a week, so this is my last reminder unless you play."
            if due.is_last
            else None,
        ),
        buttons=[
            Button("Play", Action.DAILY.id(due.language), PRIMARY),
            Button("Stop", Action.STOP_REMINDERS.id()),
        ],
    )


def stopped() -> Reply:
    return Reply("Your reminders are off. `/settings reminder` turns them on again.")
