"""Setting homework, as a teacher would in chat."""

from bot.game.language import ENGLISH
from bot.game.list_entry import ListEntry
from bot.game.own_list import ReadList
from bot.services.homework import assigning
from bot.services.lists import own_lists
from tests.web.sites import HOME


async def set_homework(site, clues, place=HOME, name="Biology"):
    """`clues` maps each entry to its clue. Returns the assignment's id."""
    entries = (ListEntry.of(each, clue, ENGLISH) for each, clue in clues.items())
    words = ReadList(tuple(entries), (), ())

    def assign(tx, actor):
        own_lists.add(tx, actor, own_lists.prepare(tx, actor, name, None), words)
        return assigning.assign(tx, actor, name, None).id

    return await site.write(await site.new_actor("Teacher", place), assign)
