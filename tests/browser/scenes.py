"""The states that the page can be in. Tests check each one, and `make screenshots` draws them.

A scene is given the site and its tabs, and yields a name and a tab for each state that it reaches.
"""

from playwright.async_api import expect

from bot.services.daily import dailies
from bot.services.homework import progress
from tests.web import moves
from tests.web.homework import set_homework

FRIENDS = {
    "Bob": ("slate", "react", "crane"),
    "Catherine": ("audio", "stern"),
    "Dev": ("moist", "brand", "frank", "crank"),
}


async def daily(site, tabs):
    site.draw("crane")
    for name, words in FRIENDS.items():
        actor = await site.new_actor(name)
        game = await site.write(actor, dailies.begin)
        for word in words:
            await moves.guess(site, actor, game.id, word)
    tab = await tabs.player("Ann", timezone_id="Europe/London")
    await expect(tab.page.locator("[data-player]")).to_have_count(len(FRIENDS))
    yield "first-visit", tab
    for word in ("stare", "ocean"):
        await tab.guess(word)
    await tab.page.keyboard.type("cr")
    yield "daily", tab
    await tab.enter("xyz")
    await expect(tab.toast).to_be_visible()
    yield "refused", tab
    for _ in "xyz":
        await tab.page.keyboard.press("Backspace")
    await tab.guess("ane")
    await expect(tab.button("Share")).to_be_visible()
    await expect(tab.toast).to_be_hidden()
    yield "zone-offer", tab
    await tab.press("Not now")
    yield "won", tab


async def dialogs(site, tabs):
    await set_homework(site, {"cell": ""})
    tab = await tabs.player("Ann")
    for name, buttons, title in (
        ("menu", ["Menu"], "Your games"),
        ("new-game", ["New game"], "New game"),
        ("give-up", ["Give up"], "Give up this game?"),
        ("how-to-play", ["Menu", "How to play"], "Word Code"),
    ):
        for button in buttons:
            await tab.press(button)
        await expect(tab.dialog.get_by_role("heading", name=title)).to_be_visible()
        yield name, tab
        await tab.page.keyboard.press("Escape")
    await tab.page.context.set_offline(True)
    await expect(tab.page.get_by_text("You are offline")).to_be_visible()
    yield "offline", tab


async def variants(site, tabs):
    tab = await tabs.open()
    await expect(tab.board).to_be_visible()
    for name, query, secrets, words in (
        ("usual", "", ["rain"], ["near", "main"]),
        ("eleven", "length=11&guesses=12", ["information"], ["comfortable"]),
        ("colours", "rules=colours", ["rgby"], ["rroo", "gbyp"]),
        ("jotto", "rules=jotto", ["crane"], ["slate", "react"]),
        ("double", "rules=double", ["crane", "moist"], ["slate", "moist"]),
        ("quad", "rules=quad", ["crane", "moist", "plumb", "tiger"], ["slate", "moist", "grain"]),
        ("polish", "language=pl&length=5&guesses=6", ["szafa"], ["trawa"]),
        ("russian", "language=ru&length=5&guesses=6", ["слово"], ["весна"]),
    ):
        site.draw(*secrets)
        await tab.page.goto(f"/play?{query}")
        for word in words:
            await tab.guess(word)
        yield name, tab
        if name in ("colours", "quad"):
            await tab.press("Give up")
            await tab.dialog.get_by_role("button", name="Give up").click()
            await expect(tab.button("Play again")).to_be_visible()
            yield f"{name}-lost", tab


async def together(site, tabs):
    site.draw("crane")
    bob = await site.new_actor("Bob")
    game = await moves.start_shared(site, bob)
    await moves.guess(site, bob, game.id, "slate")
    tab = await tabs.player("Ann", game.id)
    await tab.guess("react")
    yield "shared", tab
    clue = "It can be found in the leaves of plants, and between two layers"
    assignment = await set_homework(site, {"semi-permeable gap": clue})
    game = await site.write(tab.actor, progress.start, assignment)
    await tab.page.goto(f"/?game={game.id}")
    await tab.guess("semiconductorsap")
    yield "phrase", tab
    await tab.guess("semipermeablegap")
    await tab.press("Continue")
    await expect(tab.dialog).to_be_visible()
    yield "homework-report", tab


async def doorstep(site, tabs):
    tab = await tabs.open("/#link=used")
    await expect(tab.page.get_by_role("alert")).to_be_visible()
    yield "dead-link", tab
    tab = await tabs.player("Ann")
    await tab.page.goto(site.link(await site.new_actor("Bob")))
    await expect(tab.dialog).to_be_visible()
    yield "change-player", tab


SCENES = (daily, dialogs, variants, together, doorstep)
