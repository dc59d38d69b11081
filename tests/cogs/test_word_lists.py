"""A server's own lists."""

import csv
import io

import pytest

import wordlists
from bot.services.lists import own_lists

BIOLOGY = "word,clue\nosmosis,How water crosses a membrane\nzyxt,\ncell,=A1 unit of life\n"


async def add(admin, text, name="Biology", **options):
    return await admin.add_list(name, text, **options)


async def upload(admin, text, name="Biology", **options):
    return await admin.slash("list add", name=name, file=("words.csv", text.encode()), **options)


async def rows_of(seen):
    return list(csv.reader(io.StringIO((await seen.file())[1].decode("utf-8-sig"))))


def secret(world):
    return world.sql("SELECT secret FROM puzzles ORDER BY id DESC")[0][0]


async def test_a_list_is_added_played_and_exported(world, ann, admin):
    reply = await add(admin, BIOLOGY + "h2o\n")
    assert "**3 words**" in reply and reply.private
    assert await ann.complete("play", "list", "BIO") == ["Biology"]
    world.draw("osmosis")
    board = await ann.slash("play", list="biology")
    assert "Clue: How water crosses" in board and "managers can see your results" in board
    assert "7 letters" in board and not board.reveals("osmosis")
    formula = world.player("=SUM(A1)")
    await formula.guess("example")
    assert "got it in 2" in await ann.guess("osmosis")
    assert "Nobody is on this board" in await ann.slash("leaderboard")
    heading, *results = await rows_of(await admin.slash("list results", name="Biology"))
    assert heading[:5] == ["player", "word", "guesses", "won", "date"]
    assert sorted(row[:5] for row in results) == [
        [name, "osmosis", "2", "yes", "2026-01-01"] for name in ("'=SUM(A1)", "Ann")
    ]
    shown = await admin.slash("list show", name="Biology")
    assert ["cell", "'=A1 unit of life"] in await rows_of(shown)
    await add(admin, (await shown.file())[1].decode())
    assert await rows_of(await admin.slash("list show", name="Biology")) == await rows_of(shown)


async def test_pasting_into_the_form(admin):
    form = await admin.member.slash(admin.channel, "list add", name="Names", language="es")
    reply = await admin.press(await admin.submit(form, "Begoña, Íñigo, Zelda"), "Save")
    assert "**3 words**" in reply and "Spanish" in reply


async def test_no_word_repeats_until_all_are_used(world, ann, admin):
    await add(admin, "cat\nzyxt\nelephant\nmouse")
    board, drawn = await ann.slash("play", list="Biology"), []
    for _ in range(8):
        drawn.append(secret(world))
        board = await ann.press(await ann.guess(drawn[-1]), "Play again")
    assert len(set(drawn[:4])) == len(set(drawn[4:])) == 4 and drawn[3] != drawn[4]
    assert "guesses left" in board


@pytest.mark.bot(read_messages=True)
async def test_a_game_channel_on_a_list_of_one_word(world, ann, admin):
    await add(admin, "zelda")
    assert "any length" in await admin.slash("server channel", game=True, list="Biology")
    await admin.slash("server channel", game=True, guesses=6)
    for _ in range(2):
        assert "**ZELDA**" in await ann.say("Zelda")
        await world.wait(seconds=10)
    assert f"<#{world.channel.id}>" in await admin.slash("list remove", name="Biology")
    await world.wait(minutes=1)
    assert "From the list" not in world.public()[-1]


async def test_a_stuck_game_channel_resumes_when_its_list_is_mended(world, ann, admin):
    await add(admin, "atom")
    await admin.slash("server channel", game=True, list="Biology", length=4)
    await add(admin, "proton")
    await world.wait(seconds=10)
    assert "wrong length" in world.public()[-1]
    await add(admin, "cell")
    await world.wait(seconds=1)
    assert "10 guesses left" in world.public()[-1]
    assert "no longer uses a list" in await admin.slash("server channel", game=True, language="en")


async def test_a_removed_list_keeps_its_results_and_can_come_back(ann, admin):
    await add(admin, "atom")
    await ann.slash("play", list="Biology")
    board = await ann.guess("atom")
    await admin.slash("list remove", name="Biology")
    assert "has 1 result" in await admin.slash("list results", name="Biology")
    assert "has been removed" in await ann.press(board, "Play again")
    assert "replaces" not in await add(admin, "cell")
    assert "From the list" in await ann.press(board, "Play again")


async def test_an_open_game_keeps_its_version(world, ann, admin):
    await add(admin, "zyxt\nqwop")
    world.draw("zyxt")
    await ann.slash("play", list="Biology")
    assert "replaces its earlier words" in await add(admin, "blorf", name="BIOLOGY")
    await world.wait(minutes=1)
    await world.restart()
    assert "9 guesses left" in await ann.guess("qwop")
    assert "isn't in the word list" in await ann.guess("qqqq")
    assert "5 letters" in await ann.press(await ann.guess("zyxt"), "Play again")
    await world.wait(minutes=1)
    assert "qwop" not in str(world.sql("SELECT words FROM list_versions"))


