"""Game channels over the wire, with and without Message Content, under a channel's rate limit."""

import asyncio
import math

import pytest
import pytest_asyncio

from tests.loopback import BotProcess, Discord
from tests.process.probes import MISSES, TIMEOUT, game_of, rows_on, secret_of
from tests.storage.audit import faults_in, query

pytestmark = pytest.mark.asyncio(loop_scope="module")

FIRST, SECOND, THIRD, _ = MISSES


@pytest_asyncio.fixture(
    scope="module", loop_scope="module", params=[True, False], ids=["intent", "no intent"]
)
async def shared_bot(request, tmp_path_factory):
    env = {"WORDCODE_LETTER_TILES": "false"}
    command = ("tests.process.patched_entry_points:deleting_old_boards_at_once", "run")
    async with Discord(message_content=request.param, limit_messages=True) as discord:
        discord.patience = TIMEOUT
        folder = tmp_path_factory.mktemp("bot")
        async with BotProcess(discord, folder, env=env, command=command) as bot:
            yield bot


@pytest.fixture
def bot(shared_bot):
    start = len(shared_bot.log)
    yield shared_bot
    shared_bot.discord.faults.clear()
    assert " ERROR " not in shared_bot.log[start:]
    assert [call for call in shared_bot.discord.refused if call.status == 429] == []
    assert faults_in(shared_bot.database) == {}


@pytest_asyncio.fixture(loop_scope="module")
async def board(bot, discord, channel, ann):
    """The first board of a new game channel, once the bot has recorded it."""
    channel.guild.permit(ann, manage_guild=True)
    await ann.slash(channel, "server channel", game=True, length=4)
    board = await only_board(channel, [])
    await recorded(bot, board)
    discord.calls.clear()
    return board


def guess(player, channel, word):
    """Type a word in the way that works with this bot's intents."""
    discord = channel.discord
    return player.say(channel, word if discord.message_content else f"{discord.bot.mention} {word}")


def boards(channel):
    return [message for message in channel.history() if message.embeds]


def calls_in(channel):
    """The bot reads a channel once when it meets the server, and that read may come at any time."""
    methods = [call.method for call in channel.discord.calls if str(channel.id) in call.path]
    if "GET" in methods:
        methods.remove("GET")
    return methods


async def only_board(channel, rows):
    def is_shown():
        return [rows_on(board) for board in boards(channel)] == [list(rows)]

    await channel.discord.until(is_shown, f"one board with {rows}")
    return boards(channel)[0]


async def stored(bot, sql, *values):
    async with asyncio.timeout(TIMEOUT):
        while not query(bot.database, sql, *values):
            await asyncio.sleep(0.01)


async def recorded(bot, board):
    await stored(bot, "SELECT 1 FROM boards WHERE message_id = ?", board.id)


async def saved(bot, game_id, word):
    await stored(bot, "SELECT 1 FROM guesses WHERE game_id = ? AND code = ?", game_id, word)


async def test_a_burst_counts_in_order_with_one_board_in_flight(bot, discord, channel, board):
    sending = discord.faults.hold(f"POST /channels/{channel.id}/messages")
    guess(discord.user("First"), channel, FIRST)
    await discord.until(lambda: not sending.times)
    for word in MISSES[1:]:
        guess(discord.user(word), channel, word)
    await saved(bot, game_of(board), MISSES[-1])
    assert calls_in(channel) == ["POST"]
    sending.release()
    await only_board(channel, MISSES)
    assert calls_in(channel).count("POST") == 2


async def test_words_after_the_winning_one_in_a_burst_are_ignored(bot, discord, channel, board):
    secret = secret_of(bot, board)
    words = {"Ann": FIRST, "Bob": secret, "Cat": SECOND, "Dan": secret}
    typed = [guess(discord.user(name), channel, word) for name, word in words.items()]
    finished = await only_board(channel, [FIRST, secret])
    assert "Bob got it in 2!" in finished.text
    assert channel.history() == [*typed, finished]
    assert not any(message.reactions for message in typed)


