"""A game channel: typing a word is a guess, and the rounds run by themselves."""

from unittest.mock import AsyncMock, patch

import discord
import pytest

from bot.chat.channels.recovery import MESSAGES_SEARCHED
from bot.storage.errors import DatabaseUnavailable

pytestmark = pytest.mark.bot(read_messages=True)


def boards(world, channel=None):
    return [each for each in world.public(channel) if each.message.embeds]


def notices(world):
    from_bot = [each for each in world.public() if each.message.message.author.bot]
    return [each.text for each in from_bot if not each.message.embeds]


@pytest.fixture
async def board(world, admin):
    world.draw("rain", "snow", "mist")
    await admin.slash("server channel", game=True, length=4)
    (only,) = boards(world)
    return only


async def test_a_typed_word_is_a_guess_in_any_case(world, ann, bob, board):
    assert "Type your guess" in board and board.message.message.interaction_metadata is None
    await ann.post("AREA")
    await bob.post("Café")
    (newer,) = boards(world)
    assert "`AREA`" in newer and "`CAFE`" in newer and world.public()[-1].id == newer.id


@pytest.mark.parametrize(
    "chat",
    ["rain!", "rain?", "||rain||", "r a i n", "rain again", "crane", "lol", "rain🎉", "дождь"],
)
async def test_chat_costs_no_write_and_no_call(world, ann, board, chat):
    stored, calls = world.stored_text(), len(world.env.http_requests)
    await ann.post(chat)
    assert (world.stored_text(), len(world.env.http_requests)) == (stored, calls)


async def test_bots_edits_and_other_channels_never_guess(world, ann, board):
    await world.player("Robot", bot=True).post("rain")
    await ann.member.edit((await ann.post("hello there")).message.message, "rain")
    elsewhere = ann.at(world.new_channel())
    await elsewhere.play("rain")
    await elsewhere.post("rain")
    assert world.sql("SELECT * FROM guesses") == []


async def test_an_unlisted_word_gets_only_a_reaction(world, ann, board):
    assert (await ann.post("aeio")).reactions == ["❓"]
    assert notices(world) == []


async def test_another_refusal_gets_a_reason_that_is_tidied_away(world, ann, bob, board):
    await ann.post("area")
    assert (await bob.post("area")).reactions == ["❌"]
    assert notices(world) == ["**Bob**: AREA was already guessed. Try another."]
    await world.wait(seconds=9)
    assert notices(world) == []


@pytest.mark.logs_errors
async def test_during_an_outage_a_guess_is_refused_and_chat_is_not(world, ann, bob, board):
    down = AsyncMock(side_effect=DatabaseUnavailable)
    with patch.object(world.bot.services.database, "read", down):
        assert (await ann.post("area")).reactions == ["❌"]
        assert "not saved" in notices(world)[0]
        assert (await bob.post("hello")).reactions == (await bob.post("lol!")).reactions == []
        elsewhere = bob.at(world.new_channel())
        assert (await elsewhere.post("area")).reactions == []
        assert (await elsewhere.post(f"<@{world.bot.user.id}> area")).reactions == ["❌"]


async def test_a_notice_is_tidied_after_a_restart(world, ann, board):
    await ann.post("area")
    await ann.post("area")
    await world.restart()
    await world.wait(minutes=1)
    assert notices(world) == []


@pytest.mark.bot(read_messages=False)
async def test_without_the_intent_a_reply_or_a_mention_guesses(world, ann, bob, board):
    assert "reply to this board" in board
    await ann.post("bolt")
    await ann.post(f"<@{world.bot.user.id}>  Area.")
    await bob.reply(boards(world)[-1], "nice one")
    await bob.reply(boards(world)[-1], "ribs")
    assert world.sql("SELECT code FROM guesses") == [("area",), ("ribs",)]
    assert notices(world) == []


@pytest.mark.bot(read_messages=False)
async def test_a_mention_guesses_in_any_channel_but_never_in_private(world, ann):
    mention = f"<@{world.bot.user.id}>"
    await ann.dm.slash("daily")
    await ann.post(f"{mention} crane")
    assert "No shared game is open" in notices(world)[0]
    await ann.play("rain")
    await ann.post(f"rain {mention}")
    (only,) = boards(world)
    assert "Ann got it in 1" in only and "Play again" in only.buttons


