"""Setting a word, sending its link, and playing it as a guest."""

import json

import pytest
from playwright.async_api import expect

from bot.game.rules import Rules
from bot.model.challenges import invitation_link
from bot.services.challenges import create, respond
from bot.services.play.game_options import GameOptions
from tests.browser.pages import LOOKS


def box(tab, label):
    return tab.dialog.get_by_role("textbox", name=label, exact=True)


async def link_shown(tab):
    return await box(tab, "Anyone who has this link can play").input_value()


async def open_setting_form(tabs, **options):
    tab = await tabs.open("/", **options)
    await expect(tab.board).to_be_visible()
    await tab.press("Menu")
    await tab.press("Set a word")
    return tab


async def set_word(tab, secret, name=None):
    await box(tab, "The secret word").fill(secret)
    if name is not None:
        await box(tab, "Name").fill(name)
    await tab.press("Make it a challenge")


async def join(tabs, link, name, label="Accept"):
    tab = await tabs.open(link)
    await box(tab, "Name").fill(name)
    await tab.press(label)
    await expect(tab.board).to_be_visible()
    return tab


async def test_a_word_is_set_played_by_its_link_and_answered(tabs):
    ann = await open_setting_form(tabs, permissions=["clipboard-read", "clipboard-write"])
    await box(ann, "Clue (optional)").fill("<b>Wet</b>")
    await ann.check_accessible()
    await set_word(ann, "rain", "Ann")
    await ann.press("Copy link")
    await expect(ann.toast).to_have_text("The link is copied.")
    link = await ann.page.evaluate("navigator.clipboard.readText()")
    await ann.check_accessible()

    sam = await tabs.open(link)
    await expect(sam.dialog).to_contain_text("Clue: <b>Wet</b>")
    await sam.check_accessible()
    await sam.page.keyboard.type("<i>Sam</i>\n")
    await sam.guess("area")
    await sam.page.reload()
    await sam.guess("rain")
    assert await sam.rows() == ["AREA YYBB", "RAIN GGGG"]
    await expect(ann.dialog.locator("[data-player]")).to_contain_text("<i>Sam</i> (guest) 2/10")
    await expect(ann.button("Withdraw")).to_have_count(0)

    await expect(sam.button("Results")).to_have_count(1)
    await sam.press("Results")
    await expect(sam.dialog.locator("[data-player] .tile")).to_have_count(8)
    await sam.check_accessible()
    await sam.press("Challenge back")
    await set_word(sam, "snowy")
    await link_shown(sam)
    await ann.dialog.get_by_role("button", name="<i>Sam</i> (guest)'s challenge").click()
    await expect(box(ann, "Name")).to_have_value("Ann")
    await ann.press("Accept")
    await expect(ann.page.get_by_role("heading", level=1)).to_contain_text("Sam")
    await ann.guess("snowy")
    assert await ann.rows() == ["SNOWY GGGGG"]


async def test_a_refused_word_or_name_says_why_and_keeps_the_form(tabs):
    ann = await open_setting_form(tabs)
    await set_word(ann, "zorbo", "www.example.com")
    await expect(ann.dialog.get_by_role("alert")).to_contain_text("can't contain a link")
    await expect(box(ann, "The secret word")).to_have_value("zorbo")
    await set_word(ann, "zorbo", "Ann")
    await ann.dialog.get_by_label("Allow a secret that is in no dictionary").check()
    await ann.press("Make it a challenge")
    link = await link_shown(ann)
    await ann.press("Withdraw")
    await expect(ann.dialog).to_contain_text("withdrawn")

    late = await tabs.open(link)
    await expect(late.dialog).to_contain_text("withdrawn")
    await expect(late.button("Accept")).to_have_count(0)
    await late.page.goto(link[:-3])
    await expect(late.dialog).to_contain_text("No game has that link")
    await expect(late.page.locator("dialog[open]")).to_have_count(1)


