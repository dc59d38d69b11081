"""Starting, opening and playing games through the page's API."""

import json

import pytest

from bot.game.family import FAMILY
from bot.game.rules import Rules
from bot.services.accounts import bans
from bot.services.challenges import create
from bot.services.context import Place
from bot.services.play import giving_up, start
from bot.services.play.game_options import GameOptions
from tests.web import moves
from tests.web.homework import set_homework
from tests.web.sites import SERVER
from wordlists.languages import language, language_codes

OTHER_CHANNEL = Place(902, SERVER)


async def board(browser, action, body=None):
    return (await browser.post(f"/api/games/{action}", body))["board"]


async def refusal(browser, action, body=None):
    return (await browser.post(f"/api/games/{action}", body, status=422))["error"]


async def play(browser, game, *words):
    for word in words:
        game = await board(browser, f"{game['id']}/guess", {"word": word})
    return game


async def test_the_daily_is_marked_and_keeps_its_secret_until_the_end(site, player):
    site.draw("crane")
    game = await play(player, await board(player, "home"), "react")
    assert (game["mode"], game["rows"][0]["marks"]) == ("daily", "YYGYB")
    assert game["grids"][0]["greens"] == ["", "", "a", "", ""]
    assert "crane" not in json.dumps(game).lower()
    outcome = (await play(player, game, "crane"))["outcome"]
    assert (outcome["headline"], outcome["streak"]["current"]) == ("You got it in 2!", 1)
    assert outcome["answers"][0]["word"] == "CRANE"
    assert outcome["answers"][0]["meaning"]


async def test_a_badge_is_announced(site, player):
    site.draw("crane")
    game = await play(player, await board(player, "daily"), "crane")
    assert "First try" in [each["name"] for each in game["outcome"]["badges"]]


async def test_a_guess_that_is_sent_twice_is_played_once(site, player):
    site.draw("crane")
    path = f"{(await board(player, 'daily'))['id']}/guess"
    for _ in range(2):
        assert len((await board(player, path, {"word": "slate", "id": "a"}))["rows"]) == 1


async def test_a_refused_guess_says_why_and_leaves_its_id_free(site, player):
    site.draw("crane")
    path = f"{(await board(player, 'daily'))['id']}/guess"
    assert "isn't in the word list" in await refusal(player, path, {"word": "zzzzz", "id": "a"})
    assert len((await board(player, path, {"word": "slate", "id": "a"}))["rows"]) == 1


@pytest.mark.parametrize("action", ["open", "guess", "give-up", "again"])
async def test_nobody_can_use_anothers_game(site, player, action):
    game, bob = await board(player, "daily"), await site.player("Bob")
    body = {"word": "slate"} if action == "guess" else None
    assert await refusal(bob, f"{game['id']}/{action}", body) == "That is someone else's game."


async def test_hard_mode_can_be_chosen_for_the_daily_until_its_first_guess(site, player):
    site.draw("crane")
    await board(player, "home")
    await play(player, await board(player, "daily", {"hard": True}), "slate")
    assert (await board(player, "daily", {"hard": False}))["rules"]["hard"]


async def test_home_is_the_game_in_hand_and_later_the_daily(site, player):
    site.draw("rain", "crane")
    practice = await board(player, "practice")
    assert (await board(player, "home"))["id"] == practice["id"]
    site.wait(hours=1)
    daily = await board(player, "home")
    assert daily["mode"] == "daily"
    await play(player, daily, "crane")
    assert (await board(player, "home"))["id"] == practice["id"]


@pytest.mark.site(open_to_guests=True)
async def test_a_guest_gets_a_game_of_their_own_and_never_the_daily(site):
    guest = await site.guest("Gus")
    game = await board(guest, "home")
    assert (game["mode"], game["rules"]["length"], game["rules"]["limit"]) == ("practice", 5, 6)
    assert (await guest.get("/api/games"))["daily"] is None
    assert "signed in from Discord" in await refusal(guest, "daily")


async def test_an_invited_guest_gets_no_game_of_their_own(site):
    assert await board(await site.guest("Gus"), "home") is None


async def test_practice_is_carried_on_unless_other_rules_are_chosen(site, player):
    site.draw("crane", "rain")
    first = await play(player, await board(player, "practice", {"length": 5}), "slate")
    assert (await player.get("/api/games/choices"))["has_practice"]
    assert await board(player, "practice", {"length": 5}) == first
    await refusal(player, "practice", {"length": 99})
    assert (await board(player, f"{first['id']}/open"))["open"]
    assert (await board(player, "practice", {"length": 4}))["rules"]["length"] == 4
    assert (await board(player, f"{first['id']}/open"))["status"] == "given up"


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"rules": "chess"}, "The rules can be one of these: word, colours"),
        ({"language": "xx"}, "The language can be one of these"),
        ({"guesses": 500}, "The number of guesses can be one of these: 6, 8, 10"),
        ({"rules": "quad", "guesses": 6}, "The number of guesses can be one of these: 9"),
        ({"length": 8, "language": "de"}, "words have 3 to 6 letters"),
        ({"rules": "jotto", "hard": True}, "has no hard mode"),
    ],
)
async def test_options_that_no_game_has_are_refused_with_the_reason(player, options, reason):
    assert reason in await refusal(player, "practice", options)