@pytest.mark.parametrize("restart", [False, True])
async def test_the_next_round_starts_after_ten_seconds(world, ann, bob, board, restart):
    await ann.post("rain")
    if restart:
        await world.restart()
    await world.wait(seconds=9)
    assert (await bob.post("snow")).reactions == []
    assert "starts by itself" in await bob.slash("play")
    (finished,) = boards(world)
    assert "Ann got it in 1" in finished and "Play again" not in finished.buttons
    await world.wait(seconds=2)
    assert [each.id for each in boards(world)][:-1] == [finished.id]
    assert "10 guesses left" in boards(world)[-1]


async def test_a_round_that_nobody_plays_just_waits(world, board):
    calls = len(world.env.http_requests)
    await world.wait(days=40)
    assert len(world.env.http_requests) == calls
    assert [each.id for each in boards(world)] == [board.id]


@pytest.mark.parametrize("word", ["area", "rain"])
async def test_a_board_that_could_not_be_sent_goes_out_later(world, ann, board, word):
    world.refuse("POST", "/channels/*/messages")
    await ann.post(word)
    await world.wait(minutes=1)
    assert f"`{word.upper()}`" in boards(world)[0]


async def test_a_form_costs_one_call_while_the_board_is_last(world, ann, board):
    form = await ann.open_form(board, "Guess")
    calls = len(world.env.http_requests)
    await ann.submit(form, "rain")
    assert len(world.env.http_requests) == calls + 1
    assert "got it in 1" in board and "new round starts" not in board
    await world.wait(seconds=11)
    assert len(boards(world)) == 2


@pytest.mark.parametrize("command", ["play", "board", "guess"])
async def test_commands_leave_one_plain_board(world, ann, board, command):
    await (ann.guess("area") if command == "guess" else ann.slash(command))
    (only,) = boards(world)
    assert only.id != board.id and only.message.message.interaction_metadata is None


async def test_a_player_has_two_guesses_running_while_others_play(world, ann, bob, board):
    for word in ("area", "bolt", "cold"):
        await ann.post(word)
    await bob.post("dusk")
    reactions = [(await ann.post(word)).reactions for word in ("fern", "glow", "hail")]
    assert reactions == [[], [], ["❌"]]
    await world.wait(minutes=2)
    assert (await ann.post("hail")).reactions == []


@pytest.mark.parametrize(("in_a_row", "taken"), [(0, 4), (1, 1), (3, 3)])
async def test_the_servers_own_limit_comes_first(world, ann, bob, admin, board, in_a_row, taken):
    await admin.slash("server settings", in_a_row=in_a_row)
    await bob.post("dusk")
    reactions = [(await ann.post(word)).reactions for word in ("fern", "glow", "hail", "bolt")]
    assert reactions.count([]) == taken


async def test_giving_up_needs_permission_or_ten_idle_minutes(world, ann, admin):
    await ann.play("rain", "area")
    assert "goes on as it began" in await admin.slash("server channel", game=True, length=5)
    assert "Manage Messages" in await ann.slash("giveup")
    await world.wait(minutes=10)
    await ann.give_up()
    assert "**Ann** ended the game" in boards(world)[-1]
    await world.wait(seconds=11)
    assert "5 letters" in boards(world)[-1]
    assert "Given up" in await admin.press(
        await admin.press(boards(world)[-1], "Give up"), "Give up"
    )


async def test_new_rules_replace_an_unplayed_round_and_keep_the_rest(world, admin, board):
    await admin.slash("server channel", game=True, length=6, hard=True)
    await admin.slash("server channel", game=True, guesses=8)
    (only,) = boards(world)
    assert "6 letters · 8 guesses · hard mode" in only
    assert "no hard mode" in await admin.slash(
        "server channel", game=True, rules="bulls", hard=True
    )
    assert f"<#{world.channel.id}>" in await admin.slash("server settings")


async def test_pegs_are_typed_as_letters_or_emoji(world, ann, bob, admin):
    world.draw("rgbb")
    await admin.slash("server channel", game=True, rules="colours")
    for text in ("nice", "rroy", "🔴🟢🔵🔵"):
        await ann.post(text)
    assert "Ann got it in 2" in boards(world)[-1]


