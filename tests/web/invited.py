"""Short ways to set a word on the page, and to follow its invitation."""

from bot.model.players import Person
from bot.services.challenges import create
from bot.services.context import Actor, Place
from bot.services.play import guessing
from bot.services.play.game_options import GameOptions


async def set_word(browser, secret="rain", **options):
    """Return the invitation."""
    return (await browser.post("/api/challenges", {"secret": secret, **options}))["invitation"]


async def start_race(site, actor, secret="rain"):
    site.draw(secret)
    return await site.write(actor, create.start_race, GameOptions(), guests=True)


async def view(browser, invitation, status=200):
    return await browser.post("/api/invitations/view", {"invitation": invitation}, status=status)


async def join(browser, invitation, status=200, **naming):
    body = {"invitation": invitation, **naming}
    return await browser.post("/api/invitations/join", body, status=status)


async def new_guest(site, invitation, name, *words):
    """Follow an invitation in a new browser as the page does, and play these words."""
    browser = site.browser()
    await browser.post("/api/guests", {"invitation": invitation, "name": name})
    browser.game = (await join(browser, invitation, name=name))["board"]["id"]
    (guest_id,) = await site.services.read(
        lambda tx: tx.db.execute(
            "SELECT player_id FROM games WHERE id = ?", (browser.game,)
        ).fetchone()
    )
    browser.actor = Actor(Person(guest_id, name, name), Place(), 0)
    await play(browser, browser.game, *words)
    return browser


async def play(browser, game_id, *words):
    board = None
    for word in words:
        board = await browser.site.write(browser.actor, guessing.guess, game_id, word)
    return board


def rows(site, query):
    with site.store.snapshot() as db:
        return db.execute(query).fetchall()
