"""The Activity, with the real SDK and the real bot, under imitations of Discord and its client."""

import pytest
import pytest_asyncio
from playwright.async_api import expect

from bot.web import sdk_bundle
from tests.browser.discord_host import INSETS, Framed
from tests.browser.pages import Tabs
from tests.process.activity import activity_bot, start

SCREEN = {"width": 375, "height": 812}
OUTSIDE_THE_SAFE_AREA = """({ top, right, bottom, left }) =>
    [...(document.querySelector("dialog[open]") ? document.querySelectorAll("dialog[open]")
        : document.querySelectorAll("button, .tile, h1"))]
    .filter((each) => { const box = each.getBoundingClientRect();
        return box.height && (box.top < top || box.left < left
            || box.bottom > innerHeight - bottom + 0.5 || box.right > innerWidth - right + 0.5); })
    .map((each) => each.outerHTML.slice(0, 80))"""


@pytest_asyncio.fixture(scope="module", loop_scope="session")
async def bot(tmp_path_factory):
    assert sdk_bundle.is_made(), "Run `make activity` first."
    directory = tmp_path_factory.mktemp("activity")
    async with activity_bot(directory, bundle=sdk_bundle.PATH, verified=True) as running:
        await start(running)
        yield running
    assert " ERROR " not in running.log


@pytest.fixture
def channel(bot):
    return bot.discord.guild("Band").channel("general")


@pytest_asyncio.fixture(loop_scope="session")
async def frame_for(chromium, bot):
    """It opens a window for a player, in which the Activity is not launched yet."""
    tabs = Tabs(chromium, bot)

    async def open_window(name):
        # Chromium would not let an answer that Playwright made up frame a loopback address.
        tab = await tabs.open("about:blank", viewport=SCREEN, permissions=["local-network-access"])
        return Framed(bot, bot.discord.user(name), tab.page)

    yield open_window
    await tabs.close()
    assert tabs.problems == []


async def playing(frame, channel, **query):
    await frame.launch(channel, **query)
    await expect(frame.board).to_be_visible()
    return frame


async def test_two_players_see_each_other_and_one_tap_starts_their_match(frame_for, channel):
    ann = await playing(await frame_for("Ann"), channel)
    await expect(ann.page.locator("h1")).to_contain_text("Daily")
    bob = await playing(await frame_for("Bob"), channel)
    await ann.announce_participants()
    for frame in (ann, bob):
        await expect(frame.page.get_by_label("Here now").locator("li")).to_have_text(["Ann", "Bob"])
    await ann.guess("aahed")
    await expect(bob.page.locator("[data-player]")).to_contain_text("Ann")

    await bob.press("Start a match")
    for frame in (ann, bob):
        await expect(frame.page.locator("h1")).to_have_text("Round 1 of 3")
    await ann.guess("aahed")
    await expect(bob.page.locator("[data-player] [data-mark]")).to_have_count(5)
    late = await (await frame_for("Cy")).launch(channel)
    await expect(late.page.locator("h1")).to_have_text("Round 1 of 3")
    await expect(late.button("Join")).to_be_visible()
    assert "CAPTURE_LOG" not in dict(ann.commands) and "frame_id" in ann.page.url


async def test_a_forged_server_and_channel_in_the_query_change_nothing(bot, frame_for, channel):
    other = bot.discord.guild("Other").channel("secret")
    await bot.discord.user("Bob").slash(other, "match")
    forged = {"guild_id": other.guild.id, "channel_id": other.id}
    ann = await playing(await frame_for("Ann"), channel, **forged)
    await ann.press("Menu")
    await expect(ann.dialog.locator(".account")).to_have_text("Ann · Band")
    await expect(ann.dialog).not_to_contain_text("Bob")


async def test_someone_who_is_not_in_the_instance_is_refused_until_they_are(
    bot, frame_for, channel
):
    eve = await (await frame_for("Eve")).launch(channel, joins=False)
    await expect(eve.page.get_by_role("alert")).to_contain_text("doesn't list you")
    assert "AUTHENTICATE" not in dict(eve.commands)
    bot.discord.activities.join(eve.player, channel)
    await eve.press("Try again")
    await expect(eve.board).to_be_visible()


