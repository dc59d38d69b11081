"""Setting a word for a friend, and playing one."""

import json
import re

import discord
import pytest

import wordlists


def code_in(seen):
    return re.search(r"code:([\w-]+)", seen.text)[1]


async def test_a_challenge_from_both_ends(world, ann, bob):
    reply = await ann.slash("challenge", opponent=bob, clue="Wet weather")
    assert reply.private
    assert "Send me the secret word for **Bob**" in ann.dm.sees()[-1]

    answer = await ann.dm.say("Rain")
    assert "`RAIN`" in answer
    assert answer.buttons == ["Withdraw", "Results"]
    assert bob.dm.sees() == []

    (card,) = world.public()
    assert card.stored.ping_user_ids == [bob.id]
    assert "Wet weather" in card
    assert card.buttons == ["Accept", "Decline", "Withdraw", "Block challenger", "See secret"]

    board = await bob.press(card, "Accept")
    assert board.private
    assert (await bob.guess("area")).private
    assert "`AREA`" in await bob.press(card, "Accept")
    assert "You got it in 2" in await bob.guess("rain")

    assert "Word Code 2/10\n\n🟨🟨⬛⬛\n🟩🟩🟩🟩" in card
    assert "`AREA`" in await ann.dm.press(answer, "Results")
    await world.wait(minutes=5)
    _, ping = world.public()
    assert ping.stored.ping_user_ids == [ann.id]


async def test_the_form_serves_when_dms_are_closed(world, ann, bob):
    world.refuse("POST", "/channels/*/messages", 403, 50007)
    reply = await ann.slash("challenge", opponent=bob)
    assert "couldn't send you a DM" in reply
    answer = await ann.fill(reply, "Type the word", "planet")
    assert answer.private
    assert "`PLANET`" in answer
    assert "6 letters" in await bob.press(world.public()[-1], "Accept")


async def test_a_prompt_and_its_form_outlive_a_restart(world, ann, bob):
    form = await ann.open_form(await ann.slash("challenge"), "Type the word")
    await bob.slash("challenge")
    await world.restart()
    assert "`RAIN`" in await ann.submit(form, "rain")
    assert "`SNOW`" in await bob.dm.say("snow")


async def test_a_bad_secret_leaves_the_prompt_open(ann):
    await ann.slash("challenge", clue="A t-r-a-i-n or a brain")
    assert "3 to 11 letters, not 12" in await ann.dm.say("neighbouring")
    assert "isn't in the word list" in await ann.dm.say("aeio")
    assert "isn't allowed" in await ann.dm.say(min(w for w in wordlists.slurs() if len(w) == 5))
    assert "clue contains" in await ann.dm.say("rain")
    assert "clue contains" in await ann.dm.say("train")
    assert "`CECUM`" in await ann.dm.say("cecum")


@pytest.mark.parametrize(
    ("clue", "reason"),
    [
        ("x" * 101, "at most 100"),
        ("see https://example.test", "link"),
        ("WWW.example.test", "link"),
        ("join discord.gg/abc", "link"),
    ],
)
async def test_a_bad_clue_is_refused(ann, clue, reason):
    assert reason in await ann.slash("challenge", clue=clue)
    assert ann.dm.sees() == []


async def test_a_clue_is_shown_as_text(ann):
    card = await ann.challenge("rain", clue="@everyone **x** <@1>")
    assert "everyone \\*\\*x\\*\\* \\<@" in card
    assert not card.stored.ping_user_ids


async def test_a_prompt_takes_the_word_ahead_of_a_game_until_it_ends(world, ann):
    await ann.dm.play("rain")
    await ann.slash("challenge")
    assert "secret word" in await ann.dm.say("snow")

    await world.wait(minutes=11)
    await ann.slash("challenge")
    await ann.dm.press(ann.dm.sees()[-1], "Cancel")
    assert "9 guesses left" in await ann.dm.say("area")

    reply = await ann.slash("challenge")
    await world.wait(minutes=15)
    assert "prompt has ended" in await ann.dm.say("bolt")
    assert "8 guesses left" in await ann.dm.say("bolt")
    assert "prompt has ended" in await ann.fill(reply, "Type the word", "mist")


