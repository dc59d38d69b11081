"""Which of the words that are typed in a game channel are guesses, and in which game."""

import pytest

from bot.chat.channels import typed_word

pytestmark = pytest.mark.bot(read_messages=True)

SHARED, DAILY = "Word Code · Shared game", "Word Code · Daily 1"


def guesses(world):
    return dict(world.sql("SELECT code, mode FROM guesses JOIN games ON id = game_id"))


async def open_channel(world, admin, *secrets, **options):
    world.draw(*secrets)
    await admin.slash("server channel", game=True, length=len(secrets[0]), **options)


async def edit(player, message, text):
    await player.member.edit(message.message.message, text)


@pytest.mark.parametrize("secret", ["toast", "rain"])
async def test_a_word_typed_under_the_daily_is_held(world, admin, ann, bob, secret):
    await open_channel(world, admin, secret, "crane")
    await ann.daily()

    question = await ann.say("crane")

    assert question.private and question.buttons == [SHARED, DAILY]
    assert guesses(world) == {}
    assert "You got it in 1" in await ann.press(question, DAILY)


async def test_a_word_typed_under_a_challenge_is_held(world, admin, ann, bob):
    await open_channel(world, admin, "toast")
    await ann.press(await bob.challenge("crane"), "Accept")
    assert "Word Code · Challenge" in (await ann.say("crane")).buttons


async def test_picking_the_round_ends_the_questions_until_the_daily_is_used(world, admin, ann):
    await open_channel(world, admin, "toast", "crane")
    daily = await ann.daily()
    await ann.press(await ann.say("moist"), SHARED)
    await ann.post("slate")
    assert guesses(world) == {"moist": "shared", "slate": "shared"}

    await ann.press(daily, "Hint")
    assert (await ann.say("crane")).buttons == [SHARED, DAILY]


@pytest.mark.parametrize("why", ["in a DM", "long ago", "finished"])
async def test_a_word_that_is_under_no_board_goes_to_the_round(world, admin, ann, why):
    await open_channel(world, admin, "toast", "crane")
    await (ann.dm if why == "in a DM" else ann).daily(*["crane"] * (why == "finished"))
    await world.wait(minutes=11 if why == "long ago" else 0)
    await ann.post("moist")
    assert guesses(world)["moist"] == "shared"


async def test_a_typed_word_chooses_nothing_but_raises_a_doubt(world, admin, ann):
    await open_channel(world, admin, "toast", "crane")
    await ann.dm.daily()
    await ann.post("zzzzz")
    assert (await ann.guess("moist")).buttons == [SHARED, DAILY]


async def test_with_no_token_the_question_is_a_notice_for_one_player(world, admin, ann, bob):
    await open_channel(world, admin, "toast", "crane")
    await ann.daily()
    await world.restart()

    question = await ann.say("slate")

    assert not question.private and "Ann" in question
    assert "for the player who typed" in await bob.press(question, SHARED)
    board = await ann.press(question, DAILY)
    assert board.private and guesses(world) == {"slate": "daily"}
    await world.wait(seconds=31)
    assert question.id not in [each.id for each in world.public()]


async def test_a_reply_to_a_friend_is_chat(world, admin, ann, bob):
    await open_channel(world, admin, "toast")
    await ann.reply(await bob.post("Shall we have lunch?"), "maybe")
    assert guesses(world) == {}


async def test_a_reply_to_the_board_may_end_with_a_full_stop(world, admin, ann):
    await open_channel(world, admin, "rain")
    await ann.reply(world.public()[-1], "Area.")
    assert guesses(world) == {"area": "shared"}


@pytest.mark.parametrize(
    ("text", "played"),
    [
        ("red green blue blue", {"rgbb": "shared"}),
        ("Red, Green, Blue, Blue", {"rgbb": "shared"}),
        ("🔴 🟢 🔵 🔵", {"rgbb": "shared"}),
        ("go by", {}),
        ("red green", {}),
    ],
)
async def test_pegs_may_be_typed_by_name(world, admin, ann, text, played):
    await open_channel(world, admin, "yyyy", rules="colours")
    await ann.post(text)
    assert guesses(world) == played


async def test_a_corrected_typo_is_played_once(world, admin, ann):
    await open_channel(world, admin, "snow")
    typo = await ann.post("rian")
    assert typo.reactions == ["❓"]

    await edit(ann, typo, "rain")
    await edit(ann, typo, "area")

    assert guesses(world) == {"rain": "shared"} and typo.reactions == []


async def test_a_typo_is_not_corrected_into_a_later_round(world, admin, ann, bob):
    await open_channel(world, admin, "snow", "mist")
    typo = await ann.post("rian")
    await bob.post("snow")
    await world.wait(seconds=10)
    await edit(ann, typo, "rain")
    assert guesses(world) == {"snow": "shared"}


async def test_chat_is_not_read_if_the_operator_said_so_even_where_discord_gives_it(world, ann):
    """A channel's history has the text whenever the portal's switch is on."""
    posted = await ann.post("rain")
    with world.env._bot_scope():
        message = await world.bot.get_channel(ann.channel.id).fetch_message(posted.id)
    assert typed_word.read(message, reads_chat=True).text == "rain"
    assert typed_word.read(message, reads_chat=False) is None
