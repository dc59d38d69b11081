"""The answer to `/list results`: a summary, and a file with every result."""

from collections.abc import Sequence

from bot.chat.dispatch.actions import Action
from bot.chat.drawing.reply import MAX_DESCRIPTION, Button, File, Reply, panel
from bot.chat.drawing.text import escape, labelled, lines, paragraphs, size
from bot.chat.lists.spreadsheet import as_text, csv_file
from bot.game import days
from bot.locales.translation import gettext, ngettext, pgettext
from bot.services.lists.results import MAX_RESULTS, ListResults, Tally, by_player, by_word

HARDEST_WORDS = 5
MOST_PLAYERS = 40
MOST_HOMEWORK = 5
_HEADINGS_SIZE = 300
"""The room for the players' heading, and for the line that counts those who are left out."""
_COLUMNS = ("player", "word", "guesses", "won", "date", "outcome", "assisted", "own_guesses")


def results(found: ListResults) -> Reply:
    """Homework can be closed from here too, because its card or its channel may be deleted."""
    homework = list(enumerate(found.open_homework[:MOST_HOMEWORK], 1))
    text = lines(
        ngettext(
            "The list **{name}** has {count} result.",
            "The list **{name}** has {count} results.",
            len(found.rows),
            name=escape(found.name),
        ),
        gettext("Those are the newest. One file can hold no more.")
        if len(found.rows) == MAX_RESULTS
        else None,
        *(
            gettext(
                "Homework {number} is open in {channel}.",
                number=number,
                channel=f"<#{each.channel_id}>",
            )
            for number, each in homework
        ),
        "-# " + gettext("A race's results appear once it has closed."),
        "-# " + gettext("Homework counts each player's first try at a word."),
    )
    embed = panel(pgettext("title", "Results"), _summary(found)) if found.rows else None
    buttons = [
        Button(
            pgettext("button", "Close homework {number}", number=number),
            Action.CLOSE_HOMEWORK.id(each.id),
        )
        for number, each in homework
    ]
    return Reply(text, embed, buttons=buttons, file=_file(found))


def _summary(found: ListResults) -> str:
    hardest = [_line(each) for each in by_word(found)[:HARDEST_WORDS]]
    words = lines(gettext("**Hardest words**"), *hardest) if hardest else ""
    room = MAX_DESCRIPTION - _HEADINGS_SIZE - size(words)
    return paragraphs(words, _players(by_player(found), room))


def _players(tallies: Sequence[Tally], room: int) -> str:
    shown = []
    for line in map(_line, tallies[:MOST_PLAYERS]):
        room -= size(line) + 1
        if room < 0:
            break
        shown.append(line)
    others = len(tallies) - len(shown)
    return lines(
        gettext("**Players, with those who struggled most first**"),
        *shown,
        ngettext("The file has {count} more player.", "The file has {count} more players.", others)
        if others
        else None,
    )


def _line(tally: Tally) -> str:
    facts = (
        gettext("found {found} of {total}", found=tally.found, total=tally.total),
        tally.missed and gettext("missed {words}", words=tally.missed),
        tally.assisted and gettext("assisted {words}", words=tally.assisted),
        tally.helped and gettext("helped {words}", words=tally.helped),
        tally.unfinished and gettext("unfinished {words}", words=tally.unfinished),
        tally.guesses and gettext("average guesses {average}", average=round(tally.guesses, 1)),
    )
    name = escape(tally.name, max_emoji=0)
    return labelled(f"**{name}**", ", ".join(fact for fact in facts if isinstance(fact, str)))


def _file(found: ListResults) -> File:
    rows = [
        (
            as_text(each.player),
            as_text(each.word),
            each.guesses,
            "yes" if each.outcome.won else "no",
            days.local_date(each.at, found.zone).isoformat(),
            each.outcome.value,
            "yes" if each.assisted else "no",
            each.own_guesses,
        )
        for each in found.rows
    ]
    return File("results.csv", csv_file([_COLUMNS, *rows]))
