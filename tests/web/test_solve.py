"""The solver's own screen."""

import asyncio
import threading

import pytest

from bot import solver
from bot.game.marks import Row
from bot.game.rules import Rules
from bot.services.errors import Busy
from bot.services.hints import solver_queue
from bot.services.play import lookup
from bot.solver import Position
from tests.web.invited import rows
from tests.web.moves import guess, play_daily, start_shared

REACT = {"word": "react", "marks": "YYGYB"}


async def solve(browser, *clues, status=200, **options):
    return await browser.post("/api/solve", {"rows": clues, **options}, status=status)


async def test_it_lists_what_fits_and_counts_the_letters_at_each_place(player):
    found = (await solve(player, REACT))["solution"]
    words = found["likeliest"]["words"]
    assert "CRANE" in words
    assert found["headline"] == f"{len(words) + found['others']['count']} words still fit"
    for place, letters in enumerate(found["letters"]):
        counts = [each["count"] for each in letters]
        assert counts == sorted(counts, reverse=True)
        assert counts == [sum(word[place] == each["label"] for word in words) for each in letters]
    assert found["letters"][2] == [{"label": "A", "count": len(words)}]
    assert found["guesses"][0]["prospects"][0].endswith(" guesses")
    assert found["cost"] is None


async def test_the_frequency_strategy_offers_only_words_that_could_win(player):
    found = (await solve(player, REACT, strategy="frequency"))["solution"]
    assert {tuple(each["prospects"]) for each in found["guesses"]} == {("could win",)}


async def test_it_solves_in_another_language(player):
    found = await solve(player, {"word": "niño", "marks": "GGGG"}, language="es")
    assert found["solution"]["likeliest"]["words"] == ["NIÑO"]
    assert found["solution"]["guesses"] == []


async def test_it_asks_before_it_assists_an_open_game(site, player):
    site.draw("crane")
    game = await play_daily(site, player.actor, "react")
    asked = await solve(player, REACT)
    assert list(asked) == ["question"]
    assert asked["question"]["games"][0].startswith("Daily")
    assert "ends your streak" in asked["question"]["costs"][1]
    checksum = asked["question"]["checksum"]
    assert list(await solve(player, REACT, agreed=checksum + 1)) == ["question"]
    assert not (await player.post(f"{game}/open"))["board"]["assisted"]

    assert "now assisted" in (await solve(player, REACT, agreed=checksum))["solution"]["cost"]
    assert (await player.post(f"{game}/open"))["board"]["assisted"]


@pytest.mark.site(open_to_guests=True)
async def test_a_guests_question_leaves_a_servers_game_alone(site, player):
    site.draw("crane")
    board = await start_shared(site, player.actor)
    await guess(site, player.actor, board.id, "react")
    assert (await solve(await site.guest("Kim"), REACT))["solution"]["cost"] is None
    assert rows(site, "SELECT count(*) FROM assists") == [(0,)]


async def test_an_invited_guest_has_no_solver(site):
    await solve(await site.guest("Kim"), REACT, status=403)


@pytest.mark.parametrize(
    ("clues", "reason"),
    [
        ([REACT, {"word": "rain", "marks": "BBBB"}], "letters"),
        ([{"word": "react", "marks": "GGGGY"}], "Row 1"),
        ([{"word": "r3act", "marks": "BBBBB"}], "Row 1"),
    ],
)
async def test_rows_that_cannot_be_are_explained(player, clues, reason):
    assert reason.lower() in (await solve(player, *clues, status=422))["error"].lower()


@pytest.mark.parametrize(
    "options", [{"length": 99}, {"guesses": 0}, {"language": "xx"}, {"strategy": "x"}]
)
async def test_an_option_that_the_page_never_offers_is_refused(player, options):
    await solve(player, status=400, **options)


@pytest.fixture
async def held_solver(site, monkeypatch):
    """The first count waits for `release`. Each question has its asker's number as its limit."""
    begun, release, order, fitting = threading.Event(), threading.Event(), [], solver.fitting

    def held(position, lexicon):
        order.append(position.rules.limit)
        begun.set()
        assert release.wait(20)
        return fitting(position, lexicon)

    async def ask(player_id, number):
        position = Position(Rules(limit=number), (Row("rain", "GBBB"),))
        task = asyncio.create_task(site.site.solver.fit(player_id, position))
        await asyncio.to_thread(begun.wait, 20)
        return task

    monkeypatch.setattr(solver, "fitting", held)
    yield ask, release, order
    release.set()


async def test_players_go_before_every_guest_who_is_waiting(held_solver):
    ask, release, order = held_solver
    asked = [await ask(*each) for each in [(-1, 1), (-2, 2), (-3, 3), (7, 4), (8, 5)]]
    release.set()
    await asyncio.gather(*asked)
    assert order == [1, 4, 5, 2, 3]


async def test_guests_fill_only_their_own_queue(held_solver, monkeypatch):
    monkeypatch.setattr(solver_queue, "MAX_QUEUED_BY_GUESTS", 2)
    monkeypatch.setattr(solver_queue, "MAX_QUEUED", 1)
    ask, release, order = held_solver
    asked = [await ask(-1, 1), await ask(-2, 2)]
    with pytest.raises(Busy):
        await (await ask(-3, 3))
    asked.append(await ask(7, 4))
    release.set()
    await asyncio.gather(*asked)
    assert order == [1, 4, 2]


async def test_a_guest_and_a_player_can_review_the_same_game_at_once(site, player):
    site.draw("crane")
    game = await play_daily(site, player.actor, "react", "crane")
    board = await site.write(player.actor, lookup.view_board, int(game.rpartition("/")[2]))
    async with asyncio.timeout(60):
        first, second = await asyncio.gather(
            site.site.solver.review(-1, board), site.site.solver.review(player.id, board)
        )
    assert first == second