@pytest.mark.site(open_to_guests=False)
async def test_an_invited_guest_races_and_follows_the_rematch(site, tabs):
    site.draw("rain", "snow")
    ann = await site.new_actor("Ann")
    race = await site.write(ann, create.start_race, GameOptions(), guests=True)
    sam = await tabs.open(invitation_link(site.url, race))
    await expect(sam.button("Join")).to_be_visible()
    await sam.page.keyboard.press("Escape")
    await sam.press("Invitation")
    await box(sam, "Name").fill("Sam")
    await sam.press("Join")
    await sam.guess("rain")
    await expect(sam.button("New game")).to_have_count(0)

    await site.write(ann, respond.close_race, race.id)
    await site.write(ann, create.race_again, race.id, page_is_on=True)
    await sam.press("Results")
    await sam.dialog.get_by_role("button", name="Ann's race").click()
    await sam.press("Join")
    await expect(sam.board.locator(".played")).to_have_count(0)
    await sam.guess("snow")
    assert await sam.rows() == ["SNOW GGGG"]


async def test_a_player_answers_a_challenge_from_discord_with_a_card(site, tabs):
    ann, bob = await site.new_actor("Ann"), await site.new_actor("Bob")
    prompt = await site.write(ann, create.start_prompt, Rules())
    await site.write(ann, create.set_secret, prompt.id, "rain")
    board = await site.write(bob, respond.accept, prompt.id)
    tab = await tabs.player(bob, board.id)
    await tab.guess("rain")
    await tab.press("Challenge back")
    await expect(box(tab, "Name")).to_have_count(0)
    await set_word(tab, "snow")
    await expect(tab.toast).to_have_text("Your challenge is on its way to Ann in Discord.")
    anns = await tabs.player(ann)
    await anns.press("Menu")
    await anns.dialog.get_by_role("button", name="Bob's challenge").click()
    await expect(anns.page.get_by_role("heading", level=1)).to_have_text("Bob's challenge")


async def test_the_forms_button_and_refusal_need_no_scrolling(tabs):
    ann = await open_setting_form(tabs)
    for look in LOOKS:
        await ann.show_as(look)
        await expect(ann.button("Make it a challenge")).to_be_in_viewport(ratio=1)
    await ann.show_as(LOOKS[0])
    await set_word(ann, "zorbo", "Ann")
    await expect(ann.dialog.get_by_role("alert")).to_be_in_viewport(ratio=1)
    await expect(ann.dialog.get_by_label("Allow a secret")).to_be_in_viewport(ratio=1)
    await ann.press("Close")
    await ann.press("New game")
    await expect(ann.button("Start")).to_be_in_viewport(ratio=1)


async def test_a_setter_who_comes_back_by_a_mistyped_address_finds_their_challenge(tabs):
    ann = await open_setting_form(tabs)
    await set_word(ann, "rain", "Ann")
    link = await link_shown(ann)
    await ann.page.goto("/invte")
    await ann.check_accessible()
    await ann.page.get_by_role("link", name="Go to the game").click()
    await ann.press("Menu")
    await ann.press("Games with friends")
    await ann.dialog.get_by_role("button", name="Ann (guest)'s challenge").click()
    assert await link_shown(ann) == link


async def test_a_guest_exports_and_deletes_their_data(tabs):
    ann = await open_setting_form(tabs)
    await set_word(ann, "rain", "Ann")
    sam = await join(tabs, await link_shown(ann), "Sam")
    await sam.press("Menu")
    await sam.press("Settings")
    async with sam.page.expect_download() as download:
        await sam.press("Export my data")
    assert json.loads((await (await download.value).path()).read_text())["name"] == "Sam"
    await sam.press("Delete my data")
    await sam.check_accessible()
    await sam.press("Delete")
    await expect(sam.toast).to_have_text("Your data is deleted.")
    await expect(sam.board).to_have_count(0)
