"""Setting a word on the page, following its link, and seeing the results."""

import json

import pytest

from bot.game.rules import Rules
from bot.services.challenges import create, limits, respond
from bot.services.context import Place
from bot.services.errors import NotAllowed
from bot.services.play import giving_up
from bot.services.play.game_options import GameOptions
from tests.web.invited import join, new_guest, play, rows, set_word, start_race, view


def scores(found):
    return [(each["name"], each["score"]) for each in found["players"]]


@pytest.mark.site(open_to_guests=True)
async def test_a_guest_sets_a_word_and_comes_back_to_see_who_found_it(site):
    sam = site.browser()
    await sam.post("/api/guests")
    refused = await sam.post("/api/challenges", {"secret": "rain"}, status=422)
    assert refused["error"].startswith("Give a name")
    invitation = await set_word(sam, name="Sam", clue="Bring a coat", guesses=6, hard=True)

    found = await view(site.browser(), invitation)
    assert (found["title"], found["clue"]) == ("Sam (guest)'s challenge", "Bring a coat")
    assert found["facts"] == ["Word Code", "4 letters", "hard mode", "6 guesses"]
    assert found["can_join"]
    assert "rain" not in json.dumps(found).lower()

    await new_guest(site, invitation, "Kim", "bolt", "rain")
    assert "know the word" in (await join(sam, invitation, 422))["error"]
    [listed] = (await sam.get("/api/invitations"))["invitations"]
    found = await view(sam, listed["invitation"])
    assert (found["secret"], found["link"]) == ("RAIN", f"{site.url}/invite#{invitation}")
    assert scores(found) == [("Kim (guest)", "2/6")]
    assert [row["guess"] for row in found["players"][0]["grids"][0]] == ["bolt", "rain"]
    assert rows(site, "SELECT count(*) FROM challenges WHERE ping_due") == [(0,)]


async def test_others_letters_are_sent_only_to_a_player_who_has_finished(site, player):
    invitation = await set_word(player)
    await new_guest(site, invitation, "Kim", "bolt", "rain")
    sam = await new_guest(site, invitation, "Sam", "mist")
    assert (await view(site.browser(), invitation))["players"] == []
    found = await view(sam, invitation)
    assert scores(found) == [("Kim (guest)", "2/10"), ("Sam (guest)", "still playing")]
    assert not any(word in json.dumps(found).lower() for word in ("bolt", "rain"))
    await play(sam, sam.game, "rain")
    assert "bolt" in json.dumps(await view(sam, invitation))


async def test_neither_starting_a_race_nor_giving_up_shows_its_word(site, player):
    race = await start_race(site, player.actor)
    await new_guest(site, race.invitation, "Kim", "rain")
    sam = await new_guest(site, race.invitation, "Sam", "mist")
    await site.write(sam.actor, giving_up.give_up, sam.game)
    for browser in (player, sam):
        assert "rain" not in json.dumps(await view(browser, race.invitation)).lower()
    await site.write(player.actor, respond.close_race, race.id)
    assert "rain" in json.dumps(await view(sam, race.invitation))
    assert (await view(site.browser(), race.invitation))["players"] == []


async def test_a_discord_player_follows_an_invitation_as_themselves(site, player):
    invitation, bob = await set_word(player), await site.player("Bob")
    assert (await view(bob, invitation))["naming"] is None
    await bob.post("/api/guests", {"invitation": invitation, "name": "Eve"})
    game = (await join(bob, invitation, name="Eve"))["board"]["id"]
    await play(bob, game, "rain")
    assert scores(await view(player, invitation)) == [("Bob", "1/10")]
    assert rows(site, "SELECT count(*) FROM players WHERE id < 0") == [(0,)]


async def test_only_the_invitation_lets_a_guest_in(site, player):
    race = await start_race(site, player.actor)
    closed_to_guests = await site.write(player.actor, create.start_race, GameOptions())
    assert closed_to_guests.invitation is None
    sam = await site.guest("Sam")
    for wrong in ("", race.code, closed_to_guests.code, str(race.id), "0" * 32):
        assert "No game has that link" in (await join(sam, wrong, 422))["error"]
    await site.write(player.actor, respond.close_race, closed_to_guests.id)
    for use_case, *arguments in (
        (respond.accept, race.id),
        (respond.accept_code, race.code),
        (respond.results, closed_to_guests.id, 0),
    ):
        with pytest.raises(NotAllowed, match="signed in from Discord"):
            await site.write(sam.actor, use_case, *arguments)


