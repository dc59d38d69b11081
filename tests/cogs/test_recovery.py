"""A game channel keeps one current board through failures, deletions and restarts."""

from unittest.mock import patch

import discord
import pytest

from bot.chat.delivery.failures import Undeliverable
from bot.chat.delivery.feedback import PLAYER_BUDGET, SERVER_BUDGET
from bot.services.runner import Services

pytestmark = pytest.mark.bot(read_messages=True)


def boards(world):
    return [each for each in world.public() if each.message.embeds]


def notices(world):
    from_bot = [each for each in world.public() if each.message.message.author.bot]
    return [each.text for each in from_bot if not each.message.embeds]


def played(world):
    return [code for (code,) in world.sql("SELECT code FROM guesses ORDER BY turn")]


async def set_permissions(world, **permissions):
    overwrite = discord.PermissionOverwrite(**permissions)
    model = world.new_channel(overwrites={world.guilds[0].me: overwrite})
    backend = world.env.backend
    backend.set_overwrite(world.channel.id, backend.get_channel(model.id).overwrites[0])
    await world.wait(seconds=0)


@pytest.fixture
async def board(world, admin):
    world.draw("crane", "moist")
    await admin.slash("server channel", game=True)
    return boards(world)[0]


@pytest.fixture
def posts(world):
    return f"/channels/{world.channel.id}/messages"


async def test_a_board_that_meets_a_503_arrives_in_seconds(world, ann, board, posts):
    world.refuse("POST", posts, 503, times=2)
    await ann.post("slate")
    for _ in range(2):
        await world.wait(seconds=2)

    [only] = boards(world)
    assert "SLATE" in only
    assert len({each.json["nonce"] for each in world.calls("POST", posts)[-3:]}) == 1


async def test_a_deleted_board_comes_back(world, board):
    await world.delete_message(board)
    assert len(boards(world)) == 1


async def test_an_abandoned_game_outside_a_game_channel_can_be_tidied_away(world, ann):
    await world.delete_message(await ann.play("rain"))
    [returned] = boards(world)
    await world.wait(minutes=11)
    await world.delete_message(returned)
    assert boards(world) == []


async def test_a_board_that_was_deleted_while_the_bot_was_down_comes_back(world, board):
    with world.bot_offline():
        await world.delete_message(board)
    await world.restart()
    assert len(boards(world)) == 1


@pytest.mark.parametrize("word", ["slate", "crane"])
async def test_a_board_that_was_sent_but_never_recorded_leaves_no_extra(world, ann, board, word):
    with patch.object(world.bot.old_boards, "replace", side_effect=Undeliverable):
        await ann.post(word)
    assert len(boards(world)) == 2
    await world.restart()

    [only] = boards(world)
    assert word.upper() in only


@pytest.mark.parametrize(("text", "missed"), [("slate", True), ("good morning", False)])
async def test_the_board_says_that_words_were_missed(world, ann, board, text, missed):
    with world.bot_offline():
        await ann.post(text)
    await world.restart()

    [only] = boards(world)
    assert ("missed some words" in only) == missed and played(world) == []
    await world.restart()
    assert [each.id for each in boards(world)] == [only.id]


async def test_a_channel_that_was_deleted_while_the_bot_was_down_is_forgotten(world, board):
    with world.bot_offline():
        await world.delete_channel(world.channel)
    await world.restart()
    assert world.sql("SELECT * FROM game_channels") == []


@pytest.mark.parametrize("is_deleted", [False, True])
async def test_an_archived_thread_is_forgotten_only_if_it_has_gone(world, admin, is_deleted):
    """Discord leaves an archived thread out of what it tells a bot that connects."""
    thread = await world.new_thread()
    await admin.at(thread).slash("server channel", game=True)
    if is_deleted:
        with world.bot_offline():
            await world.delete_channel(world.channel)
            await world.delete_channel(thread)
    with patch.object(discord.Guild, "get_channel_or_thread", return_value=None):
        await world.restart()
    assert world.calls("GET", f"/channels/{thread.id}")
    assert world.sql("SELECT channel_id FROM game_channels") == [(thread.id,)] * (not is_deleted)


async def test_no_word_is_played_where_the_board_cannot_be_shown(world, ann, board, caplog):
    await set_permissions(world, embed_links=False)
    await ann.post("slate")

    assert played(world) == [] and "Embed Links" in notices(world)[0]
    assert f"Embed Links [server {world.guilds[0].id}, channel {world.channel.id}]" in caplog.text
    assert world.sql("SELECT cause FROM delivery_failures") == [("missing Embed Links",)]


async def test_the_next_board_returns_with_the_permission(world, ann, board):
    await ann.post("crane")
    await set_permissions(world, send_messages=False)
    await world.wait(seconds=10)
    assert len(boards(world)) == 1

    await set_permissions(world, send_messages=True)
    assert "10 guesses left" in boards(world)[1]


async def test_a_player_who_has_blocked_the_bot_gets_the_notice(world, ann, bob, board, posts):
    world.refuse("PUT", f"{posts}/*/reactions/*/@me", 403, 90001)
    await ann.post("zzzzz")
    assert "isn't in the word list" in notices(world)[0]
    assert (await bob.post("zzzzz")).reactions == ["❓"]


async def test_each_player_and_each_server_has_a_budget_of_reactions(world, ann, board):
    def reactions():
        return len(world.calls("PUT", ".*/reactions/.*"))

    with patch("bot.chat.delivery.feedback.BUDGET_SECONDS", 10**6):
        for _ in range(PLAYER_BUDGET + 2):
            await ann.post("zzzzz")
        assert reactions() == PLAYER_BUDGET
        for number in range(SERVER_BUDGET):
            await world.player(f"Player {number}").post("zzzzz")
        assert reactions() == SERVER_BUDGET
        await ann.post("slate")
    assert "SLATE" in boards(world)[0]


@pytest.mark.bot(read_messages=False)
async def test_without_message_content_the_old_board_stays_a_minute(world, ann, board):
    await ann.reply(board, "slate")
    await world.wait(seconds=59)
    assert len(boards(world)) == 2
    await world.wait(seconds=2)
    assert len(boards(world)) == 1


@pytest.mark.bot(read_messages=False)
async def test_mentioning_the_bots_role_gets_advice(world, ann, board):
    role = world.bot.get_guild(world.guilds[0].id).me.top_role
    with patch.object(discord.Guild, "self_role", role):
        await ann.post(f"{role.mention} slate")
    assert "mentioned my role" in notices(world)[0]


async def test_chat_outside_game_channels_reads_nothing(world, ann, board):
    elsewhere = ann.at(world.new_channel())
    await elsewhere.post("hello")
    await world.wait(minutes=2)
    with patch.object(Services, "read") as read:
        await elsewhere.post("thanks")
    read.assert_not_called()


@pytest.mark.parametrize(
    ("text", "answers"), [("area", 1), ("Wordle 1,657 1/6\n🟩🟩🟩🟩🟩", 0)], ids=["word", "result"]
)
async def test_a_missed_dm_gets_its_board_unless_it_is_a_result(world, ann, text, answers):
    await ann.dm.play("rain")
    with world.bot_offline():
        missed = await ann.dm.post(text)
    await world.wait(seconds=5)
    with world.env._bot_scope():
        world.bot.dispatch("shard_ready", 0)
    await world.wait(seconds=5)
    assert len([each for each in ann.dm.sees() if each.id > missed.id]) == answers