async def test_hints_and_reviews_keep_the_list_to_themselves(world, ann, admin):
    await add(admin, "zyxt\nzyxw\nzyxq")
    world.draw("zyxt")
    await ann.slash("play", list="Biology")
    seen = [hint := await ann.slash("hint"), await ann.press(hint, "Best guess (assisted)")]
    await ann.guess("zyxw")
    hint = await ann.slash("hint")
    assert "No word that I know fits" in hint
    assert "letter 4 is **T**" in await ann.press(hint, "Best guess (assisted)")
    seen.append(await ann.press(await ann.guess("zyxt"), "Review"))
    assert "Skill" in seen[-1] and not any(each.reveals("zyxq") for each in seen)


async def test_a_long_word_in_a_language_with_no_long_words(ann, admin):
    await add(admin, "murciélago", language="es")
    await ann.slash("play", list="Biology")
    assert "9 guesses left" in await ann.guess("biblioteca")
    assert "No word that I know fits" in await ann.slash("hint")
    assert "Skill" in await ann.press(await ann.guess("murcielago"), "Review")


async def test_another_server_cannot_reach_a_list(world, ann, bob, admin):
    await add(admin, "zyxt")
    race = await ann.slash("race", list="Biology")
    assert "From the list **Biology**" in race
    elsewhere = await world.new_server()
    stranger = world.player("Eve", elsewhere, manage_guild=True)
    assert await stranger.complete("play", "list", "") == []
    assert "no list with that name" in await stranger.slash("play", list="Biology")
    for command in ("show", "results", "remove"):
        assert "no list with that name" in await stranger.slash(f"list {command}", name="Biology")
    ((code,),) = world.sql("SELECT code FROM challenges")
    assert "joined only there" in await stranger.slash("accept", code=code)
    await bob.press(race, "Join")
    finished = await bob.dm.say("zyxt")
    assert "played only there" in await bob.dm.press(finished, "Play again")
    assert len(await rows_of(await admin.slash("list results", name="Biology"))) == 1
    await ann.press(race, "Close")
    assert len(await rows_of(await admin.slash("list results", name="Biology"))) == 2


async def test_lists_go_with_their_servers_data(world, ann, admin):
    await add(admin, "zyxt,A secret clue")
    await ann.slash("race", list="Biology")
    await ann.slash("play", list="Biology")
    await ann.guess("zyxt")
    await world.remove_bot(world.guilds[0].id)
    await world.wait(days=31)
    assert not any(each in world.stored_text() for each in ("zyxt", "secret clue", "biology"))


async def test_a_deleted_player_leaves_the_results(world, ann, admin):
    await add(admin, "zyxt")
    await ann.slash("play", list="Biology", private=True)
    await ann.guess("zyxt")
    await ann.press(await ann.slash("privacy delete"), "Delete")
    assert "0 results" in await admin.slash("list results", name="Biology")
    assert str(ann.id) not in world.stored_text()


async def test_limits_and_bad_input_change_nothing(ann, admin, monkeypatch):
    await add(admin, "zyxt")
    assert "at most 1 MB" in await upload(admin, "cell\n" * 300_000)
    assert "nothing was changed" in await upload(admin, "h2o")
    assert "name can have" in await upload(admin, "cell", name="a" * 41)
    assert "invisible character" in await upload(admin, "cell", name="a\u202eb")
    assert "needs a letter" in await upload(admin, "cell", name="?")
    reply = await upload(admin, "1\n" * 30 + "cell", name="Other")
    assert len((await reply.file())[1].splitlines()) == 30
    await admin.press(reply, "Save")
    monkeypatch.setattr(own_lists, "MAX_LISTS", 2)
    assert "can have 2 lists" in await upload(admin, "cell", name="Third")
    assert "wrong length" in await ann.slash("play", list="Biology", length=5)
    await admin.slash("server block", word="zyxt")
    assert "is blocked here" in await ann.slash("play", list="Biology")


async def test_a_list_is_played_only_in_its_server_and_its_language(ann, admin):
    await add(admin, BIOLOGY)
    assert "Lists belong to servers" in await ann.dm.slash("play", list="Biology")
    assert "a language of its own" in await ann.slash("play", list="Biology", language="es")


async def test_a_slur_cannot_be_guessed_as_a_word_of_a_phrase(ann, admin):
    slur = min(word for word in wordlists.slurs() if len(word) == 4)
    await add(admin, "word,clue\ncell wall,A plant has one\n")
    await ann.slash("play", list="Biology")
    assert "isn't allowed" in await ann.guess(f"{slur} wall")


async def test_a_list_is_not_replaced_by_one_whose_words_were_all_blocked_meanwhile(admin):
    await add(admin, BIOLOGY)
    preview = await upload(admin, "atom")
    await admin.slash("server block", word="atom")
    assert "nothing was changed" in await admin.press(preview, "Save")
    assert ["zyxt", ""] in await rows_of(await admin.slash("list show", name="Biology"))