async def test_only_the_opponent_may_accept_or_decline(ann, bob, cat):
    card = await ann.challenge("rain", opponent=bob)
    assert "You set this" in await ann.press(card, "Accept")
    assert "someone else" in await cat.press(card, "Accept")
    assert "Only the player" in await cat.press(card, "Decline")
    await bob.press(card, "Decline")
    assert "was declined" in card
    assert card.buttons == []


async def test_an_open_challenge_serves_everyone_once(ann, bob, cat):
    card = await ann.challenge("rain")
    for player, words in ((bob, ["area", "rain"]), (cat, ["rain"])):
        await player.press(card, "Accept")
        await player.guess(*words)
    assert re.search(r"1` \*\*Cat\*\* · 1/10.*\n.*2` \*\*Bob\*\* · 2/10", card.text)
    assert "You got it in 2" in await bob.press(card, "Accept")


async def test_a_challenge_set_in_a_dm_gives_a_code(ann, bob, cat):
    await ann.dm.slash("challenge", guesses=6)
    code = code_in(await ann.dm.say("rain"))
    assert "You set this" in await ann.slash("accept", code=code)
    assert "6 guesses left" in await bob.dm.slash("accept", code=code)
    assert "You got it in 1" in await bob.dm.say("rain")
    pasted = f" `/accept code:{code.lower().replace('-', ' ')}` "
    assert "6 guesses left" in await cat.slash("accept", code=pasted)
    assert "No challenge has that code" in await cat.slash("accept", code="BBBB-BBBB-BBBB")


async def test_a_stray_word_is_offered_as_a_challenge(ann, bob):
    assert "/play" in await ann.dm.say("what do you do?")
    offer = await ann.dm.say("rain")
    answer = await ann.dm.press(offer, "Make it a challenge")
    await bob.slash("accept", code=code_in(answer))
    assert "You got it in 1" in await bob.guess("rain")


async def test_a_challenge_can_be_withdrawn_until_it_is_accepted(ann, bob):
    card = await ann.challenge("rain", opponent=bob)
    assert "Only whoever set" in await bob.press(card, "Withdraw")
    await ann.press(card, "Withdraw")
    assert "was withdrawn" in card

    await bob.press(await ann.challenge("snow", opponent=bob), "Accept")
    assert "can't be withdrawn" in await ann.dm.press(ann.dm.sees()[-1], "Withdraw")


async def test_some_opponents_are_refused(world, ann, bob):
    await bob.slash("settings", challenges=False)
    assert "isn't taking challenges" in await ann.slash("challenge", opponent=bob)
    assert "yourself" in await ann.slash("challenge", opponent=ann)
    assert "Bots" in await ann.slash("challenge", opponent=world.player("Robot", bot=True))
    await bob.slash("settings", challenges=True)
    assert "Type the word" in (await ann.menu("Challenge", bob)).buttons


async def test_after_seven_days_unfinished_games_are_losses(world, ann, bob, cat):
    card = await ann.challenge("rain")
    board = await bob.press(card, "Accept")
    await world.wait(days=6, hours=23)
    await bob.guess("area")
    await world.wait(hours=1)
    assert "has closed" in card
    assert "X/10" in card
    assert "time ran out" in await bob.fill(board, "Guess", "rain")
    assert "Played **1** · Won **0**" in await bob.slash("stats")


async def test_a_card_that_failed_to_post_or_change_catches_up(world, ann, bob, monkeypatch):
    monkeypatch.setattr("bot.chat.challenges.card_publisher.LONGEST_WAIT", 0)
    await ann.slash("challenge", opponent=bob)
    world.refuse("POST", f"/channels/{world.channel.id}/messages", times=3)
    assert "/accept" in await ann.dm.say("rain")
    # This covers the check of the new message too. simcord cannot see it wait for a retrying job.
    await world.wait(seconds=20)
    (card,) = world.public()

    await bob.press(card, "Accept")
    world.refuse("PATCH", "/channels/*/messages/*", times=2)
    assert "You got it" in await bob.guess("rain")
    await world.wait(seconds=5)
    assert "1/10" in card
    assert len(world.public()) == 2


