"""Moves that are made away from the page, as they would be in chat."""

from bot.game.rules import Rules
from bot.services.daily import dailies
from bot.services.play import guessing, start


async def start_daily(site, actor):
    return await site.write(actor, dailies.begin)


async def start_shared(site, actor):
    return (await site.write(actor, start.start_game, Rules(length=5))).board


async def guess(site, actor, game_id, word):
    return await site.write(actor, guessing.guess, game_id, word)