async def test_turning_it_off_ends_the_typing_and_the_rounds(world, ann, admin, board):
    await ann.post("area")
    assert "can still be finished" in await admin.slash("server channel", game=False)
    await ann.post("rain")
    assert "9 guesses left" in boards(world)[-1]
    await ann.guess("rain")
    await world.wait(minutes=2)
    assert ["got it in 2" in each for each in boards(world)] == [True]
    assert "not a game channel" in await admin.slash("server channel", game=False)


async def test_a_thread_can_be_one(world, ann, admin):
    thread = await world.new_thread()
    world.draw("rain")
    await admin.slash("server channel", game=True, channel=thread, length=4)
    await ann.at(thread).post("rain")
    assert "got it in 1" in boards(world, thread)[-1]


async def test_the_permissions_that_are_lacking_are_named(world, admin):
    denied = discord.PermissionOverwrite(add_reactions=False, embed_links=False)
    channel = world.new_channel(overwrites={world.guilds[0].default_role: denied})
    refusal = await admin.slash("server channel", game=True, channel=channel, length=4)
    assert "Embed Links and Add Reactions" in refusal
    assert world.sql("SELECT * FROM game_channels") == []


async def test_a_deleted_channel_starts_no_more_rounds(world, ann, board):
    await ann.post("rain")
    await world.delete_channel(world.channel)
    await world.wait(minutes=1)
    assert world.sql("SELECT count(*) FROM games") == [(1,)]


async def test_commands_in_the_pause_say_that_a_round_is_coming(world, ann, bob, admin):
    world.draw("rain")
    await admin.slash("server channel", game=True, length=4)
    await ann.guess("rain")
    for answer in (await bob.guess("snow"), await bob.slash("hint")):
        assert "starts by itself" in answer and "/play" not in answer


async def test_options_that_a_game_channel_ignores_are_explained(ann, admin):
    await admin.slash("server channel", game=True, length=4)
    assert "has its own rules" in await ann.slash("play", length=6)
    assert "has its own rules" not in await ann.slash("play")


async def test_turning_off_the_last_game_channel_of_a_quiet_server_warns(admin):
    await admin.slash("server channel", game=True)
    await admin.slash("server settings", quiet_elsewhere=True)
    assert "nobody can start" in await admin.slash("server channel", game=False)


async def test_a_board_that_goes_in_a_purge_comes_back(world, ann, board):
    chat = await ann.post("good morning")
    world.env.backend.bulk_delete_messages(world.channel.id, [board.id, chat.id])
    await world.wait(seconds=5)
    (again,) = boards(world)
    assert again.id != board.id


async def test_no_word_is_played_while_discord_refuses_the_board(world, ann, board):
    world.refuse("POST", f"/channels/{world.channel.id}/messages", 403, 50013)
    await ann.post("area")
    assert (await ann.post("bolt")).reactions == ["❌"]
    await world.wait(minutes=1)
    (newer,) = boards(world)
    assert "`AREA`" in newer and "`BOLT`" not in newer


@pytest.mark.parametrize("deleted", [False, True])
async def test_a_board_beyond_the_searched_messages_is_asked_for(world, ann, board, deleted):
    with world.bot_offline():
        for _ in range(MESSAGES_SEARCHED):
            world.env.backend.create_message(world.channel.id, ann.id, "good morning")
        if deleted:
            await world.delete_message(board)
    with world.env._bot_scope():
        world.bot.dispatch("guild_available", world.bot.guilds[0])
    await world.wait(seconds=5)
    (only,) = boards(world)
    assert (only.id != board.id) is deleted


async def test_a_form_that_comes_after_its_round_is_not_played(world, ann, bob, board):
    stale = world.post_button(world.channel, "Guess", board.button_id("Guess"))
    await ann.post("rain")
    assert "A new one starts by itself" in await bob.fill(stale, "Guess", "snow")


async def test_a_new_language_drops_a_length_that_only_english_has(admin):
    await admin.slash("server channel", game=True, length=8)
    assert "5 letters" in await admin.slash("server channel", game=True, language="es")
