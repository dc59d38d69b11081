"""Answering a challenge with another, and what its setter's DM says at the end."""

import re


async def finished_in_dm(setter, player):
    card = await setter.challenge("rain", opponent=player)
    await player.press(card, "Accept")
    return await player.dm.say("rain")


async def test_the_answer_to_a_custom_challenge_is_an_ordinary_one(world, ann, bob):
    await bob.press(await ann.challenge("zelda", custom=True), "Accept")
    await bob.press(await bob.guess("zelda"), "Challenge back")
    await bob.dm.say("house")
    card = world.public()[-1]
    assert "Accept" in card.buttons and "custom" not in card


async def test_from_a_dm_the_card_goes_where_the_first_one_was(world, ann, bob):
    await bob.dm.press(await finished_in_dm(ann, bob), "Challenge back")
    assert "The card is in" in await bob.dm.say("snow")
    card = world.public()[-1]
    assert "**Bob** set a secret word for **Ann**" in card
    assert card.stored.ping_user_ids == [ann.id]


async def test_that_servers_quiet_channels_and_bans_still_hold(ann, bob, admin):
    board = await finished_in_dm(ann, bob)
    await admin.slash("server settings", quiet_elsewhere=True)
    assert "keeps public games" in await bob.dm.press(board, "Challenge back")
    await admin.slash("server ban", player=bob)
    assert "You are banned" in await bob.dm.press(board, "Challenge back")


async def test_a_stranger_with_the_code_posts_nothing_in_the_server(world, ann, bob):
    await ann.challenge("rain")
    results = await ann.dm.press(ann.dm.sees()[-1], "Results")
    await bob.dm.slash("accept", code=re.search(r"code:([\w-]+)", results.text)[1])
    await bob.dm.press(await bob.dm.say("rain"), "Challenge back")
    assert "Pass this on" in await bob.dm.say("snow")
    assert len(world.public()) == 1


async def test_the_setters_dm_says_that_a_moderator_withdrew_it(ann, admin):
    await admin.press(await ann.challenge("rain"), "Withdraw")
    message = ann.dm.sees()[-1]
    assert "A moderator withdrew" in message and message.buttons == []


async def test_the_setters_dm_says_that_it_was_declined(ann, bob):
    await bob.press(await ann.challenge("rain", opponent=bob), "Decline")
    message = ann.dm.sees()[-1]
    assert "was declined" in message and message.buttons == ["Results"]


async def test_a_setter_who_was_deleted_can_be_neither_challenged_back_nor_blocked(world, ann, bob):
    card = await ann.challenge("rain", opponent=bob)
    block = world.post_button(world.channel, "Block", card.button_id("Block challenger"))
    await bob.press(card, "Accept")
    board = await bob.guess("rain")
    await ann.press(await ann.slash("privacy delete"), "Delete")
    assert "no longer plays" in await bob.press(board, "Challenge back")
    assert "had their data deleted" in await bob.press(block, "Block")
