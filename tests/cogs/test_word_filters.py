"""Family-friendly play, a server's blocked words, and the checks on clues."""

from itertools import islice, product

import pytest

import wordlists

pytestmark = pytest.mark.bot(read_messages=True)

REFUSED = "isn't allowed in this server's games"
NO_SECRETS = "leave no secret"


async def block(admin, words):
    words = list(words)
    for start in range(0, len(words), 100):
        await admin.slash("server block", word=" ".join(words[start : start + 100]))


async def test_family_friendly_refuses_rude_guesses_but_not_mature_ones(ann, admin):
    await admin.slash("server settings", family_friendly=True)
    await ann.play("rain")
    refusal = await ann.guess("Shit!")
    assert REFUSED in refusal and refusal.private
    assert "`BEER`" in await ann.guess("beer")


@pytest.mark.parametrize(
    ("code", "secret", "rude"), [("ru", "книга", "Нюдсы"), ("pt", "livro", "sexys")]
)
async def test_family_friendly_refuses_rude_loanwords(ann, admin, code, secret, rude):
    await admin.slash("server settings", family_friendly=True)
    await ann.play(secret, language=code)
    assert REFUSED in await ann.guess(rude)


async def test_a_game_keeps_the_filter_that_it_began_with(world, ann, admin):
    await admin.slash("server block", word="area")
    await ann.play("rain")
    await admin.slash("server unblock", word="area")
    await admin.slash("server block", word="rain snow")
    await admin.slash("server settings", family_friendly=True)
    await world.restart()
    assert REFUSED in await ann.guess("area")
    assert "`CRAP`" in await ann.guess("snow", "crap")
    await ann.guess("rain")
    assert "`AREA`" in await ann.play("mist", "area")
    assert REFUSED in await ann.guess("snow")


async def test_the_daily_and_games_in_a_dm_are_not_filtered(ann, bob, admin):
    await admin.slash("server block", word="crane area")
    assert "`AREA`" in await bob.dm.play("rain", "area")
    ann.world.draw("crane")
    assert REFUSED not in await ann.daily("crane")
    assert ann.world.sql("SELECT status FROM games WHERE mode = 'daily'") == [("won",)]


async def test_the_only_secret_left_is_drawn_again_and_again(world, ann, admin):
    await admin.slash("server settings", family_friendly=True)
    await block(admin, set(wordlists.secrets(3)) - {"cat", "gin", "gun"})
    for _ in range(5):
        await ann.slash("play", length=3)
        await ann.guess("cat")
    assert world.sql("SELECT DISTINCT status FROM games") == [("won",)]
    await admin.slash("server block", word="cat")
    assert NO_SECRETS in await ann.slash("play", length=3)
    assert NO_SECRETS in await ann.slash("race", length=3)
    assert NO_SECRETS in await admin.slash("server channel", game=True, length=3)


async def test_a_game_channel_waits_while_no_secret_is_left(world, ann, admin):
    world.draw("cat")
    await admin.slash("server channel", game=True, length=3)
    await block(admin, wordlists.secrets(3))
    await world.wait(minutes=3)
    assert sum(NO_SECRETS in each for each in world.public()) == 1
    assert NO_SECRETS in await ann.slash("play")
    await admin.slash("server unblock", word="dog")
    await world.wait(minutes=2)
    await ann.post("dog")
    assert world.sql("SELECT status FROM games") == [("won",)]


async def test_a_filtered_word_in_a_game_channel_is_not_repeated(world, ann, admin):
    await admin.slash("server block", word="area")
    await admin.slash("server channel", game=True, length=4)
    assert (await ann.post("AREA")).reactions == ["❌"]
    notice = world.public()[-1]
    assert REFUSED in notice and "area" not in notice.text.lower()


async def test_a_challenge_set_by_dm_follows_its_server(world, ann, bob, admin):
    await admin.slash("server block", word="area")
    await ann.slash("challenge")
    assert REFUSED in await ann.dm.say("area")
    await ann.dm.say("rain")
    await bob.press(world.public()[-1], "Accept")
    assert REFUSED in await bob.dm.say("area")


async def test_a_hint_never_advises_a_refused_word(ann, admin):
    await admin.slash("server block", word="batch hatch latch match patch")
    await ann.play("watch", "catch")
    count = await ann.slash("hint")
    advice = await ann.press(count, count.buttons[0])
    assert "WATCH" in advice
    assert not any(word in advice for word in ("BATCH", "HATCH", "LATCH", "MATCH", "PATCH"))


@pytest.mark.parametrize(
    "typed", ["cafe rain", "Café, RAIN.", '"cafe"; ||rain||', "c a f e, rain", "rain - cafe rain"]
)
async def test_words_are_blocked_as_people_type_them(admin, typed):
    assert "Blocked 2 words" in await admin.slash("server block", word=typed)
    listing = await admin.slash("server blocked")
    assert listing.text.replace("é", "e").endswith("||cafe, rain||") and listing.private
    assert "Unblocked 2 words" in await admin.slash("server unblock", word=typed)


@pytest.mark.parametrize("typed", ["rain sn0w", "rain x", "rain " + "a" * 31, "!!!"])
async def test_bad_input_blocks_nothing(admin, typed):
    assert "Blocked" not in await admin.slash("server block", word=typed)
    assert "blocked no words" in await admin.slash("server blocked")


async def test_a_server_can_block_a_thousand_words(admin):
    await block(admin, map("".join, islice(product("abcdefghij", repeat=3), 1000)))
    assert "can block 1,000 words" in await admin.slash("server block", word="rain")
    assert "Already blocked: 1" in await admin.slash("server block", word="abc")
    assert "1,000 of at most" in await admin.slash("server blocked")


async def test_clues_follow_the_servers_settings(ann, admin):
    assert "isn't allowed" in await ann.slash("challenge", clue="guess it, you fucking fool")
    assert "isn't allowed" not in await ann.slash("challenge", clue="damn hard")
    await admin.slash("server block", word="pineapple")
    assert "isn't allowed" in await ann.slash("challenge", clue="Not P1neapples")
    await admin.slash("server settings", family_friendly=True)
    assert "isn't allowed" in await ann.slash("challenge", clue="damn hard")
    await admin.slash("server settings", clues=False)
    assert "turned clues off" in await ann.slash("challenge", clue="wet")
    assert "Accept" in (await ann.challenge("rain")).buttons


async def test_blocked_words_go_when_the_server_is_purged(world, ann, admin):
    await admin.slash("server block", word="pineapple")
    await ann.play("rain", "rain")
    assert "pineapple" in world.stored_text()
    await world.remove_bot(world.guild_of(ann.channel))
    await world.wait(days=31)
    await world.wait(minutes=2)
    assert "pineapple" not in world.stored_text()
