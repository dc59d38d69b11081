"""Challenges and races that allow guests, as Discord shows them."""

import pytest

from bot.chat.page.links import Page
from bot.services.accounts.web_links import Signer
from bot.services.challenges import guests, invitations
from bot.services.challenges.invitations import NewChallenge
from bot.services.context import Actor, Place
from bot.services.play import guessing
from bot.services.play.game_options import GameOptions
from bot.services.scores import badges

URL = "https://words.example"


@pytest.fixture(autouse=True)
def page(world):
    world.bot.links.page = Page(URL, Signer(b"key"))


def invite_link(card):
    parts = [each for row in card.stored.components for each in row["components"]]
    return next((each["url"] for each in parts if each["label"] == "Invite"), None)


def invitation_on(card):
    address, _, invitation = invite_link(card).partition("#")
    assert address == f"{URL}/invite"
    return invitation


async def as_guest(world, guest, use_case, *arguments):
    actor = Actor(guest, Place(), guests.new_guest().id)
    with world.env._bot_scope():
        result = await world.bot.services.write_as(actor, use_case, *arguments)
    await world.env.settle()
    return result


async def guest_plays(world, invitation, name, *words):
    guest = guests.new_guest()
    board = await as_guest(world, guest, invitations.join, invitation, name)
    for word in words:
        await as_guest(world, guest, guessing.guess, board.id, word)
    return guest


def assert_never_named_to_discord(world, guest):
    sent = repr([(each.path, each.json) for each in world.env.http_requests])
    assert str(-guest.id) not in sent


async def test_only_a_card_that_allows_guests_has_an_invitation(world, ann, bob):
    plain = await ann.challenge("snow")
    duel = await ann.challenge("mist", opponent=bob)
    assert (invite_link(plain), invite_link(duel)) == (None, None)
    assert world.sql("SELECT invitation FROM challenges") == [(None,), (None,)]

    card = await ann.challenge("rain", guests=True)
    assert "Guests can join" in card
    await guest_plays(world, invitation_on(card), "Sam", "area", "rain")
    assert "**Sam (guest)** · 2/10" in card
    assert not card.reveals("rain")
    await world.wait(days=7, minutes=1)
    assert invite_link(card) is None


async def test_guests_are_refused_with_an_opponent_a_list_or_no_page(world, ann, bob, admin):
    assert "one opponent can't allow guests" in await ann.slash(
        "challenge", opponent=bob, guests=True
    )
    preview = await admin.slash("list add", name="Biology", file=("words.txt", b"cell\ngene"))
    await admin.press(preview, "Save")
    assert "guests can't race on it" in await ann.slash("race", list="Biology", guests=True)
    world.bot.links.page = None
    for command in ("challenge", "race"):
        refusal = await ann.slash(command, guests=True)
        assert refusal.private
        assert "has no page" in refusal
    assert world.sql("SELECT id FROM challenges") == []


async def test_a_challenge_set_in_a_dm_gives_its_setter_the_link(world, ann):
    await ann.dm.slash("challenge", guests=True)
    confirmation = await ann.dm.say("rain")
    await guest_plays(world, invitation_on(confirmation), "Sam", "rain")
    assert "**Sam (guest)** has finished your challenge" in ann.dm.sees()[-1]
    assert invite_link(confirmation)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("@everyone **x**", "@\u200beveryone \\*\\*x\\*\\* (guest)"),
        ("<@1> [a](b) ||c", "\\<@\u200b1> \\[a\\](b) \\|\\|c (guest)"),
        ("<img src=x>`", "\\<img src=x>\\` (guest)"),
    ],
)
async def test_a_guests_name_stays_text(world, ann, name, shown):
    world.draw("rain")
    card = await ann.slash("race", guests=True)
    guest = await guest_plays(world, invitation_on(card), name, "rain")
    await ann.press(card, "Close")
    assert shown in card.text
    assert f"**{shown}** won" in world.public()[-1].text
    assert shown in (await ann.press(card, "Results")).text
    assert_never_named_to_discord(world, guest)


async def test_a_challenge_with_guests_earns_no_rank_badge_or_running_score(
    world, ann, bob, monkeypatch
):
    monkeypatch.setattr(badges, "MANY_WINS", 2)
    card = await ann.challenge("rain", guests=True)
    await bob.press(card, "Accept")
    assert "because guests could join" in await bob.guess("rain")
    await world.wait(minutes=1)
    assert "Par" in card
    assert "Running score" not in card
    assert world.sql("SELECT * FROM credits") == world.sql("SELECT * FROM badges") == []

    await bob.press(await ann.challenge("snow"), "Accept")
    assert "Running score: Bob **11**" in await bob.guess("area", "snow")
    assert ("hundred-wins",) not in world.sql("SELECT badge FROM badges")


async def test_a_race_with_guests_counts_for_nobody(world, ann, bob):
    world.draw("rain")
    card = await ann.slash("race", guests=True)
    await guest_plays(world, invitation_on(card), "Sam", "rain")
    for player in (ann, bob):
        await player.press(card, "Join")
        await player.guess("rain")
    await world.wait(minutes=1)
    assert world.sql("SELECT * FROM credits") == world.sql("SELECT * FROM badges") == []
    assert world.sql("SELECT * FROM members WHERE player_id < 0") == []


async def test_playing_a_race_again_invites_its_guests_while_the_page_is_on(world, ann):
    world.draw("rain")
    card = await ann.slash("race", guests=True)
    first = invitation_on(card)
    sam = await guest_plays(world, first, "Sam", "rain")
    await ann.press(card, "Close")
    second = invitation_on(await ann.press(card, "Play again"))
    found = await world.bot.services.read(invitations.view, sam.id, first)
    assert [each.invitation for each in found.rematches] == [second] != [first]

    world.bot.links.page = None
    await ann.press(card, "Play again")
    assert world.sql("SELECT invitation FROM challenges ORDER BY id")[-1] == (None,)


async def test_the_chat_never_messages_or_challenges_a_guest_who_set_a_word(world, bob):
    sam, new = guests.new_guest(), NewChallenge(GameOptions(), "rain", name="Sam")
    challenge = await as_guest(world, sam, invitations.set_challenge, new)
    await world.run_use_case(bob, invitations.join, challenge.invitation, in_channel=False)
    assert "Set by **Sam (guest)**" in await bob.slash("board")
    board = await bob.guess("rain")
    assert "challenge them back on the page" in await bob.press(board, "Challenge back")
    await world.wait(days=8)
    assert world.public() == []
    assert world.sql("SELECT status, par FROM challenges") == [("closed", None)]
    assert_never_named_to_discord(world, sam)


async def test_a_player_who_sets_a_word_on_the_page_hears_of_it_by_dm(world, ann):
    new = NewChallenge(GameOptions(), "rain")
    challenge = await world.run_use_case(ann, invitations.set_challenge, new)
    await guest_plays(world, challenge.invitation, "Sam", "rain")
    assert "`RAIN`" in await ann.dm.press(ann.dm.sees()[-1], "Results")
    assert world.public() == []


async def test_upkeep_forgets_an_idle_guest_and_takes_them_off_the_card(world, ann):
    card = await ann.challenge("rain", guests=True)
    await guest_plays(world, invitation_on(card), "Samantha", "rain")
    await world.wait(days=29)
    assert "Samantha" in card
    await world.wait(days=2)
    await world.wait(minutes=1)
    assert "Samantha" not in card
    assert world.sql("SELECT id FROM players WHERE id < 0") == []
