"""The guess form shows the board so far, whenever it can and may."""

import asyncio

import pytest

from bot.chat.dispatch import interaction_request
from bot.chat.play import guess_form
from bot.storage.errors import DatabaseUnavailable

TEXT_DISPLAY = 10


def board_in(form):
    parts = form.modal["components"]
    return "".join(each["content"] for each in parts if each["type"] == TEXT_DISPLAY)


async def test_the_form_shows_the_newest_rows_and_the_letters_left(world, ann, bob):
    copy = await bob.press(await ann.play("rain"), "My view")
    await ann.guess("ribs")
    form = await bob.open_form(copy, "Guess")
    shown = board_in(form)
    assert "🟩🟨⬛⬛ `RIBS`" in shown and "9 guesses left" in shown
    assert "🟩 `R___`\n🟨 I\n⬛ B S\nUntried: A C D" in shown
    assert "rain" not in str(form.modal).lower()
    await bob.submit(form, "rain")
    assert "got it in 2" in world.public()[-1]


@pytest.mark.parametrize(
    ("theme", "row"), [("high-contrast", "🟧🟦⬛⬛"), ("text", "RIBS: R right, I elsewhere")]
)
async def test_the_form_of_a_public_board_is_in_the_pressers_theme(ann, bob, theme, row):
    await bob.slash("settings", theme=theme)
    assert row in board_in(await bob.open_form(await ann.play("rain", "ribs"), "Guess"))


@pytest.mark.parametrize(
    ("rules", "secrets", "miss", "expected"),
    [
        ("colours", "rgbb", "rbyg", "🔴🔵🟡🟢\N{EM SPACE}`1+2`"),
        ("bulls", "rain", "rank", "`RANK`\N{EM SPACE}`2+1`"),
        ("jotto", "crane", "react", "4 shared"),
        ("lingo", "crane", "cabin", "It starts with **C**"),
        ("double", "crane moist", "trace", "Board 1: `_RA_E`"),
        ("quad", "crane moist bread lunch", "trace", "Board 4: `___C_`"),
        ("dodger", "", "crane", "`CRANE`"),
    ],
)
async def test_each_variant_is_played_in_private_and_has_its_board_in_the_form(
    world, ann, rules, secrets, miss, expected
):
    world.draw(*secrets.split())
    assert (await ann.slash("variant", rules=rules, private=True)).private
    shown = board_in(await ann.open_form(await ann.guess(miss), "Guess"))
    assert expected in shown and "Untried:" in shown
    assert world.public() == []


async def test_the_form_shows_nothing_of_a_game_that_the_presser_may_not_see(world, ann, bob):
    private = await ann.play("rain", "ribs", private=True)
    elsewhere = await ann.at(world.new_channel()).play("mist")
    for board in (private, elsewhere):
        button = world.post_button(world.channel, "Guess", board.button_id("Guess"))
        assert board_in(await bob.open_form(button, "Guess")) == ""


async def test_the_form_of_a_finished_game_is_plain(ann, bob):
    copy = await bob.press(await ann.play("rain"), "My view")
    await ann.guess("rain")
    assert board_in(await bob.open_form(copy, "Guess")) == ""


@pytest.mark.parametrize("trouble", ["down", "slow"])
async def test_without_the_database_the_plain_form_opens(world, ann, monkeypatch, trouble):
    usual_read = type(world.bot.services.database).read

    async def read(database, work):
        if trouble == "down":
            raise DatabaseUnavailable("The database is down")
        await asyncio.sleep(0.2)
        return await usual_read(database, work)

    board = await ann.play("rain", "ribs")
    with monkeypatch.context() as patch:
        patch.setattr(guess_form, "LONGEST_READ", 0.05)
        patch.setattr(interaction_request, "DEFER_AFTER", 0.04)
        patch.setattr(type(world.bot.services.database), "read", read)
        form = await ann.open_form(board, "Guess")
    assert board_in(form) == ""
    assert "got it in 2" in await ann.submit(form, "rain")
