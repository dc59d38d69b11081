"""Playing a game in the browser."""

import pytest
from playwright.async_api import expect

from bot.services.accounts import preferences
from bot.services.challenges import create
from bot.services.play import guessing
from bot.services.play.game_options import GameOptions


async def test_a_guest_plays_the_game_that_the_address_names(site, tabs):
    site.draw("crane")
    tab = await tabs.open("/play?length=5&guesses=6")
    await tab.guess("react")
    await tab.guess("crane")
    assert await tab.rows() == ["REACT YYGYB", "CRANE GGGGG"]
    await expect(tab.page.get_by_role("heading", name="You got it in 2!")).to_be_visible()
    await tab.check_accessible()


async def test_a_link_from_discord_opens_the_daily(tabs):
    tab = await tabs.player("Ann")
    await expect(tab.page.get_by_role("heading", level=1)).to_contain_text("Daily")
    await tab.check_accessible()


async def test_the_keys_on_the_screen_play_and_remember_their_marks(site, tabs):
    site.draw("crane")
    tab = await tabs.open(has_touch=True)
    for key in (*"REACX", "Backspace", "T", "Enter"):
        await tab.button(key).tap()
    await expect(tab.button("A")).to_have_accessible_description("in the right place")
    await expect(tab.button("T")).to_have_accessible_description("not in the word")
    assert await tab.rows() == ["REACT YYGYB"]


async def test_a_refused_row_shakes_says_why_and_is_kept(tabs):
    tab = await tabs.open(reduced_motion="no-preference")
    await tab.record_animations()
    await tab.enter("zzzzz")
    await expect(tab.toast).to_have_text("ZZZZZ isn't in the word list. Try another word.")
    await tab.expect_animation("shake")
    await tab.expect_typed("ZZZZZ")


async def test_tiles_turn_unless_motion_is_reduced(site, tabs):
    site.draw("crane")
    tab = await tabs.open(reduced_motion="no-preference")
    await tab.record_animations()
    await tab.guess("slate")
    await tab.expect_animation("turn")
    await tab.page.emulate_media(reduced_motion="reduce")
    await tab.guess("react")
    assert await tab.page.evaluate("document.getAnimations().length") == 0


async def test_a_screen_reader_hears_the_marks_and_the_known_greens(site, tabs):
    site.draw("crane")
    tab = await tabs.open()
    await tab.guess("slate")
    marks = "SLATE: S absent, L absent, A right, T absent, E right."
    await expect(tab.page.get_by_role("status").last).to_have_text(f"{marks} 5 guesses left.")
    await expect(tab.board.get_by_role("img", name=marks)).to_be_visible()
    await expect(tab.board.get_by_role("img", name="Known: blank blank A blank E")).to_be_visible()
    faint = "(tiles) => tiles.map((tile) => getComputedStyle(tile, '::before').content)"
    assert (await tab.board.locator(".current .tile").evaluate_all(faint))[2::2] == ['"A"', '"E"']


async def test_words_typed_without_a_pause_are_all_played(site, tabs):
    site.draw("crane")
    tab = await tabs.open()
    await expect(tab.board).to_be_visible()
    await tab.page.keyboard.type("slate\nreact\ncrane\n")
    await expect(tab.button("Play again")).to_be_visible()
    assert [row[:5] for row in await tab.rows()] == ["SLATE", "REACT", "CRANE"]


async def test_accents_become_the_languages_letters(tabs):
    tab = await tabs.open("about:blank")
    for language, typed, shown in (
        ("es", "ÑaÚ1", "ÑAU"),
        ("fr", "œÉç", "OEEC"),
        ("de", "äßé", "ÄẞE"),
        ("tr", "Iİış", "IİIŞ"),
        ("ru", "ЁжqЙ", "ЕЖЙ"),
    ):
        await tab.page.goto(f"/play?language={language}")
        await expect(tab.board).to_be_visible()
        await tab.page.keyboard.type(typed)
        await tab.expect_typed(shown)


async def test_a_letter_of_another_alphabet_is_explained(tabs):
    tab = await tabs.open("about:blank")
    for options, typed, kept, advice in (
        ("language=en", "cжr", "CR", "only the letters A to Z"),
        ("language=ru", "дqа", "ДА", "the Russian alphabet"),
        ("rules=colours", "rжg", "RG", "pegs as letters"),
    ):
        await tab.page.goto(f"/play?{options}")
        await expect(tab.board).to_be_visible()
        await tab.page.keyboard.type(f"{typed[0]} -")
        assert await tab.toast.count() == 0
        await tab.page.keyboard.type(typed[1:])
        await expect(tab.toast).to_contain_text(advice)
        await tab.expect_typed(kept)


async def test_a_dead_key_makes_one_letter(tabs):
    tab = await tabs.open("/play?language=es")
    await expect(tab.board).to_be_visible()
    await tab.button("Menu").focus()
    keyboard = await tab.page.context.new_cdp_session(tab.page)
    await keyboard.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Dead"})
    accent = {"text": "~", "selectionStart": 1, "selectionEnd": 1}
    await keyboard.send("Input.imeSetComposition", accent)
    await keyboard.send("Input.insertText", {"text": "ñ"})
    await tab.page.keyboard.type("u")
    await tab.expect_typed("ÑU")


