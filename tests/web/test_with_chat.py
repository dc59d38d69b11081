"""The page and the chat are one game: each shows what was played in the other."""

import json

import pytest

from bot.model.players import Person
from bot.services.context import Actor, Place
from tests.web.sites import next_frame


@pytest.fixture
def page_of(world, world_site):
    async def page_of(player):
        name, browser = player.user.global_name, world_site.browser()
        place = Place(player.channel.id, world.guild_of(player.channel))
        browser.actor = Actor(Person(player.id, name, name), place, 0)
        await world.run_use_case(player, lambda tx, actor: None)
        await browser.follow(world_site.link(browser.actor))
        return browser

    return page_of


@pytest.fixture
def guess_on(world):
    async def guess_on(page, game_id, *words):
        for word in words:
            await page.post(f"/api/games/{game_id}/guess", {"word": word})
            await world.wait(seconds=5)

    return guess_on


def last_game(world):
    return world.sql("SELECT max(id) FROM games")[0][0]


async def test_a_guess_in_chat_appears_on_the_page_and_beside_a_friends(world, ann, bob, page_of):
    world.draw("crane")
    await ann.daily()
    anns = await (await page_of(ann)).live(last_game(world))
    await bob.daily()
    bobs = await (await page_of(bob)).live(last_game(world))
    await next_frame(anns, "board")
    await ann.guess("react")
    assert (await next_frame(anns, "board"))["board"]["rows"][0]["guess"] == "react"
    frame = await next_frame(bobs, "others", lambda each: each["players"][0]["marks"])
    assert frame["players"] == [{"name": "Ann", "marks": ["YYGYB"], "done": False}]

    await ann.slash("settings", grid=False)
    assert await next_frame(bobs, "others", lambda each: not each["players"])


async def test_a_private_guess_costs_no_call_and_chat_catches_up(world, ann, page_of, guess_on):
    world.draw("crane")
    board = await ann.daily()
    page, calls = await page_of(ann), len(world.env.http_requests)
    await guess_on(page, last_game(world), "react", "moist")
    assert world.env.http_requests[calls:] == []
    assert page.site.discord.asked == [ann.id]
    await ann.fill(board, "Guess", "slate")
    assert all(word in board for word in ("REACT", "MOIST", "SLATE"))


async def test_a_shared_board_follows_a_guess_on_the_page(world, ann, bob, page_of, guess_on):
    await ann.play("rain", "area")
    await guess_on(await page_of(bob), last_game(world), "rain")
    assert "Bob got it in 2!" in world.public()[-1]
    assert "Bob" in await ann.slash("leaderboard")


async def test_the_daily_card_and_summary_follow_the_page(world, ann, admin, page_of, guess_on):
    news = world.new_channel()
    await admin.slash("server settings", recap_channel=news)
    world.draw("crane")
    await ann.daily("react")
    await guess_on(await page_of(ann), last_game(world), "crane")
    (card,) = world.public(news)
    assert "**2/6** Ann" in card
    assert "2/6" in await ann.slash("share")


async def test_a_challenges_card_follows_the_page(world, ann, bob, page_of, guess_on):
    card, page = await ann.challenge("snow", opponent=bob), await page_of(bob)
    ((challenge_id,),) = world.sql("SELECT id FROM challenges")
    board = (await page.post("/api/games/join", {"challenge": challenge_id}))["board"]
    await guess_on(page, board["id"], "slow", "snow")
    assert "2/10" in card


async def test_a_challenge_back_from_the_page_reaches_the_friend(world, ann, bob, page_of):
    await bob.press(await ann.challenge("snow"), "Accept")
    await bob.guess("snow")
    page, answer = await page_of(bob), {"secret": "rain", "answers_game": last_game(world)}
    await (await page_of(ann)).post("/api/challenges", answer, status=422)
    assert await page.post("/api/challenges", answer) == {"invitation": None}
    await world.wait(seconds=5)
    card = world.public()[-1]
    assert f"<@{ann.id}>" in card and not card.reveals("rain")
    await ann.press(card, "Accept")
    assert "got it in 1" in await ann.guess("rain")


async def test_a_challenge_back_respects_a_refusal_of_challenges(world, ann, bob, page_of):
    await bob.press(await ann.challenge("snow"), "Accept")
    await ann.slash("settings", challenges=False)
    answer = {"secret": "rain", "answers_game": last_game(world)}
    refusal = await (await page_of(bob)).post("/api/challenges", answer, status=422)
    assert refusal["error"] == "That player isn't taking challenges."


async def test_a_ban_in_chat_acts_on_an_open_page(world, ann, admin, page_of):
    await ann.play("rain")
    page = await page_of(ann)
    socket = await page.live(last_game(world))
    await next_frame(socket, "board")
    await admin.slash("server ban", player=ann)
    assert "You are banned" in (await next_frame(socket, "error"))["error"]
    await page.post(f"/api/games/{last_game(world)}/guess", {"word": "rain"}, status=422)


async def test_browsers_are_exported_and_deleted_with_the_rest(world, ann, page_of):
    await ann.daily()
    socket = await (await page_of(ann)).live()
    exported = json.loads((await (await ann.slash("privacy export")).file())[1])
    assert [set(each) for each in exported["browsers"]] == [{"signed_in", "until", "activity"}]
    await ann.press(await ann.slash("privacy delete"), "Delete")
    assert await next_frame(socket, "signed-out")
    assert str(ann.id) not in world.stored_text()
