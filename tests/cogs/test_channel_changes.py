"""What a game channel shows when a manager stops it, or changes what its rounds are drawn from."""

import pytest

pytestmark = pytest.mark.bot(read_messages=True)

PROMISE = "a new round starts"


def boards(world):
    return [each for each in world.public() if each.message.embeds]


async def add_list(admin, text, name="Biology"):
    await admin.add_list(name, f"word,clue\n{text}")


@pytest.fixture
async def channel(world, admin):
    world.draw("rain", "snow", "mist")
    await admin.slash("server channel", game=True, length=4)


@pytest.mark.parametrize("seconds", [0, 3, 15])
async def test_a_stopped_channel_is_told_and_promises_no_round(world, ann, admin, channel, seconds):
    await ann.post("rain")
    await world.wait(seconds=seconds)
    await admin.slash("server channel", game=False)
    await world.wait(seconds=30)
    (last,) = boards(world)
    assert "got it in 1" in last and PROMISE not in last
    assert "no longer a game channel" in world.public()[-1]


async def test_a_stopped_channel_is_told_once_although_the_bot_restarts(world, admin, channel):
    world.refuse("POST", f"/channels/{world.channel.id}/messages", 403, 50013)
    await admin.slash("server channel", game=False)
    assert world.public() == []
    for _ in range(2):
        await world.restart()
        await world.wait(minutes=5)
    assert ["no longer a game channel" in each for each in world.public()] == [True]


async def test_a_stopped_channel_keeps_its_rules_for_next_time(world, admin):
    await admin.slash("server channel", game=True, length=6, guesses=8, hard=True, language="de")
    for _ in range(2):
        await admin.slash("server channel", game=False)
        again = await admin.slash("server channel", game=True)
        assert "6 letters · 8 guesses · hard mode" in again and "Deutsch" in again


async def test_a_stopped_channel_whose_list_is_removed_starts_on_the_bots_words(admin):
    await add_list(admin, "zyxt,")
    await admin.slash("server channel", game=True, list="Biology")
    await admin.slash("server channel", game=False)
    await admin.slash("list remove", name="Biology")
    assert "no longer uses a list" in await admin.slash("server channel", game=True)


@pytest.mark.parametrize("changes", [1, 2])
async def test_a_win_is_shown_before_the_round_that_replaces_it(
    world, ann, admin, channel, changes
):
    world.refuse("POST", f"/channels/{world.channel.id}/messages", 400, times=changes)
    await ann.post("rain")
    for _ in range(changes):
        await admin.slash("server channel", game=True, guesses=8)
    await world.wait(minutes=2)
    won, waiting = boards(world)
    assert "got it in 1" in won and "8 guesses" in waiting


async def test_blocking_a_word_draws_an_unplayed_round_again(world, ann, admin, channel):
    await admin.slash("server block", word="rain")
    assert (await ann.post("rain")).reactions == ["❌"]
    await admin.slash("server unblock", word="rain")
    await ann.post("rain")
    await ann.post("mist")
    await world.wait(seconds=5)
    (only,) = boards(world)
    assert "got it in 2" in only


async def test_family_friendly_draws_an_unplayed_round_again(ann, admin, channel):
    assert "/server channel game" not in await admin.slash("server settings", family_friendly=True)
    assert (await ann.post("shit")).reactions == ["❌"]


async def test_a_new_language_draws_an_unplayed_round_again(world, admin, channel):
    world.draw()
    await admin.slash("server settings", language="de")
    await world.wait(seconds=5)
    (only,) = boards(world)
    assert "Deutsch" in only


async def test_a_played_round_and_an_unaffected_one_stay(world, ann, admin, channel):
    await admin.slash("server settings", clues=False, language="en")
    await ann.post("area")
    await admin.slash("server block", word="rain")
    assert "got it in 2" in await ann.say("rain")


async def test_an_unplayed_round_follows_its_list(world, admin):
    await add_list(admin, "zyxt,An old clue")
    await admin.slash("server channel", game=True, list="Biology")
    await add_list(admin, "qwop,A new clue")
    await world.wait(seconds=5)
    assert ["A new clue" in each for each in boards(world)] == [True]
    await admin.slash("list remove", name="Biology")
    await world.wait(seconds=5)
    assert ["From the list" in each for each in boards(world)] == [False]


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.parametrize(
    ("command", "options"),
    [("server block", {"word": "damn"}), ("server settings", {"family_friendly": True})],
)
async def test_a_clue_with_a_refused_word_is_left_out(ann, admin, command, options, private):
    await add_list(admin, "atom,Damn small")
    assert "Damn small" in await ann.slash("play", list="Biology", private=private)
    await admin.slash(command, **options)
    assert "Damn" not in await ann.guess("area")
    await ann.guess("atom")
    again = await ann.slash("play", list="Biology", private=private)
    assert "From the list" in again and "Damn" not in again


async def test_an_invite_in_a_name_stays_text(world, admin):
    invite = "discord.gg/abc"
    player = world.player(invite)
    await add_list(admin, "atom,", name=invite)
    await admin.slash("server channel", game=True, list=invite)
    await player.post("area")
    await player.post("area")
    await player.post("atom")
    await player.press(boards(world)[-1], "Share")
    await player.slash("stats")
    await player.challenge("rain")
    texts = [each.text for each in player.sees() + admin.sees()]
    assert any(".gg/abc" in text for text in texts)
    assert not any(invite in text for text in texts)


async def test_a_homework_card_is_given_up_when_its_channel_is_gone(world, admin):
    await admin.add_list("Biology", "osmosis")
    world.refuse("POST", "/channels/*", 404, 10003, times=None)
    await admin.slash("list assign", name="Biology")
    await world.wait(hours=1)
    await world.wait(hours=1)
    assert len(world.calls("POST", "/channels/.*")) == 1


async def test_a_matchs_card_is_given_up_when_its_channel_is_gone(world, ann, bob):
    card = await ann.slash("match")
    world.refuse("PATCH", "/channels/*", 404, 10003, times=None)
    await bob.press(card, "Join")
    await world.wait(seconds=3)
    await world.delete_channel(world.channel)
    tries = len(world.calls("PATCH", "/channels/.*"))
    await world.env.advance_time(120)
    assert tries and len(world.calls("PATCH", "/channels/.*")) == tries
