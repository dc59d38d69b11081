"""The card of an assignment, and what its setter and its players are told."""

from bot.chat.dispatch.actions import Action
from bot.chat.drawing.reply import BLURPLE, DANGER, GREEN, GREY, PRIMARY, Button, Reply, panel
from bot.chat.drawing.text import escape, join_with_dots, lines, paragraphs, relative_time
from bot.locales.translation import gettext, ngettext, pgettext
from bot.model.homework import Assignment
from bot.services.homework.assigning import Card
from bot.services.homework.progress import Report

_LONGEST_WORD = 34
"""Any 16 letters fit with a gap after each, and a hundred such entries fit in one message."""


def card(shown: Card) -> Reply:
    assignment = shown.assignment
    description = paragraphs(
        lines(
            ngettext(
                "**{name}** has {count} word.",
                "**{name}** has {count} words.",
                assignment.size,
                name=escape(assignment.list_name),
            ),
            _deadline(assignment) if shown.is_open else gettext("This homework has closed."),
        ),
        gettext(
            "You get each word once, in private. You can stop and carry on later, here or with "
            "`/board` in a DM with me. This server's managers can see your results."
        )
        if shown.is_open
        else None,
        join_with_dots(
            gettext("Begun: **{players}**", players=shown.begun),
            gettext("Finished: **{players}**", players=shown.finished),
        ),
    )
    buttons = [
        Button(pgettext("button", "Start"), Action.START_HOMEWORK.id(assignment.id), PRIMARY),
        Button(pgettext("button", "Close"), Action.CLOSE_HOMEWORK.id(assignment.id)),
    ]
    embed = panel(
        pgettext("title", "Homework"), description, colour=BLURPLE if shown.is_open else GREY
    )
    return Reply(embed=embed, buttons=buttons if shown.is_open else [])


def assigned(assignment: Assignment) -> Reply:
    return Reply(
        lines(
            gettext(
                "**{name}** is set as homework, and I am posting its card here.",
                name=escape(assignment.list_name),
            ),
            _deadline(assignment) or gettext("It stays open until you close it on its card."),
            gettext(
                "It keeps these words if you change the list. `/list results` has its results."
            ),
        )
    )


def confirm_closing(assignment: Assignment) -> Reply:
    question = gettext(
        "Close the homework on **{name}**? Nobody can carry on with it afterwards.",
        name=escape(assignment.list_name),
    )
    close = Action.CLOSE_HOMEWORK_NOW.id(assignment.id)
    return Reply(
        question,
        buttons=[
            Button(pgettext("button", "Close"), close, DANGER),
            Button(pgettext("button", "Cancel"), Action.DISMISS.id()),
        ],
    )


def closed() -> Reply:
    return Reply(gettext("This homework has closed."))


def report(found: Report) -> Reply:
    assignment = found.assignment
    description = paragraphs(
        lines(
            None if found.is_open else gettext("This homework has closed."),
            ngettext(
                "In **{name}**, you found **{found} of {count}** word at the first try.",
                "In **{name}**, you found **{found} of {count}** words at the first try.",
                found.tried,
                name=escape(assignment.list_name),
                found=found.found,
            ),
            ngettext(
                "You also found {count} word with assistance.",
                "You also found {count} words with assistance.",
                found.assisted,
            )
            if found.assisted
            else None,
        ),
        gettext("You missed: {words}", words=_missed_words(found.missed))
        if found.missed
        else gettext("You have no missed word left to try."),
    )
    again = Button(
        pgettext("button", "Try those again"), Action.RETRY_HOMEWORK.id(assignment.id), PRIMARY
    )
    return Reply(
        embed=panel(
            pgettext("title", "Homework"), description, colour=GREY if found.missed else GREEN
        ),
        buttons=[again] if found.missed and found.is_open else [],
    )


def _missed_words(words: tuple[str, ...]) -> str:
    return ", ".join(escape(word[:_LONGEST_WORD]) for word in words)


def _deadline(assignment: Assignment) -> str | None:
    if assignment.closes_at is None:
        return None
    # Translators: Discord writes the time like "in 5 days".
    return gettext("It closes {when}.", when=relative_time(assignment.closes_at))