async def test_a_deleted_card_stops_nothing(world, ann, bob, admin):
    card = await ann.challenge("rain", opponent=bob)
    await bob.press(card, "Accept")
    await admin.member.delete(card.message)
    assert "You got it" in await bob.guess("rain")
    assert "has finished your challenge" in world.public()[-1]


async def test_where_the_bot_may_not_post_the_card_is_a_reply(world, ann, bob):
    guild = world.guilds[0]
    muted = world.new_channel(
        overwrites={guild.me: discord.PermissionOverwrite(send_messages=False)}
    )
    ann, bob = ann.at(muted), bob.at(muted)
    prompt = await ann.slash("challenge", opponent=bob)
    await ann.dm.say("rain")
    card = await ann.press(prompt, "Post card")
    await bob.press(card, "Accept")
    await bob.guess("rain")
    await ann.press(card, "Refresh")
    assert "1/10" in card
    assert not world.calls("POST", f"/channels/{muted.id}/messages")


async def test_a_rematch_shows_par_and_the_running_score(world, ann, bob, cat):
    card = await ann.challenge("rain", opponent=bob, guesses=8)
    assert "Par" not in card
    await bob.press(card, "Accept")
    board = await bob.guess("area", "rain")
    for shown in (board, card):
        assert re.search(r"Par \*\*[1-8]\*\*", shown.text)
        assert "Bob **11** – **0** Ann" in shown
    assert "whoever played" in await cat.press(card, "Challenge back")

    await bob.press(board, "Challenge back")
    await bob.dm.say("snow")
    assert "8 guesses left" in await ann.press(world.public()[-1], "Accept")
    assert "Ann **12** – **11** Bob" in await ann.guess("snow")


@pytest.mark.slow
async def test_nobody_can_flood_a_friend_or_a_channel(world, ann, bob):
    for _ in range(5):
        await ann.challenge("cat", opponent=bob)
        await ann.dm.press(ann.dm.sees()[-1], "Withdraw")
    assert "last 5 challenges" in await ann.slash("challenge", opponent=bob)
    for _ in range(15):
        await ann.challenge("cat")
    assert "15 challenges open" in await ann.slash("challenge")
    await bob.press(world.public()[-1], "Accept")
    assert "Type the word" in (await ann.slash("challenge")).buttons
    await world.wait(hours=1)
    assert "Type the word" in (await ann.slash("challenge", opponent=bob)).buttons


async def test_a_secret_reaches_nobody_who_has_not_finished_with_it(world, ann, bob, cat, caplog):
    caplog.set_level("INFO")
    secrets = ["quartz", "sphinx", "fjord", "zephyr"]
    challenge = await ann.challenge("quartz", clue="A mineral")
    world.draw("sphinx")
    race = await ann.slash("race", length=6)
    world.draw("fjord")
    await bob.daily("crane", "fjord")
    await bob.slash("share")
    for card, label, secret in ((challenge, "Accept", "quartz"), (race, "Join", "sphinx")):
        await bob.press(card, label)
        await bob.press(await bob.guess("planet", secret), "Share")
        await cat.press(await cat.press(card, label), "Hint")
        await cat.guess("planet")
        assert "give it away" in await cat.press(card, "Results")
    await cat.daily("crane")
    await cat.press(await ann.play("zephyr", "planet"), "My view")
    for command in ("board", "hint", "review", "share", "stats", "leaderboard", "giveup"):
        await cat.slash(command)
    _, exported = await (await cat.slash("privacy export")).file()

    received = [
        [each.stored.content, each.stored.embeds, each.stored.components, each.stored.attachments]
        for each in cat.sees() + cat.dm.sees()
    ]
    everything = (json.dumps(received, default=str) + exported.decode() + caplog.text).lower()
    assert "planet" in everything
    assert [secret for secret in secrets if secret in everything] == []