async def test_a_reply_guesses_if_the_bot_can_read_it(discord, channel, board, ann, bob):
    ann.say(channel, FIRST, reply_to=board, ping=False)
    typo = bob.say(channel, "aeio", reply_to=board)
    bob.say(channel, SECOND, reply_to=board)
    await only_board(channel, [FIRST, SECOND] if discord.message_content else [SECOND])
    await discord.until(lambda: typo.reactions == ["❓"])


async def test_a_kill_in_the_pause_still_starts_the_next_round(bot, channel, board, ann):
    secret = secret_of(bot, board)
    guess(ann, channel, secret)
    finished = await only_board(channel, [secret])
    await bot.restart()
    following = await channel.message(after=finished)
    assert boards(channel) == [finished, following]
    assert "Guess" in following.buttons and rows_on(following) == []
    assert ((following.id - finished.id) >> 22) / 1000 > 5


async def test_a_guess_saved_just_before_a_kill_is_shown_after_it(bot, channel, board, ann):
    bot.discord.faults.fail(f"POST /channels/{channel.id}/messages", 502, times=math.inf)
    guess(ann, channel, FIRST)
    await bot.discord.until(lambda: calls_in(channel))
    await bot.kill()
    bot.discord.faults.clear()
    await bot.start()
    await only_board(channel, [FIRST])


async def test_a_form_costs_one_call(bot, discord, channel, board, ann):
    form = await ann.press(board, "Guess")
    submitted = await ann.submit(form, FIRST)
    await stored(bot, "SELECT 1 FROM boards WHERE message_id = ? AND stage = 1", board.id)
    assert boards(channel) == [board] and rows_on(board) == [FIRST]
    assert sum(submitted.token in call.path for call in discord.calls) == 1
    assert calls_in(channel) == []


async def test_a_typed_word_overtakes_a_forms_edit(discord, channel, board, ann, bob):
    form = await ann.press(board, "Guess")
    editing = discord.faults.hold("POST */callback")
    submitting = asyncio.create_task(ann.submit(form, FIRST))
    await discord.until(lambda: not editing.times)
    guess(bob, channel, SECOND)
    await only_board(channel, [FIRST, SECOND])
    editing.release()
    await submitting
    guess(ann, channel, THIRD)
    await only_board(channel, [FIRST, SECOND, THIRD])


async def test_a_form_overtakes_a_typed_words_board(bot, discord, channel, board, ann, bob):
    form = await ann.press(board, "Guess")
    sending = discord.faults.hold(f"POST /channels/{channel.id}/messages")
    guess(bob, channel, FIRST)
    await discord.until(lambda: not sending.times)
    await ann.submit(form, SECOND)
    sending.release()
    await only_board(channel, [FIRST, SECOND])


async def test_sigterm_sends_the_board_that_is_waiting(bot, channel, board, ann):
    guess(ann, channel, FIRST)
    await saved(bot, game_of(board), FIRST)
    code = await bot.terminate()
    shown = [rows_on(each) for each in boards(channel)]
    await bot.start()
    assert (code, shown) == (0, [[FIRST]])


async def test_chat_is_never_stored_or_logged(bot, discord, channel, board, ann, bob):
    for chat in ("xylophonist", "my xylophonist is late", f"{discord.bot.mention} hi xylophonist"):
        ann.say(channel, chat)
        ann.say(channel, chat, reply_to=board)
    guess(bob, channel, FIRST)
    await only_board(channel, [FIRST])
    assert calls_in(channel) == ["POST", "DELETE"]
    files = b"".join(path.read_bytes() for path in bot.directory.glob("wordcode.db*"))
    assert FIRST.encode() in files
    assert b"xylophonist" not in files.lower() and "xylophonist" not in bot.log.lower()
