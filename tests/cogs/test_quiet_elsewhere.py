"""With `quiet_elsewhere`, the bot speaks in public only in game channels."""

import pytest

pytestmark = pytest.mark.bot(read_messages=True)

RESULT = "Wordle 1,657 2/6\n\n⬛🟨⬛⬛⬛\n🟩🟩🟩🟩🟩"


@pytest.fixture
async def games(world, ann, admin):
    """The game channel. The players start in another, where Ann has finished a game."""
    await ann.play("rain", "rain")
    channel = world.new_channel()
    await admin.slash("server channel", game=True, channel=channel, length=4)
    await admin.slash("server settings", quiet_elsewhere=True)
    return channel


@pytest.mark.parametrize(
    ("command", "options"),
    [
        *((name, {}) for name in ("play", "race", "match", "challenge")),
        *((name, {}) for name in ("share", "stats", "leaderboard")),
        ("variant", {"rules": "jotto"}),
    ],
)
async def test_elsewhere_it_answers_privately_and_points(world, ann, games, command, options):
    before = len(world.public())
    answer = await ann.slash(command, **options)
    assert answer.private and f"<#{games.id}>" in answer
    assert len(world.public()) == before
    assert "keeps public games" not in await ann.at(games).slash(command, **options)


async def test_private_games_go_on_as_usual(ann, games):
    assert "keeps public games" not in await ann.daily("fjord")


async def test_a_game_that_was_already_open_is_finished_in_private(world, ann, admin):
    board = await ann.play("rain")
    await admin.slash("server settings", quiet_elsewhere=True)
    await ann.post(f"<@{world.bot.user.id}> bolt")
    await ann.fill(board, "Guess", "area")
    won = await ann.guess("rain")
    assert won.private and "got it in 2" in won and "has none yet" in won
    assert [each.id for each in world.public() if each.message.embeds] == [board.id]


async def test_a_race_that_was_already_open_posts_nothing_new(world, ann, bob, admin):
    card = await ann.slash("race")
    await bob.press(card, "Join")
    await admin.slash("server settings", quiet_elsewhere=True)
    await bob.give_up()
    await ann.press(card, "Close")
    assert [each.id for each in world.public()] == [card.id]


async def test_a_deleted_race_card_does_not_return(world, ann, bob, admin):
    card = await ann.slash("race")
    await bob.press(card, "Join")
    await admin.slash("server settings", quiet_elsewhere=True)
    await world.delete_message(card)
    await bob.give_up()
    await world.wait(seconds=30)
    assert not world.public()


async def test_a_result_that_mentions_the_bot_gets_only_a_reaction(world, ann, games):
    posted = await ann.post(f"<@{world.bot.user.id}> {RESULT}")
    assert posted.reactions == ["✅"] and world.public()[-1].id == posted.id


async def test_it_can_be_turned_off(ann, admin, games):
    await admin.slash("server settings", quiet_elsewhere=False)
    assert not (await ann.slash("play")).private
