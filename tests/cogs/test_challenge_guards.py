"""What a challenge refuses: stale buttons, second secrets, bad codes and floods."""

import pytest

from bot.chat.dispatch.actions import Action
from bot.services.challenges import limits


def stale(world, card, label):
    """Return a copy of a button, as a client that has missed the card's edits still shows it."""
    return world.post_button(world.channel, label, card.button_id(label))


async def test_a_declined_challenge_cannot_be_accepted(world, ann, bob):
    card = await ann.challenge("rain", opponent=bob)
    accept = stale(world, card, "Accept")
    await bob.press(card, "Decline")
    assert "This challenge was declined" in await bob.press(accept, "Accept")


async def test_an_accepted_challenge_cannot_be_declined(world, ann, bob):
    card = await ann.challenge("rain", opponent=bob)
    decline = stale(world, card, "Decline")
    await bob.press(card, "Accept")
    assert "already accepted" in await bob.press(decline, "Decline")


async def test_a_closed_challenge_cannot_be_accepted(world, ann, bob):
    accept = stale(world, await ann.challenge("rain"), "Accept")
    await world.wait(days=7)
    assert "This challenge has closed" in await bob.press(accept, "Accept")


@pytest.mark.parametrize(
    ("rules", "first", "second", "noun"),
    [("bulls", "rain", "snow", "word"), ("colours", "rgby", "rrgg", "code")],
)
async def test_a_secret_is_set_once_and_only_by_its_setter(
    world, ann, bob, rules, first, second, noun
):
    prompt, label = await ann.slash("challenge", rules=rules), f"Type the {noun}"
    late_form = await ann.open_form(prompt, label)
    assert "prompt has ended" in await bob.fill(stale(world, prompt, label), label, second)
    early = world.post_button(world.channel, "Accept", "wc:accept:1")
    assert f"Set the secret {noun} first" in await bob.press(early, "Accept")
    await ann.dm.say(first)
    assert f"already has its {noun}" in await ann.submit(late_form, second)
    assert f"so you know the {noun}" in await ann.press(early, "Accept")
    await bob.press(early, "Accept")
    assert "You got it in 1" in await bob.guess(first)


async def test_a_button_of_a_challenge_that_is_gone_says_so(world, bob):
    gone = world.post_button(world.channel, "Accept", "wc:accept:99")
    assert "has ended" in await bob.press(gone, "Accept")


@pytest.mark.parametrize(
    ("options", "secret", "reason"),
    [
        ({"rules": "colours"}, "rg", "pegs, not 2"),
        ({"rules": "colours", "clue": "Try rgby"}, "rgby", "clue contains that code"),
        ({"rules": "jotto"}, "at", "letters, not 2"),
    ],
)
async def test_a_variants_bad_secret_is_refused(ann, options, secret, reason):
    await ann.slash("challenge", **options)
    assert reason in await ann.dm.say(secret)


async def test_a_card_is_not_posted_twice(world, ann):
    await ann.challenge("rain")
    post = world.post_button(world.channel, "Post card", Action.POST_CARD.id(1))
    assert "already been posted" in await ann.press(post, "Post card")


async def test_withdrawn_challenges_count_towards_the_hourly_limit(world, ann, monkeypatch):
    monkeypatch.setattr(limits, "MAX_AN_HOUR", 2)
    for _ in range(2):
        await ann.press(await ann.challenge("rain"), "Withdraw")
    assert "2 challenges and races an hour" in await ann.slash("race")
    await world.wait(hours=1)
    assert "Join" in (await ann.slash("race")).buttons
