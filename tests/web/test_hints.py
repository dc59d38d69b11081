"""Hints and reviews on the page."""

import json

import pytest

from bot.web import limits
from tests.web.homework import set_homework
from tests.web.invited import join, new_guest, play, set_word, start_race
from tests.web.moves import guess, play_daily, practise, start_shared


async def is_assisted(browser, game):
    return (await browser.post(f"{game}/open"))["board"]["assisted"]


async def test_the_count_is_free_and_the_best_guess_makes_the_game_assisted(player):
    game = await practise(player, "crane", "react")
    hint = await player.post(f"{game}/hint")
    assert hint["headline"].endswith("still fit")
    assert "it scores nothing and it extends no streak" in hint["offer"]
    assert "crane" not in json.dumps(hint).lower()
    assert not await is_assisted(player, game)

    best = await player.post(f"{game}/best-guess")
    assert best["advice"].startswith(f"The best guess is {''.join(best['code']['labels'])}.")
    assert best["cost"] == "This game is now assisted."
    assert best["board"]["assisted"]
    won = await player.post(f"{game}/guess", {"word": "crane"})
    assert won["board"]["outcome"]["points"] == 0


async def test_a_daily_warns_that_the_streak_will_end(site, player):
    site.draw("crane")
    await play_daily(site, player.actor, "crane")
    site.wait(days=1)
    game = await play_daily(site, player.actor)
    assert "your streak ends even if you win" in (await player.post(f"{game}/hint"))["offer"]


async def test_a_shared_game_is_assisted_only_for_the_player_who_asked(site, player):
    site.draw("crane")
    board = await start_shared(site, player.actor)
    await guess(site, player.actor, board.id, "react")
    game = f"/api/games/{board.id}"
    assert "other players keep their points" in (await player.post(f"{game}/hint"))["offer"]
    assert (await player.post(f"{game}/best-guess"))["cost"].endswith("assisted for you.")
    bob = await site.new_actor("Bob")
    assert (await guess(site, bob, board.id, "crane")).points > 0


async def test_a_custom_secret_that_no_word_fits_gives_a_letter(site, player):
    invitation = await set_word(await site.player("Bob"), "quzz", custom=True)
    game_id = (await join(player, invitation))["board"]["id"]
    await play(player, game_id, "quiz")
    assert (await player.post(f"/api/games/{game_id}/hint"))[
        "headline"
    ] == "No word that I know fits"
    best = await player.post(f"/api/games/{game_id}/best-guess")
    assert best["advice"].endswith("letter 3 is Z.")
    assert best["board"]["assisted"]


async def test_a_hint_counts_each_of_several_boards(player):
    game = await practise(player, "crane,moist", "react", rules="double")
    boards = (await player.post(f"{game}/hint"))["boards"]
    assert [each.partition(":")[0] for each in boards] == ["Board 1", "Board 2"]


async def test_a_review_rates_each_guess(player):
    game = await practise(player, "crane", "react", "crane")
    review = await player.post(f"{game}/review")
    first, last = review["turns"]
    assert [(row["labels"], row["marks"]) for row in first["rows"]] == [(list("REACT"), "YYGYB")]
    assert first["before"] > first["after"] == last["before"] >= last["after"] == 1
    assert review["skill"] == round((first["skill"] + last["skill"]) / 2)
    assert review["luck"] == round((first["luck"] + last["luck"]) / 2)


async def test_a_review_drops_a_board_once_it_is_solved(player):
    game = await practise(player, "crane,moist", "crane", "moist", rules="double")
    turns = (await player.post(f"{game}/review"))["turns"]
    assert [len(turn["rows"]) for turn in turns] == [2, 1]


async def test_no_review_gives_away_an_open_game_or_an_open_race(site, player):
    game = await practise(player, "crane", "react")
    assert "isn't finished" in (await player.post(f"{game}/review", status=422))["error"]
    race = await start_race(site, await site.new_actor("Bob"))
    game_id = (await join(player, race.invitation))["board"]["id"]
    await play(player, game_id, "bolt")
    await player.post(f"/api/games/{game_id}/give-up")
    refused = await player.post(f"/api/games/{game_id}/review", status=422)
    assert "until the race closes" in refused["error"]


@pytest.mark.parametrize("route", ["hint", "best-guess", "review"])
async def test_the_solver_is_asked_only_about_ones_own_game(site, player, route):
    game = await practise(player, "crane", "react")
    bob = await site.player("Bob")
    assert "someone else's" in (await bob.post(f"{game}/{route}", status=422))["error"]
    await site.browser().post(f"{game}/{route}", status=401)
    kim = await new_guest(site, await set_word(player), "Kim")
    await kim.post(f"/api/games/{kim.game}/{route}", status=403)
    assert not await is_assisted(player, game)


async def test_every_question_counts_towards_one_limit(player, monkeypatch):
    monkeypatch.setattr(limits, "SOLVER", limits.Limit(3600, 1, all_guests=9, all_players=9))
    finished = await practise(player, "rain", "rain")
    game = await practise(player, "crane", "react")
    await player.post(f"{game}/hint")
    for path in (f"{game}/hint", f"{game}/best-guess", f"{finished}/review", "/api/solve"):
        await player.post(path, status=429)
    assert not await is_assisted(player, game)


async def test_a_phrase_gets_a_letter_and_no_advice_from_the_dictionary(site, player):
    assignment = await set_homework(site, {"ice cap": ""})
    board = (await player.post("/api/games/homework", {"assignment": assignment}))["board"]
    best = await player.post(f"/api/games/{board['id']}/best-guess")
    assert best["code"] is None and best["advice"].endswith("letter 1 is I.")


async def test_a_daily_whose_time_has_run_out_gives_no_hint(site, player):
    game = (await player.post("/api/games/daily"))["board"]
    site.wait(days=3)
    refused = await player.post(f"/api/games/{game['id']}/hint", status=422)
    assert "time ran out" in refused["error"]


async def test_an_assisted_daily_says_that_it_ended_the_streak(site, player):
    site.draw("crane")
    game = await play_daily(site, player.actor)
    await player.post(f"{game}/best-guess")
    won = await player.post(f"{game}/guess", {"word": "crane"})
    assert "An assisted daily ends your streak." in json.dumps(won["board"]["outcome"])
