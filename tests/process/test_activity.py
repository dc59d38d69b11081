"""The Activity in the real process: what signing in takes from Discord, and `Open board`."""

import json

import aiohttp
import pytest

from bot.web import sdk_bundle
from tests.loopback import BotProcess
from tests.loopback.process import ROOT
from tests.process.activity import ENTRY, activity_bot, start

EXCHANGE, INSTANCES = "POST /oauth2/token", "GET */activity-instances/*"


async def call(bot, path, body=None, token=""):
    origin = f"https://{bot.discord.bot.id}.discordsays.com"
    headers = {"Origin": origin, "Authorization": f"Bearer {token}"}
    method = "GET" if body is None else "POST"
    async with aiohttp.request(method, bot.url + path, json=body, headers=headers) as response:
        return await response.json()


async def sign_in(bot, player, instance, code=None):
    code = code or bot.discord.activities.code_for(player)
    return await call(bot, "/api/activity/session", {"code": code, "instance": instance})


async def launch(bot, player, channel):
    return (await sign_in(bot, player, bot.discord.activities.join(player, channel)))["token"]


def calls_to(bot, part):
    return sum(part in call.path for call in bot.discord.calls)


async def test_discord_says_who_signs_in_and_where_and_no_secret_is_kept(tmp_path):
    async with activity_bot(tmp_path) as bot:
        discord, activities = bot.discord, bot.discord.activities
        ann, bob = discord.user("Ann"), discord.user("Bob")
        await start(bot)
        assert (await call(bot, "/api/activity"))["client_id"] == str(discord.bot.id)
        instance, code = activities.join(ann, bot.channel), activities.code_for(ann)
        answer = await sign_in(bot, ann, instance, code)
        assert activities.access_tokens[answer["access_token"]] is ann
        session = await call(bot, "/api/session", token=answer["token"])
        assert session["player"]["name"] == "Ann"
        assert session["server"] == {
            "id": str(bot.channel.guild.id),
            "name": "Club",
            "channel": True,
        }

        asked = calls_to(bot, "activity-instances")
        for bad_code in (code, "made-up"):
            assert "refused that sign-in" in (await sign_in(bot, ann, instance, bad_code))["error"]
        assert calls_to(bot, "activity-instances") == asked
        for player, named in ((bob, instance), (ann, "i-1-gc-2")):
            assert "doesn't list you" in (await sign_in(bot, player, named))["error"]

        for elsewhere in (discord.group_dm(ann, bob), discord.guild(has_bot=False).channel("a")):
            session = await call(bot, "/api/session", token=await launch(bot, ann, elsewhere))
            assert (session["player"]["name"], session["server"]) == ("Ann", None)

        discord.faults.fail("GET /guilds/*/members/*", 404, 10007)
        outsider = await launch(bot, bob, bot.channel)
        assert (
            "only in a channel" in (await call(bot, "/api/activity/match", {}, outsider))["error"]
        )

        token = await launch(bot, bob, bot.channel)
        assert (await call(bot, "/api/activity/match", {}, token))["match"]
        await discord.until(lambda: any("Ann" in each.text for each in bot.channel.history()))
        assert await bot.terminate() == 0
    kept = bot.log.encode() + b"".join(each.read_bytes() for each in tmp_path.glob("wordcode.db*"))
    secrets = [activities.client_secret, code, answer["token"], *activities.access_tokens]
    assert [each for each in secrets if each.encode() in kept] == []
    assert " ERROR " not in bot.log


async def test_each_failure_at_discord_is_a_sentence(tmp_path):
    async with activity_bot(tmp_path) as bot:
        discord, ann = bot.discord, bot.discord.user("Ann")
        bot.env["WORDCODE_SERVERS"] = bot.channel.guild.id
        unlisted = discord.activities.join(ann, discord.guild("Other").channel("general"))
        instance = discord.activities.join(ann, bot.channel)
        await start(bot)
        assert "certain servers" in (await sign_in(bot, ann, unlisted))["error"]
        for route, status in ((EXCHANGE, 502), (INSTANCES, 403)):
            discord.faults.fail(route, status)
            assert "can't reach Discord" in (await sign_in(bot, ann, instance))["error"]
        assert "token" in await sign_in(bot, ann, instance)

        given, discord.activities.client_secret = discord.activities.client_secret, "reset"
        for _ in range(2):
            assert "not finished setting up" in (await sign_in(bot, ann, instance))["error"]

        discord.faults.fail(EXCHANGE, 429)
        asked = calls_to(bot, "oauth2/token")
        for _ in range(2):
            assert "can't reach Discord" in (await sign_in(bot, ann, instance))["error"]
        assert calls_to(bot, "oauth2/token") == asked + 1
        await bot.terminate()
    assert bot.log.count("refused DISCORD_CLIENT_SECRET") == 1
    assert given not in bot.log and " ERROR " not in bot.log