async def test_a_declined_consent_can_be_asked_again(frame_for, channel):
    ann = await frame_for("Ann")
    ann.refuses.add("AUTHORIZE")
    await ann.launch(channel)
    await expect(ann.page.get_by_role("alert")).to_contain_text("let Word Code see")
    await ann.check_accessible()
    ann.refuses.clear()
    await ann.press("Try again")
    await expect(ann.board).to_be_visible()
    assert (await ann.sent("AUTHORIZE"))["scope"] == ["identify"]


async def test_a_slow_host_gets_a_sentence_and_its_late_answer_still_counts(frame_for, channel):
    patient, impatient = frames = [await frame_for(name) for name in ("Ann", "Bob")]
    for frame in frames:
        frame.awake.clear()
        await frame.launch(channel)
    for frame in frames:
        await expect(frame.page.get_by_role("alert")).to_have_text("Discord has not answered yet.")
    await expect(patient.page.locator("main")).to_contain_text("/web")
    await impatient.press("Try again")
    for frame in frames:
        frame.awake.set()
        await expect(frame.board).to_be_visible()
        await expect(frame.button("Start a match")).to_have_count(1)


async def test_open_board_opens_its_game_whether_or_not_the_activity_is_open(frame_for, channel):
    ann = await frame_for("Ann")
    daily = await ann.player.slash(channel, "daily")
    practice = await ann.player.slash(channel, "play", length=7, private=True)
    await ann.player.press(practice, "Open board")
    await playing(ann, channel)
    await expect(ann.page.locator("h1")).to_have_text("Practice game")
    await ann.player.press(daily, "Open board")
    await expect(ann.page.locator("h1")).to_contain_text("Daily")


async def test_sharing_inviting_and_links_use_discords_dialogs(frame_for, channel):
    ann = await playing(await frame_for("Ann"), channel)
    await ann.press("Invite")
    await ann.sent("OPEN_INVITE_DIALOG")
    assert "SHARE_LINK" not in dict(ann.commands)
    ann.refuses.add("OPEN_INVITE_DIALOG")
    await ann.press("Invite")
    assert (await ann.sent("SHARE_LINK"))["message"] == "Play Word Code with me!"

    ann.commands.clear()
    await ann.guess("aahed")
    await ann.press("Give up")
    await ann.dialog.get_by_role("button", name="Give up").click()
    await ann.page.locator("a[target=_blank]").click()
    assert (await ann.sent("OPEN_EXTERNAL_LINK"))["url"].startswith("https://")
    await ann.page.locator(".brand").click()
    await ann.press("Share")
    await ann.dialog.get_by_role("button", name="Share").click()
    assert "Word Code" in (await ann.sent("SHARE_LINK"))["message"]
    assert "frame_id" in ann.page.url


async def test_a_player_who_deletes_their_data_is_told_how_to_come_back(frame_for, channel):
    ann = await playing(await frame_for("Ann"), channel)
    question = await ann.player.slash(channel, "privacy delete")
    await ann.player.press(question, next(iter(question.message.buttons)))
    await expect(ann.page.get_by_role("alert")).to_contain_text("launch it again")
    await ann.press("Close")
    await ann.sent("CLOSE")


async def test_it_keeps_inside_a_phones_safe_areas(frame_for, channel):
    ann = await playing(await frame_for("Ann"), channel)
    sideways = {"top": 0, "right": 59, "bottom": 21, "left": 59}
    for width, height, insets in ((375, 812, INSETS), (812, 375, sideways)):
        await ann.window.set_viewport_size({"width": width, "height": height})
        await ann.set_insets(insets)
        await ann.check_accessible()
        assert await ann.page.evaluate(OUTSIDE_THE_SAFE_AREA, insets) == []
        await ann.press("Statistics")
        await expect(ann.dialog).to_be_visible()
        await ann.settle()
        assert await ann.page.evaluate(OUTSIDE_THE_SAFE_AREA, insets) == []
        await ann.press("Close")


async def test_the_ordinary_page_loads_nothing_of_the_activity(bot, frame_for, channel):
    ann = await frame_for("Ann")
    offer = await ann.player.slash(channel, "web")
    await ann.window.goto(offer.message.buttons["Open board"]["url"])
    await expect(ann.window.locator("[data-board]")).to_be_visible()
    loaded = await ann.window.evaluate("performance.getEntries().map((each) => each.name)")
    assert any(each.endswith("/main.js") for each in loaded)
    assert [each for each in loaded if "activity" in each] == []
