"""`wordcode setup`, as a real process and in a real terminal."""

import stat

import pytest

from tests.loopback import BotProcess, Discord
from tests.loopback.application import MEMBERS
from tests.loopback.places import INVITED
from tests.process.probes import TIMEOUT
from tests.process.terminal import Terminal

CTRL_C = "\x03"
ASKS_TOKEN, ASKS_CHANGES = "stays hidden):", "Make these changes? [Y/n]:"
MANAGE_ROLES = 1 << 28


@pytest.fixture
async def discord():
    async with Discord() as discord:
        yield discord


@pytest.fixture
def wordcode(discord, tmp_path):
    def command(*arguments, **env):
        return BotProcess(discord, tmp_path, env=env, command=("bot.cli:app", *arguments))

    return command


@pytest.fixture
def env_file(tmp_path):
    return tmp_path / ".env"


def edits(discord):
    return [call.body for call in discord.calls if call.method != "GET"]


def install(scopes, permissions=0):
    return {"oauth2_install_params": {"scopes": scopes, "permissions": str(permissions)}}


async def test_run_offers_setup_which_names_mistakes_and_ends_in_a_game(
    discord, wordcode, env_file
):
    secret, ann, channel = "s3cret-_" * 4, discord.user("Ann"), discord.guild().channel()
    async with Terminal(wordcode("run", DISCORD_TOKEN=None, WORDCODE_LETTER_TILES="false")) as tty:
        await tty.answer("Set it up now? [Y/n]:", "\n")
        await tty.answer(ASKS_TOKEN, f"{secret}\n")
        await tty.answer(ASKS_TOKEN, "123456789012345678\n")
        await tty.answer(ASKS_TOKEN, f'  "Bot {discord.token}" \n')
        await tty.answer(ASKS_CHANGES, "y\n")
        await discord.until(lambda: discord.gateway.intents.message_content, seconds=TIMEOUT)
        assert "Guess" in (await ann.slash(channel, "play")).message.buttons
        tty.type(CTRL_C)
        assert await tty.exit_code() == 0
    assert "Client Secret" in tty.screen and "Application ID" in tty.screen
    assert f"oauth2/authorize?client_id={discord.bot.id}" in tty.screen
    assert discord.token not in tty.screen and secret not in tty.screen
    assert env_file.read_text() == f"DISCORD_TOKEN={discord.token}\n"
    assert stat.S_IMODE(env_file.stat().st_mode) == 0o600


async def test_yes_makes_every_change_and_a_second_run_makes_none(discord, wordcode, env_file):
    code, said = await wordcode("setup", "--yes").run()
    assert code == 0 and "Made 5 changes" in said and discord.token not in said
    assert discord.message_content and discord.application.keys() == {"icon", "description"}
    assert discord.installs == {
        "0": install(["bot", "applications.commands"], INVITED),
        "1": install(["applications.commands"]),
    }
    discord.calls.clear()
    env_file.chmod(0o644)
    code, said = await wordcode("setup", DISCORD_TOKEN=None).run()
    assert code == 0 and "needs no changes" in said and f"permissions={INVITED}" in said
    assert edits(discord) == [] and stat.S_IMODE(env_file.stat().st_mode) == 0o600


async def test_nothing_that_the_owner_has_set_is_removed(discord, wordcode):
    discord.other_flags = MEMBERS
    discord.application = {"icon": "mine", "description": "Mine"}
    user_install = install(["applications.commands", "identify"])
    discord.installs = {"0": install(["guilds", "bot"], MANAGE_ROLES), "1": user_install}
    assert (await wordcode("setup", "--yes").run())[0] == 0
    assert discord.message_content and discord.other_flags == MEMBERS
    assert discord.application == {"icon": "mine", "description": "Mine"}
    assert discord.installs == {
        "0": install(["guilds", "bot", "applications.commands"], INVITED | MANAGE_ROLES),
        "1": user_install,
    }


async def test_a_custom_install_url_and_a_choice_not_to_read_are_kept(discord, wordcode):
    discord.application["custom_install_url"] = "https://example.com/add"
    code, said = await wordcode("setup", "--yes", WORDCODE_READ_MESSAGES="false").run()
    assert code == 0 and "custom install URL" in said and "1" in discord.installs
    assert discord.application["custom_install_url"] == "https://example.com/add"
    assert not discord.message_content


@pytest.mark.parametrize("answer", ["refused", "ignored"])
async def test_a_change_that_is_not_made_is_explained_and_the_rest_are_made(
    discord, wordcode, answer
):
    if answer == "refused":
        discord.faults.fail("PATCH /applications/@me", 400, 50035)
    else:
        discord.verified = True
    code, said = await wordcode("setup", "--yes").run()
    assert code == 1 and "Made 4 changes" in said and "oauth2/authorize" in said
    assert f"applications/{discord.bot.id}/bot and turn on Message Content Intent" in said


async def test_with_no_terminal_it_says_what_to_do_and_changes_nothing(discord, wordcode, env_file):
    code, said = await wordcode("setup", DISCORD_TOKEN=None).run()
    assert code == 1 and "no terminal" in said and not env_file.exists()
    code, said = await wordcode("setup", "--yes", DISCORD_TOKEN="a-wrong-token").run()
    assert code == 1 and "refused" in said and "a-wrong" not in said and not env_file.exists()
    code, said = await wordcode("setup", discord.token).run()
    assert code == 1 and "no argument" in said and discord.token not in said
    code, said = await wordcode("setup").run()
    assert code == 1 and "wordcode setup --yes" in said and edits(discord) == []


async def test_an_outage_is_not_blamed_on_the_token(discord, wordcode):
    discord.faults.fail("GET /users/@me", 503)
    code, said = await wordcode("setup", "--yes").run()
    assert code == 1 and "cannot be reached" in said and said.count("\n") == 1


async def test_ctrl_c_at_either_question_changes_nothing_on_discord(discord, wordcode, env_file):
    async with Terminal(wordcode("setup", DISCORD_TOKEN=None)) as first:
        await first.answer(ASKS_TOKEN, CTRL_C)
        assert await first.exit_code() != 0
    assert not env_file.exists()
    async with Terminal(wordcode("setup")) as second:
        await second.answer(ASKS_CHANGES, CTRL_C)
        assert await second.exit_code() != 0
    assert "Traceback" not in first.screen + second.screen and edits(discord) == []


async def test_a_stale_token_in_the_environment_is_noticed(discord, wordcode, env_file):
    async with Terminal(wordcode("setup", DISCORD_TOKEN="a-stale-token")) as tty:
        await tty.answer(ASKS_TOKEN, f"{discord.token}\n")
        await tty.answer(ASKS_CHANGES, "n\n")
        assert await tty.exit_code() == 1
    assert "unset DISCORD_TOKEN" in tty.screen and "oauth2/authorize" in tty.screen
    assert discord.token in env_file.read_text() and edits(discord) == []


async def test_a_token_in_the_file_is_replaced_only_if_it_no_longer_works(
    discord, wordcode, env_file
):
    env_file.write_text("DISCORD_TOKEN=another-token\n")
    discord.other_tokens.add("another-token")
    code, said = await wordcode("setup", "--yes").run()
    assert code == 0 and "overrides another token" in said and "another-" in env_file.read_text()
    discord.other_tokens.clear()
    await wordcode("setup", "--yes").run()
    assert env_file.read_text() == f"DISCORD_TOKEN={discord.token}\n"
