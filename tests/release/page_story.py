"""The last part of the story, which needs the page. Releases have played it since 2.0.0.

`play_with_page` returns what browsers would remember: their cookies, and the links that they hold.
"""

from contextlib import asynccontextmanager
from unittest.mock import patch

from bot.chat.page.links import Page
from bot.services.matches.limits import COUNTDOWN_LASTS
from bot.web.site import SIGNER
from tests.web.sites import serving

PUBLIC_URL = "https://words.example"
NAMES = ("Abe", "Bea", "Cal", "Dee", "Eli", "Gil", "Hob", "Ida", "Jon")
TERMS = "word,clue\ncell wall,A plant has one\nEnzyme,It speeds a reaction\n"
TABLE = b"English,German\nbridge,Bruecke\ncastle,Burg\n"


@asynccontextmanager
async def page_beside(world):
    """Serve the page on the bot's services. Its links are the same whichever port it has."""
    events = world.bot.services.events
    # The simulator waits for, and answers, only the tasks that were started as the bot's.
    with patch.object(events, "publish", world.env._bot_scope()(events.publish)):
        async with serving(world.bot.services, world.bot.solver) as site:
            world.bot.links.page = Page(PUBLIC_URL, site.app[SIGNER])
            yield site


def link_on(seen):
    (link,) = [
        each["url"] for row in seen.stored.components for each in row["components"] if "url" in each
    ]
    return link


def secret_in(link):
    return link.partition("#")[2]


async def play_with_page(world, games, arena, quiet, players):
    abe, bea, cal, dee, eli, gil, *rivals = players
    await _homework(world, abe, bea, cal)
    await _small_questions(world, abe, dee, eli)
    await abe.at(games).slash("server channel", game=True, length=6, guesses=8)
    await abe.at(games).slash("server channel", game=False)
    async with page_beside(world) as site:
        browsers = {name: site.browser() for name in ("Gil", "Sam", "Tia")}
        links = await _sessions(gil, browsers["Gil"])
        with patch.object(world.bot.links, "launches_activity", new=True):
            await dee.slash("board")
        links["challenge"] = await _guest_challenge(abe, browsers["Sam"])
        links["match"] = await _matches(world, games, arena, quiet, rivals, browsers["Tia"])
        cookies = {
            name: {each.key: each.value for each in browser.http.cookie_jar}
            for name, browser in browsers.items()
        }
    return {"cookies": cookies, "links": links}


async def _homework(world, abe, bea, cal):
    """Bea is on the last word, and Cal has finished and missed one. Another list is unsaved."""
    await abe.add_list("Terms", TERMS)
    await abe.slash("list assign", name="Terms", due=7)
    card = world.public(abe.channel)[-1]
    world.draw("cellwall", "enzyme", "cellwall", "enzyme")
    await bea.press(card, "Start")
    await bea.guess("cell wall", "carbon")
    await cal.press(card, "Start")
    await cal.guess("cell wall")
    await cal.give_up()
    await abe.press(card, "Close")  # The question is left unanswered.
    await abe.slash("list add", name="Places", file=("words.csv", TABLE))


async def _small_questions(world, abe, dee, eli):
    """Offers of a language and of a time zone, and a question about which game is meant."""
    await abe.slash("server settings", language="en")
    with world.locale("pt-BR"):
        await dee.play("river", private=True)
        await dee.guess("falar")
    await eli.dm.daily("moist")
    await eli.dm.daily(language="de")
    await eli.play("rain", "area")
    await eli.slash("giveup")


async def _sessions(gil, browser):
    """Gil signs in one browser and guesses there. He has not yet followed a second link."""
    used = link_on(await gil.play("plant", private=True))
    game = (await browser.follow(used))["game"]
    await browser.post(f"/api/games/{game}/guess", {"word": "crane"})
    return {"used": used, "unused": link_on(await gil.slash("web"))}


async def _guest_challenge(abe, sam):
    """The guest Sam is one guess into a challenge."""
    link = link_on(await abe.challenge("gold", guests=True))
    joining = {"invitation": secret_in(link), "name": "Sam"}
    await sam.post("/api/guests", joining)
    board = (await sam.post("/api/invitations/join", joining))["board"]
    await sam.post(f"/api/games/{board['id']}/guess", {"word": "bold"})
    return link


async def _matches(world, games, arena, quiet, rivals, tia):
    """Match 1 is over, match 2 is in its first round with the guest Tia, and match 3 is a lobby."""
    hob, ida, jon = rivals
    world.draw("ghost", "brave")
    over = await hob.at(games).slash("match", rounds=1)
    await ida.at(games).press(over, "Join")
    await hob.at(games).press(over, "Start")
    await world.wait(seconds=COUNTDOWN_LASTS + 1)
    await hob.at(games).guess("ghost")
    await ida.at(games).guess("crane", "ghost")

    hob, ida = hob.at(arena), ida.at(arena)
    card = await hob.slash("match", rounds=2, guests=True)
    await ida.press(card, "Join")
    link = link_on(card)
    await tia.post("/api/guests", {"match": secret_in(link), "name": "Tia"})
    await tia.post("/api/matches/join", {"invitation": secret_in(link), "name": "Tia"})
    await hob.press(card, "Start")
    await world.wait(seconds=COUNTDOWN_LASTS + 1)
    await ida.guess("crane")
    await ida.press(card, "Leave")  # The question is left unanswered.
    await hob.press(card, "Manage")

    await jon.at(quiet).slash("match")
    await world.wait(seconds=3)
    return link
