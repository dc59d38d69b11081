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


async def practise(browser, secret, *words, **options):
    """Start a practice game on the page, play these words, and return the game's address."""
    browser.site.draw(*secret.split(","))
    options.setdefault("length", len(secret.split(",")[0]))
    board = (await browser.post("/api/games/practice", options))["board"]
    for word in words:
        await guess(browser.site, browser.actor, board["id"], word)
    return f"/api/games/{board['id']}"


async def play_daily(site, actor, *words):
    """Play these words in today's daily, and return the game's address."""
    board = await start_daily(site, actor)
    for word in words:
        await guess(site, actor, board.id, word)
    return f"/api/games/{board.id}"