async def test_a_verified_bots_open_board_launches_the_game_that_was_pressed(tmp_path):
    async with activity_bot(tmp_path, verified=True) as bot:
        ann = bot.discord.user("Ann")
        await start(bot)
        practice = await ann.slash(bot.channel, "play", length=7, private=True)
        await ann.slash(bot.channel, "daily")
        assert (await ann.press(practice, "Open board")).instance
        token = await launch(bot, ann, bot.channel)
        first, second = [await call(bot, "/api/activity/opening", {}, token) for _ in range(2)]
        assert first["board"]["rules"]["length"] == 7 and second["board"]["daily"]

        assert "url" in (await ann.slash(bot.channel, "web")).message.buttons["Open board"]
        bot.discord.other_flags = 0
        refused = await ann.press(practice, "Open board")
        assert refused.ephemeral and "url" in refused.message.buttons["Open board"]


async def test_a_launch_that_fails_for_an_unknown_reason_is_reported_as_a_failure(tmp_path):
    async with activity_bot(tmp_path, verified=True) as bot:
        ann = bot.discord.user("Ann")
        await start(bot)
        board = await ann.slash(bot.channel, "daily")
        bot.discord.faults.fail("POST */callback", 404)
        failed = await ann.press(board, "Open board")
        assert "Open board" not in failed.message.buttons and "reference" in failed.text
        assert (await ann.press(board, "Open board")).instance


@pytest.mark.parametrize("lacking", ["verification", "the switch", "the bundle", "the secret"])
async def test_open_board_is_otherwise_a_link(tmp_path, lacking):
    bundle = tmp_path / "missing.js" if lacking == "the bundle" else None
    env = {"DISCORD_CLIENT_SECRET": None} if lacking == "the secret" else {}
    verified = lacking != "verification"
    async with activity_bot(tmp_path, bundle=bundle, verified=verified, env=env) as bot:
        if lacking == "the switch":
            bot.discord.other_flags = 0
        await start(bot)
        board = await bot.discord.user("Ann").slash(bot.channel, "daily")
        assert board.message.buttons["Open board"]["url"].startswith(bot.url)


async def test_check_names_each_missing_step_and_never_the_secret(tmp_path):
    async def activity_line(**env):
        env = bot.env | {"WORDCODE_WEB_URL": "https://localhost"} | env
        check = BotProcess(bot.discord, tmp_path, env=env, command=(ENTRY, "check", "--json"))
        code, said = await check.run()
        assert code == 0 and env["DISCORD_CLIENT_SECRET"] not in said
        (line,) = (each for each in json.loads(said)["checks"] if each["name"] == "activity")
        return f"{line['status']} {line['message']} {line['fix']}"

    async with activity_bot(tmp_path) as bot:
        assert "ok The Activity is set up. The bot is not verified" in await activity_line()
        bot.discord.commands.clear()
        line = await activity_line(WORDCODE_WEB_URL=None)
        assert "Set WORDCODE_WEB_URL" in line and "no Launch entry" in line
        bot.discord.other_flags, bot.discord.application = 0, {}
        line = await activity_line(
            WORDCODE_WEB_URL=bot.url,
            DISCORD_CLIENT_SECRET="hunter2",
            TEST_BUNDLE=tmp_path / "missing.js",
        )
    assert line.startswith("warn")
    faults = ("HTTPS", "refused DISCORD_CLIENT_SECRET", "no redirect", "not enabled")
    for said in (*faults, "make activity", f"--outfile={tmp_path / 'missing.js'}"):
        assert said in line


async def test_check_prints_each_missing_step_beside_its_own_fix(tmp_path):
    async with activity_bot(tmp_path) as bot:
        bot.discord.other_flags, bot.discord.application = 0, {}
        check = BotProcess(bot.discord, tmp_path, env=bot.env, command=(ENTRY, "check"))
        _, said = await check.run()
    https, redirect, enabling = said.partition("warn  activity  ")[2].splitlines()[:3]
    assert https.endswith("only over HTTPS. Give the page an HTTPS address.")
    assert redirect.strip().startswith("The application has no redirect. Add https://127.0.0.1")
    assert enabling.strip().startswith("Activities are not enabled. Enable them at")


def test_the_steps_for_a_pip_install_make_the_same_bundle_as_a_clone():
    package = json.loads((ROOT / "package.json").read_text())
    pinned = {f"{name}@{version}" for name, version in package["devDependencies"].items()}
    assert set(sdk_bundle.PACKAGES) <= pinned
    outfile = sdk_bundle.PATH.relative_to(ROOT).as_posix()
    assert package["scripts"]["activity"] == f"{sdk_bundle.BUNDLING} --outfile={outfile}"
