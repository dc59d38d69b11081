"""A guest exports and deletes their own data, even where the page is closed to other visitors."""

from bot.services.accounts.privacy import delete
from bot.storage.queries import privacy
from bot.web import limits
from bot.web.visitors import Visitor
from tests.web.invited import new_guest, rows, set_word, view


async def test_a_guest_exports_their_games_but_not_an_unsolved_secret(site, player):
    sam = await new_guest(site, await set_word(player, "rain"), "Sam", "bolt")
    exported = await sam.get("/api/privacy")
    (game,) = exported["games"]
    assert (exported["name"], game["guesses"][0]["guess"], game["secret"]) == ("Sam", "bolt", None)
    for _ in range(limits.EXPORTS.each - 1):
        await sam.get("/api/privacy")
    await sam.get("/api/privacy", status=429)


async def test_a_guest_deletes_their_data_and_nobody_elses(site, player):
    invitation = await set_word(player)
    sam = await new_guest(site, invitation, "Sam", "bolt", "rain")
    await new_guest(site, invitation, "Kim", "rain")
    await sam.delete("/api/privacy")
    assert (await sam.get("/api/session"))["player"] is None
    assert [each["name"] for each in (await view(player, invitation))["players"]] == ["Kim (guest)"]
    assert sorted(name for (name,) in rows(site, "SELECT name FROM players")) == ["Ann", "Kim"]


async def test_a_discord_player_is_sent_to_the_command(site, player):
    assert "/privacy" in (await player.get("/api/privacy", status=422))["error"]
    await player.delete("/api/privacy", status=422)
    await site.browser().delete("/api/privacy", status=401)


async def test_a_deletion_of_several_batches_is_done_before_the_answer(site, player, monkeypatch):
    sam = await new_guest(site, await set_word(player), "Sam", "rain")
    usual, batches = privacy.erase_history_batch, iter([True, True])
    monkeypatch.setattr(
        privacy, "erase_history_batch", lambda *given: next(batches, False) or usual(*given)
    )
    await sam.delete("/api/privacy")
    assert rows(site, "SELECT name FROM players") == [("Ann",)]


async def test_a_move_that_overlaps_a_deletion_stores_nothing(site, player, monkeypatch):
    usual = Visitor.write

    async def delete_then_write(*given, **options):
        await site.write(player.actor, delete, player.id)
        return await usual(*given, **options)

    monkeypatch.setattr(Visitor, "write", delete_then_write)
    await player.post("/api/games/practice", status=401)
    assert rows(site, "SELECT name FROM players") == []