async def test_a_game_takes_only_so_many_guests(site, player, monkeypatch):
    monkeypatch.setattr(limits, "MAX_GUESTS", 2)
    invitation = await set_word(player)
    kim = await new_guest(site, invitation, "Kim")
    await new_guest(site, invitation, "Sam")
    body = {"invitation": invitation, "name": "Lee"}
    assert "2 guests" in (await site.browser().post("/api/guests", body, status=422))["error"]
    assert "2 guests" in (await join(await site.guest("Lee"), invitation, 422))["error"]
    assert (await join(kim, invitation))["board"]["id"] == kim.game
    assert (await join(await site.player("Bob"), invitation))["board"]["open"]


async def test_a_rematch_is_offered_by_and_to_the_players_of_the_first_game(site, player):
    first, bob = await set_word(player), await site.player("Bob")
    sam = await new_guest(site, first, "Sam", "rain")
    body = {"secret": "snow", "rematch_of": first}
    assert "Only a player" in (await bob.post("/api/challenges", body, status=422))["error"]
    second = await set_word(player, "snow", rematch_of=first)
    assert (await view(bob, first))["rematches"] == []
    assert [each["invitation"] for each in (await view(sam, first))["rematches"]] == [second]
    assert (await join(sam, second))["board"]["open"]


async def test_only_its_setter_withdraws_a_challenge(site, player):
    invitation = await set_word(player)
    body = {"invitation": invitation}
    await (await site.guest("Sam")).post("/api/invitations/withdraw", body, status=422)
    await player.post("/api/invitations/withdraw", body)
    found = await view(site.browser(), invitation)
    assert (found["state"], found["can_join"]) == ("This challenge was withdrawn.", False)
    await site.browser().post("/api/guests", body | {"name": "Kim"}, status=422)


async def test_a_bad_secret_clue_or_option_is_refused_and_sets_nothing(site, player):
    for options, status, reason in (
        ({"secret": "zelda"}, 422, "word list"),
        ({"secret": ""}, 422, ""),
        ({"clue": "It is r\u200bain"}, 422, "contains that word"),
        ({"clue": "See example.com"}, 422, "link"),
        ({"rules": "dodger"}, 422, "no secret to set"),
        ({"rules": "chess"}, 400, "couldn't read"),
        ({"language": "../en"}, 400, "couldn't read"),
        ({"guesses": 1000}, 400, "couldn't read"),
    ):
        refused = await player.post("/api/challenges", {"secret": "rain"} | options, status=status)
        assert reason in refused["error"]
    assert rows(site, "SELECT count(*) FROM challenges") == [(0,)]
    assert (await view(player, await set_word(player, "zelda", custom=True)))["custom"]


async def test_each_offered_game_can_be_set(player):
    secrets = {
        "word": "rain",
        "colours": "rgbo",
        "bulls": "barn",
        "jotto": "grape",
        "lingo": "chain",
    }
    for each in (await player.get("/api/challenges/choices"))["rules"]:
        name = each["name"]
        invitation = await set_word(player, secrets[name], rules=name, guesses=each["guesses"])
        assert (await view(player, invitation))["rules"]["name"] == name


async def test_a_link_gives_no_right_to_post_a_card_in_its_channel(site, player):
    prompt = await site.write(player.actor, create.start_prompt, Rules(), guests=True)
    await site.write(player.actor, create.set_secret, prompt.id, "rain")
    stranger = await site.player("Bob", Place(801, 800))
    game = (await join(stranger, prompt.invitation))["board"]["id"]
    assert (await stranger.post("/api/invitations/find", {"game": game}))["rival"] is None
    await stranger.post("/api/challenges", {"secret": "snow", "answers_game": game}, status=422)


async def test_guests_who_give_one_name_in_a_race_are_told_apart(site):
    race = await start_race(site, await site.new_actor("Bob"))
    await new_guest(site, race.invitation, "Sam")
    second = await new_guest(site, race.invitation, "Sam")
    found = await view(second, race.invitation)
    assert {each["name"] for each in found["players"]} == {"Sam (guest)", "Sam 2 (guest)"}


async def test_the_link_of_a_challenge_that_has_closed_says_so(site, player):
    invitation = await set_word(player)
    site.wait(days=7)
    assert "This challenge has closed." in (await view(site.browser(), invitation)).values()