async def test_every_variant_starts_with_the_options_that_its_form_begins_with(player):
    variants = (await player.get("/api/games/choices"))["variants"]
    assert [each["name"] for each in variants] == list(FAMILY)
    for variant in variants:
        options = {each["name"]: each["usual"] for each in variant["options"]}
        game = await board(player, "practice", {"rules": variant["name"], **options})
        assert len(game["grids"]) == FAMILY[variant["name"]].boards
        ended = await board(player, f"{game['id']}/give-up")
        assert len(ended["outcome"]["answers"]) == len(game["grids"])
        assert (await board(player, f"{game['id']}/again"))["rules"] == game["rules"]


async def test_a_player_who_solves_one_board_of_two_has_its_points_as_their_own(site, player):
    site.draw("crane", "moist")
    game = await play(player, await board(player, "practice", {"rules": "double"}), "crane")
    outcome = (await board(player, f"{game['id']}/give-up"))["outcome"]
    assert outcome["points"] > 0
    assert outcome["lines"] == []


async def test_every_language_has_a_key_for_each_of_its_letters(player):
    for code in language_codes():
        game = await board(player, "practice", {"language": code})
        keys = {key["key"] for row in game["keyboard"] for key in row}
        assert keys == set(language(code).alphabet), code
        assert all(key in game["folds"][key] for key in keys), code


async def test_a_shared_round_is_played_only_from_its_channel(site, player):
    site.draw("crane")
    game = await moves.start_shared(site, await site.new_actor("Bob"))
    (listed,) = (await player.get("/api/games"))["games"]
    assert (await play(player, listed, "slate"))["rows"][0]["author"] == "Ann"
    cat = await site.player("Cat", OTHER_CHANNEL)
    assert (await cat.get("/api/games"))["games"] == []
    assert await cat.get("/api/games/shared") == {"board": None}
    assert "another channel" in await refusal(cat, f"{game.id}/guess", {"word": "react"})


async def test_a_banned_player_is_shown_none_of_the_servers_games(site, player):
    bob = await site.new_actor("Bob")
    await moves.start_shared(site, bob)
    await site.write(bob, create.start_race, GameOptions())
    await set_homework(site, {"cell": ""})
    await site.write(bob, bans.ban, player.id)
    await player.follow(site.link(player.actor))
    found = await player.get("/api/games")
    assert found["games"] == found["challenges"] == found["homework"] == []


async def test_playing_a_game_from_a_dm_again_starts_nothing_public(site, player):
    in_dm = player.actor._replace(place=Place(77, dm=True))
    game = (await site.write(in_dm, start.start_game, Rules())).board
    await site.write(in_dm, giving_up.give_up, game.id)
    assert (await board(player, f"{game.id}/again"))["mode"] == "practice"


async def test_a_race_is_joined_only_from_its_channel_and_played_once(site, player):
    site.draw("rain")
    race = await site.write(await site.new_actor("Bob"), create.start_race, GameOptions())
    for place in (OTHER_CHANNEL, Place(802, 800)):
        outsider = await site.player("Cat", place)
        assert "not open to you" in await refusal(outsider, "join", {"challenge": race.id})
    (listed,) = (await player.get("/api/games"))["challenges"]
    game = await board(player, "join", {"challenge": listed["id"]})
    ended = await board(player, f"{game['id']}/give-up")
    assert (ended["title"], ended["outcome"]["answers"]) == ("Bob's race", [])
    assert "only once" in await refusal(player, f"{game['id']}/again")


async def test_homework_shows_a_phrases_shape_and_ends_in_a_report(site, player):
    await set_homework(site, {"the cat's half-life": "It decays"})
    (listed,) = (await player.get("/api/games"))["homework"]
    body = {"assignment": listed["id"]}
    outsider = await site.player("Cat", OTHER_CHANNEL)
    assert "only from the channel" in await refusal(outsider, "homework", body)
    game = await board(player, "homework", body)
    assert game["separators"] == {"3": " ", "6": "'", "7": " ", "11": "-"}
    assert (game["clue"], game["has_solver"]) == ("It decays", False)
    await board(player, f"{game['id']}/give-up")
    report = (await player.post("/api/games/homework", body))["report"]
    assert (report["found"], report["missed"]) == (0, ["the cat's half-life"])
    again = await board(player, "homework", body | {"retry": True})
    assert (await play(player, again, "thecatshalflife"))["status"] == "won"


async def test_a_shared_game_is_played_again_as_a_shared_game(site, player):
    site.draw("crane", "moist")
    first = await moves.start_shared(site, player.actor)
    await moves.guess(site, player.actor, first.id, "crane")
    again = await board(player, f"{first.id}/again")
    assert (again["mode"], again["rows"]) == ("shared", [])


async def test_the_winning_row_of_jotto_says_found(site, player):
    site.draw("crane")
    game = await play(player, await board(player, "practice", {"rules": "jotto"}), "crane")
    assert game["grids"][0]["rows"][0]["spoken"] == "CRANE: found."
