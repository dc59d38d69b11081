"""What servers and players set up under a release stays in force, and its controls still work.

These are the parts of `story.py` that 9ca2af0 was too early to play.
"""

import pytest

from tests.release.releases import RELEASES
from tests.release.story import WORDLE_RESULT
from tests.release.test_old_messages import shows

pytestmark = pytest.mark.bot(read_messages=True)


@pytest.fixture(params=[each for each in RELEASES if each != "9ca2af0"])
def release(request):
    return request.param


def posted(world, channel, *facts):
    return [each for each in world.public(channel) if shows(each, *facts)]


async def test_a_game_channels_round_is_won_and_the_next_begins(world, old):
    world.draw("ghost")
    await old.ned.at(old.rounds).post("brave")
    assert posted(world, old.rounds, "crane", "brave", "Ned")
    await world.wait(seconds=10)
    await old.mia.at(old.rounds).post("ghost")
    assert posted(world, old.rounds, "ghost", "Mia")


async def test_a_dailys_card_is_edited_and_its_recap_follows(world, old):
    (card,) = world.public(old.recaps)
    await old.press(old.ned.at(old.recaps), "wc:daily")
    await old.ned.guess("crane", "moist")
    await world.wait(minutes=1)
    assert shows(card, "Mia", "1/6", "Ned", "2/6")
    assert len(world.public(old.recaps)) == 1
    await world.wait(days=1)
    assert posted(world, old.recaps, "recap", "Mia", "Ned")


async def test_a_grid_is_shown_again_and_hidden(old):
    ned = old.ned.at(old.recaps)
    assert not shows(await ned.press_id("wc:show-grid:1"), "hidden")
    assert shows(await ned.press_id("wc:show-grid:0"), "hidden")


async def test_stopped_recaps_stay_stopped(world, old):
    before = {each.id for each in world.public(old.stopped)}
    await old.pam.daily("moist")
    for _ in range(2):
        await world.wait(days=1)
    await world.wait(days=5)
    assert {each.id for each in world.public(old.stopped)} == before


async def test_a_server_with_no_recap_channel_gets_cards_from_now_on(world, old):
    await old.tom.daily("moist")
    assert posted(world, old.classroom, "Tom", "1/6", "stop_recap")


async def test_a_weeks_winners_are_not_posted_twice_and_lead_to_their_board(world, old):
    before = len(world.public(old.channel))
    await world.wait(minutes=2)
    assert len(world.public(old.channel)) == before
    assert shows(await old.bob.press_id("wc:open-leaderboard:last-week"), "Ann")


async def test_the_leaderboards_menus_still_choose(old):
    (board,) = [each for each in old.lea.sees() if "wc:choose-period:daily" in each.custom_ids]
    assert shows(await old.lea.choose(board, "choose-board", "wordle"), "Ned")
    board = next(
        each for each in old.ann.sees() if "wc:choose-period:challenges" in each.custom_ids
    )
    assert shows(await old.ann.choose(board, "choose-period", "week"), "Kim")


async def test_a_results_channel_keeps_its_results_and_records_more(old):
    assert (await old.mia.at(old.results).post(WORDLE_RESULT)).reactions == ["✅"]
    assert shows(await old.lea.slash("leaderboard", board="wordle"), "Mia", "Ned")


async def test_a_ban_holds_until_it_is_lifted(world, old):
    oli = old.oli.at(old.rounds)
    await oli.guess("brave")
    assert not posted(world, old.rounds, "brave")
    await old.lea.slash("server unban", player=oli)
    await oli.guess("brave")
    assert posted(world, old.rounds, "brave", "Oli")


async def test_blocked_words_stay_blocked(world, old):
    assert shows(await old.lea.slash("server blocked"), "bread", "toast")
    assert (await old.ned.at(old.rounds).post("bread")).reactions == ["❌"]
    assert not (await old.ned.play("plant", "toast")).buttons


async def test_badges_are_kept(old):
    assert shows(await old.mia.slash("stats"), "First try")
    assert not shows(await old.mia.dm.play("rain", "rain"), "First try")


async def test_a_reminder_comes_again_until_it_is_stopped(world, old):
    gus = old.gus.dm
    last = gus.sees()[-1].id
    await world.wait(hours=23)
    (reminder,) = [each for each in gus.sees() if each.id > last and shows(each, "daily")]
    await gus.press(reminder, "Stop")
    last = gus.sees()[-1].id
    await world.wait(days=1)
    assert gus.sees()[-1].id <= last


