import asyncio

import pytest
import pytest_asyncio

from tests.loopback import BotExited, BotProcess, Discord, NotOffered
from tests.loopback.launch import guard

TINY_BOT = ["tests.loopback.tiny_bot:main"]

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def bot(tmp_path_factory):
    async with (
        Discord(shards=2, user_installs=True) as discord,
        BotProcess(discord, tmp_path_factory.mktemp("bot"), command=TINY_BOT) as bot,
    ):
        yield bot


@pytest.fixture
def discord(bot):
    bot.discord.calls.clear()
    return bot.discord


@pytest.fixture
def channel(discord):
    return discord.guild().channel()


@pytest.fixture
def ann(discord):
    return discord.user("Ann")


async def refusals(discord, count):
    await discord.until(lambda: len(discord.refused) >= count)
    return [call.error["code"] for call in discord.refused]


async def test_a_form_left_open_works_after_a_kill(bot, channel, ann):
    board = await ann.slash(channel.guild.thread(channel), "play")
    form = await ann.press(board, "Guess")
    await bot.restart()
    await ann.submit(form, "rain")
    assert board.text == "RAIN"
    assert await ann.complete(channel, "play", text="ra") == [{"name": "rain", "value": "rain"}]


async def test_a_follow_up_keeps_the_visibility_of_its_defer(channel, ann):
    with pytest.raises(NotOffered):
        await ann.slash(channel, "server export")
    channel.guild.permit(ann, manage_guild=True)
    reply = await ann.slash(channel, "server export")
    assert (reply.text, reply.message.files) == ("tile", {"data.json": b"{}"})
    assert (channel.history(), channel.history(ann)) == ([], [reply.message])


async def test_dms_work_until_they_are_closed(channel, ann):
    assert (await ann.dm("rain")).text == "RAIN"
    assert ann.dms.history()[0].reactions == ["👍"]
    ann.close_dms()
    assert (await ann.slash(channel, "post", text="Hello", to=ann)).text == "50007"


async def test_channel_routes_follow_discords_rules(channel, ann):
    await ann.slash(channel, "post", text=f"@everyone {ann.mention}")
    message = await channel.message("@everyone")
    assert message.pings == {"everyone", ann.id}
    assert (await ann.menu(channel, "Tidy", message)).text == "True ['done', '10008']"
    assert (await ann.slash(channel, "post", text="x" * 2001)).text == "50035"
    channel.bot_permissions.send_messages = False
    assert (await ann.slash(channel, "post", text="Hello")).text == "50013"


async def test_a_user_install_can_only_answer(discord, channel, ann):
    channel.guild.remove_bot()
    for place in (channel, discord.guild(has_bot=False).channel()):
        assert (await ann.slash(place, "post", text="Hello")).text == "50001"
    assert not (await ann.slash(discord.group_dm(ann), "play")).ephemeral
    channel.guild.permit(ann, use_external_apps=False)
    assert (await ann.slash(channel, "play")).ephemeral


async def test_play_survives_a_drop_a_repeat_and_a_rate_limit(discord, channel, ann):
    discord.gateway.drop()
    discord.faults.deliver_twice()
    discord.faults.fail("POST */callback", 429)
    await ann.slash(channel, "play")
    assert await refusals(discord, 2) == [0, 40060]
    assert len(channel.history()) == 1
    await discord.until(lambda: discord.gateway.resumes == 2)
    discord.gateway.drop(resumable=False)
    await discord.until(lambda: discord.gateway.connected)


async def test_late_calls_are_refused(discord, channel, ann, monkeypatch):
    delay = discord.faults.delay("PATCH */@original", 0.2)
    tidying = asyncio.create_task(ann.menu(channel, "Tidy", ann.say(channel, "Hello")))
    await discord.until(lambda: not delay.times)
    channel.history()[-1].interaction.expire()
    assert (await refusals(discord, 3))[-1] == 50027
    tidying.cancel()
    monkeypatch.setattr(discord, "response_seconds", 0)
    monkeypatch.setattr(discord, "patience", 0.05)
    with pytest.raises(TimeoutError, match="an answer to <Ann's play"):
        await ann.slash(channel, "play")
    monkeypatch.setattr(discord, "patience", Discord.patience)
    assert (await refusals(discord, 4))[-1] == 10062


@pytest.mark.parametrize(
    ("env", "complaint"),
    [({"DISCORD_TOKEN": "wrong"}, "LoginFailure"), ({}, "CommandSyncFailure.*50035")],
)
async def test_a_refused_start_shows_the_log(tmp_path, env, complaint):
    async with Discord() as discord:
        with pytest.raises(BotExited, match=complaint):
            await BotProcess(discord, tmp_path, env=env, command=TINY_BOT).start()


async def test_the_launcher_allows_only_loopback():
    # The hook is called as a plain function: no socket is opened.
    for host in ("127.0.0.1", "::1", "localhost"):
        guard("socket.connect", (None, (host, 80)))
    for host in ("192.0.2.1", "2001:db8::1", "127.0.0.1.invalid", ""):
        with pytest.raises(PermissionError):
            guard("socket.connect", (None, (host, 80)))
        with pytest.raises(PermissionError):
            guard("socket.getaddrinfo", (host, 80))