async def test_a_game_is_chosen_played_and_begun_again_by_keyboard_alone(site, tabs):
    site.draw("crane", "moist", "plumb")
    tab = await tabs.open()
    keyboard = tab.page.keyboard
    await expect(tab.board).to_be_visible()
    await tab.tab_to("New game", "Shift+Tab")
    await keyboard.press("Enter")
    await expect(tab.dialog.get_by_role("radio", name="Word Code")).to_be_focused()
    for _ in range(4):
        await keyboard.press("ArrowDown")
    await tab.tab_to("Start")
    await keyboard.press("Enter")
    await expect(tab.page).to_have_title("Lingo · Word Code")
    await tab.guess("moist")
    await expect(tab.button("Play again")).to_be_visible()
    await tab.tab_to("Play again")
    await keyboard.press("Enter")
    await expect(tab.page.get_by_text("It starts with P.")).to_be_visible()


async def test_the_lesson_is_shown_once_and_the_typed_row_outlives_a_reload(tabs):
    tab = await tabs.open()
    lesson = tab.page.get_by_role("region", name="How to play")
    await expect(lesson).to_be_visible()
    await tab.page.keyboard.type("cra")
    await expect(lesson).to_be_hidden()
    await tab.page.reload()
    await tab.expect_typed("CRA")
    await expect(lesson).to_be_hidden()


@pytest.mark.parametrize("rules", ["word", "jotto"], ids=["with tiles", "without tiles"])
async def test_got_it_puts_the_lesson_away(tabs, rules):
    tab = await tabs.open(f"/play?rules={rules}")
    await tab.press("Got it")
    await expect(tab.page.get_by_role("region", name="How to play")).to_be_hidden()


async def test_the_lesson_shows_letters_of_the_games_alphabet(tabs):
    tab = await tabs.open("/play?language=ru")
    await expect(tab.page.locator(".legend .tile")).to_have_text(list("абв".upper()))


async def test_the_browsers_time_zone_is_offered_to_a_player_who_has_none(site, tabs):
    tab = await tabs.player("Ann", timezone_id="America/Sao_Paulo")
    await tab.press("Use it")
    await expect(tab.toast).to_have_text("Your time zone is now America/Sao Paulo.")
    assert (await site.services.read(preferences.stored, tab.actor)).zone == "America/Sao_Paulo"
    await tab.page.reload()
    await expect(tab.board).to_be_visible()
    await expect(tab.button("Use it")).to_be_hidden()


async def test_a_zone_has_the_readers_name(site, tabs):
    tab = await tabs.player("Ann", timezone_id="Europe/Vienna", locale="de")
    offer = tab.page.locator(".offer")
    await expect(offer).to_contain_text("Wien")
    await offer.locator(".primary").click()
    await expect(tab.toast).to_contain_text("Wien")
    assert (await site.services.read(preferences.stored, tab.actor)).zone == "Europe/Vienna"


async def test_the_daily_can_be_made_hard_before_its_first_guess(site, tabs):
    site.draw("crane")
    tab = await tabs.player("Ann")
    await tab.press("Menu")
    await tab.dialog.get_by_label("Hard mode").check()
    await expect(tab.page.get_by_role("main")).to_contain_text("hard mode")
    await tab.page.keyboard.press("Escape")
    await tab.guess("slate")
    await tab.enter("moist")
    await expect(tab.toast).to_contain_text("Hard mode")


async def test_a_race_is_joined_from_the_menu(site, tabs):
    site.draw("rain")
    await site.write(await site.new_actor("Bob"), create.start_race, GameOptions())
    tab = await tabs.player("Ann")
    await tab.press("Menu")
    await tab.dialog.get_by_role("button", name="Bob's race").click()
    await expect(tab.page).to_have_title("Bob's race · Word Code")
    await tab.guess("rain")
    assert await tab.rows() == ["RAIN GGGG"]


async def test_an_address_that_names_no_game_says_why(tabs):
    tab = await tabs.open("/play?length=40")
    await expect(tab.toast).to_have_text("Word Code is played with 3 to 11 letters.")
    await expect(tab.board).to_be_visible()


async def test_a_link_says_so_when_it_gives_up_a_game_that_has_guesses(tabs):
    tab = await tabs.open("/play?length=4")
    await expect(tab.board).to_be_visible()
    for _ in ("in place of a game with no guess", "the same game again"):
        await tab.page.goto("/play?length=5")
        await expect(tab.board).to_be_visible()
        assert "gave up" not in await tab.page.content()
        if not await tab.rows():
            await tab.guess("aahed")
    await tab.page.goto("/play?length=6")
    await expect(tab.toast).to_have_text("This link gave up your earlier practice game.")


@pytest.mark.parametrize("question", ["Hint", "Give up"])
async def test_a_win_in_chat_closes_a_dialog_about_the_open_game(site, tabs, question):
    site.draw("crane")
    tab = await tabs.player("Ann")
    await tab.guess("react")
    await tab.press(question)
    await expect(tab.button("Keep playing")).to_be_visible()
    await site.write(tab.actor, guessing.guess_here, "crane")
    await expect(tab.dialog).to_be_hidden()
    await expect(tab.button("Share")).to_be_visible()