async def test_an_old_reminder_starts_the_daily_and_stops_reminders(world, old):
    gus = old.gus.dm
    await old.press(gus, "wc:daily")
    assert shows(await gus.guess("moist"), "moist", "daily")
    await gus.press_id("wc:stop-reminders")
    last = gus.sees()[-1].id
    await world.wait(hours=23)
    assert gus.sees()[-1].id == last


async def test_a_game_from_a_word_list_goes_on(world, old):
    board = await old.tom.guess("osmosis")
    assert shows(board, "process", "osmosis")
    assert shows(await old.tom.press(board, "Play again"), "An enzyme in yeast")
    _, results = await (await old.sue.slash("list results", name="Biology")).file()
    assert b"Tom,osmosis,2" in results.replace(b'"', b"")


async def test_the_form_for_a_word_list_is_still_taken(old):
    opened = await old.sue.member.slash(old.classroom, "list add", name="Other")
    opened._interaction.modal = old.forms["wc:list-form:es:Names"]
    assert shows(await old.sue.submit(opened, "Begoña, Íñigo, Zelda"), "Names", "3", "Spanish")


async def test_a_game_in_german_goes_on(old):
    tom = old.tom.at(old.german)
    question = await tom.guess("küste")  # He has just guessed in another channel.
    await tom.press(question, question.buttons[0])
    assert shows(await tom.guess("grüße"), "schön", "küste", "Tom")
    assert shows(await old.tom.at(old.german).slash("share"), "3/10")


async def test_a_game_of_several_boards_goes_on(old):
    await old.uma.dm.guess("plant", "bread", "lunch")
    assert shows(await old.uma.dm.slash("share"), "4/9")


async def test_the_panels_buttons_change_the_settings(world, old):
    panel = await old.pam.press_id("wc:set-family-friendly:1")
    assert "wc:set-family-friendly:0" in panel.custom_ids
    assert "wc:set-quiet:0" in (await old.pam.press_id("wc:set-quiet:1")).custom_ids
    assert f"<#{old.lounge.id}>" in await old.press(
        old.lea, f"wc:set-recap-channel:{old.lounge.id}"
    )
    world.draw("rain")
    await old.ann.press_id(f"wc:set-game-channel:{old.channel.id}")
    assert f"<#{old.channel.id}>" in await old.ann.slash("server settings")


@pytest.mark.parametrize("menu", ["set-game-channel", "set-recap-channel"])
async def test_the_panels_menus_choose_a_channel(old, menu):
    panel = next(each for each in old.lea.sees() if f"wc:{menu}" in each.custom_ids)
    await old.lea.choose(panel, menu, old.lounge)
    assert f"<#{old.lounge.id}>" in panel


async def test_the_welcome_starts_games_and_opens_the_panel(old):
    assert "Guess" in (await old.zoe.press_id("wc:play")).buttons
    assert shows(await old.zoe.press_id("wc:daily"), "daily")
    assert "Type the word" in (await old.zoe.press_id("wc:challenge")).buttons
    assert "wc:set-quiet:1" in (await old.val.press_id("wc:set-up")).custom_ids


async def test_offered_languages_are_taken(old):
    await old.zoe.press_id("wc:use-language:fr")
    assert shows(await old.zoe.dm.slash("play"), "Français")
    await old.val.press_id("wc:set-language:es")
    assert shows(await old.wes.slash("play"), "Español")


async def test_a_moderator_sees_secrets(old):
    assert shows(await old.val.press_id("wc:see-secret-now:8"), "rain")
    assert shows(await old.val.press_id("wc:see-secret:10"), "gold")


async def test_challengers_are_blocked_and_allowed_again(old):
    async def may_challenge(opponent):
        return "Type the word" in (await old.wes.slash("challenge", opponent=opponent)).buttons

    await old.zoe.press_id("wc:refuse-setter:10")
    assert not await may_challenge(old.zoe)
    assert not await may_challenge(old.xia)
    await old.xia.press_id("wc:allow-setter:9")
    assert await may_challenge(old.xia)


async def test_a_held_secret_is_used(world, old):
    await old.press(old.xia, "wc:secret-held:11")
    await old.zoe.press(world.public(old.lobby)[-1], "Accept")
    await old.zoe.guess("zelda")
    assert shows(await old.zoe.slash("share"), "1/10")


async def test_the_solver_helps_with_an_open_game_once_the_player_agrees(old):
    solution = await old.press(old.yan, "wc:solve-assisted")
    assert shows(solution, "crane", "assisted")
    assert "Add a row" in solution.buttons
