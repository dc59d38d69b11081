"""Playing in other languages."""

import json

import pytest

from bot.chat.drawing.pictures.tiles import tiles_of
from wordlists.languages import language, language_codes
from wordlists.word_list import WordList

UPLOADS = r"/applications/\d+/emojis"


async def test_a_spanish_game_names_its_language_and_reveals_the_proper_spelling(ann):
    board = await ann.play("arbol", "sueño", language="es")
    assert "Español" in board and "`SUEÑO`" in board and "Ñ" in board
    assert "isn't in the word list" in await ann.guess("those")
    board = await ann.guess("Árbol")
    assert "[ÁRBOL](https://es.wiktionary.org/wiki/%C3%A1rbol)" in board
    assert "Word Code 2/10 (Español)" in await ann.press(board, "Share")


@pytest.mark.parametrize(
    ("code", "secret", "loanword"),
    [("it", "gatto", "bidet"), ("de", "katze", "Denim"), ("es", "perro", "polka")],
)
async def test_an_everyday_loanword_is_a_guess(ann, code, secret, loanword):
    assert f"`{loanword.upper()}`" in await ann.play(secret, loanword, language=code)


async def test_the_nearest_choice_of_language_wins(world, ann, admin):
    async def title(player, **options):
        board = await player.slash("race", **options)
        await player.press(board, board.buttons[-1])  # This is Close, in the server's language.
        return board.text.splitlines()[-1]

    assert "·" in await title(ann)
    await ann.slash("settings", language="sv")
    assert "Svenska" in await title(ann) and "Svenska" in await ann.dm.slash("play")
    await admin.slash("server settings", language="fr")
    assert "Français" in await title(ann)
    await admin.slash("server channel", game=True, language="de")
    assert "Deutsch" in await title(ann)
    assert "Polski" in await title(ann, language="pl")
    await admin.slash("server settings", language="any")
    assert "Svenska" in await title(ann.at(world.new_channel()))


async def test_a_game_channel_follows_its_server_from_the_next_round(world, ann, admin):
    world.draw("rain")
    await admin.slash("server channel", game=True)
    await admin.slash("server settings", language="it")
    await ann.guess("rain")
    await world.wait(seconds=10)
    assert "Italiano" in world.public()[-1]


@pytest.mark.bot(read_messages=True)
async def test_typing_in_a_german_game_channel(world, ann, bob, admin):
    world.draw("grüße")
    await admin.slash("server channel", game=True, language="de", length=5)
    assert (await ann.post("Wasser")).reactions == []
    assert "`SCHÖN`" in await ann.say("schoen")
    assert "`GRÜẞE`" in await bob.say("gruesse")


async def test_each_language_has_its_own_daily_and_any_win_keeps_the_streak(world, ann, admin):
    world.draw("crane", "perro", "merci")
    await ann.daily()
    await ann.give_up()
    assert "Streak **1**" in await ann.daily("perro", language="es")
    assert "got it in 1" in await ann.daily(language="es")
    await world.wait(days=1)
    board = await ann.daily("merci", language="fr")
    assert "Streak **2**" in board
    assert "Daily 1 · archive · Français" in await ann.press(board, "Play again")
    assert "Ann** · 0 points · won 0/1" in await ann.slash("leaderboard", board="daily")


async def test_a_servers_card_counts_its_own_language_once_a_day(world, ann, bob, admin):
    news = world.new_channel()
    await admin.slash("server settings", language="es", recap_channel=news)
    world.draw("perro", "crane")
    await ann.daily("perro")
    assert "only the daily in Spanish" in await bob.daily("crane", language="en")
    await bob.slash("share")
    await world.wait(minutes=1)
    (card,) = world.public(news)
    assert "Español" in card and "Ann" in card and "Bob" not in card
    await admin.slash("server settings", language="en")
    await ann.daily("crane")
    assert "won 1/1" in await ann.slash("leaderboard", board="daily")


async def test_a_challenge_in_turkish(world, ann, bob):
    card = await ann.challenge("KIRIK", language="tr")
    assert "Türkçe" in card and "`KIRIK`" in ann.dm.sees()[-1]
    await bob.press(card, "Accept")
    assert "🟩⬛🟩⬛⬛ `KİRLİ`" in await bob.guess("kirli")
    board = await bob.guess("kırık")
    assert "Par" in board and "`KİRLİ`" in await bob.press(board, "Review")


async def test_a_word_by_dm_is_offered_in_the_players_language(ann):
    await ann.slash("settings", language="de")
    assert "`GRÜẞE`" in await ann.dm.say("gruesse")
    offer = await ann.dm.say("schoen")
    assert "`SCHÖN`" in await ann.dm.press(offer, "Make it a challenge")
    exported = json.loads((await (await ann.slash("privacy export")).file())[1])
    assert exported["settings"]["language"] == "de"


async def test_clues_and_slurs_are_judged_in_the_games_language(ann):
    assert "isn't allowed" in await ann.slash("challenge", language="es", clue="Qué mierda")
    assert "isn't allowed" in await ann.slash("challenge", language="es", clue="fuck")
    assert "sent you a DM" in await ann.slash("challenge", language="es", clue="Es negro")
    assert "`RETARD`" in await ann.play("jardin", "retard", language="fr")


async def test_a_blocked_word_is_read_as_each_language_reads_it(world, ann, admin):
    await admin.slash("server block", word="Sueño, ÁRBOL, слово")
    await ann.play("perro", language="es")
    for word in ("sueño", "arbol"):
        assert "isn't allowed" in await ann.guess(word)
    assert "`SUENA`" in await ann.guess("suena")
    assert "isn't allowed" in await ann.at(world.new_channel()).play(
        "актер", "слово", language="ru"
    )
    await admin.slash("server block", word="KIRIK")
    assert "isn't allowed" in await ann.at(world.new_channel()).play(
        "kirli", "kırık", language="tr"
    )
    assert "Unblocked 1" in await admin.slash("server unblock", word="arbol")


async def test_solve_costs_nothing_in_a_game_of_another_language(ann):
    await ann.play("perro", "radio", language="es")
    assert "assisted" not in await ann.slash("solve", clues="radio YBBBG")
    assert "assisted" in await ann.slash("solve", clues="radio YBBBG", language="es")
    assert "language option" in await ann.slash("solve", clues="слово BBBBB")


async def test_code_breaker_has_no_language(ann):
    await ann.slash("settings", language="ru")
    assert "has no language" in await ann.slash("variant", rules="colours", language="ru")
    assert "Русский" not in await ann.slash("variant", rules="colours")


@pytest.mark.slow
@pytest.mark.parametrize("code", language_codes()[1:])
async def test_a_variant_a_hint_and_solve_in_each_language(world, ann, code):
    secret, *others = WordList(code).secrets(5)
    world.draw(secret)
    await ann.slash("variant", rules="lingo", language=code)
    await ann.guess(others[100], others[300])
    assert "The best guess is" in await ann.press(await ann.slash("hint"), "Best guess (assisted)")
    await world.restart()
    assert "got it in 3" in await ann.guess(language(code).upper(secret))
    solution = await ann.slash("solve", clues=f"{others[5]} GGBBB", language=code)
    if "Add a row" in solution.buttons:
        solution = await ann.fill(solution, "Add a row", f"{others[5]} GGBBB")
        assert language(code).own_name in solution


@pytest.mark.slow
@pytest.mark.bot(letter_tiles=True)
async def test_tiles_are_uploaded_when_a_language_is_first_used(world, ann):
    english = len(tiles_of(language("en")))
    assert len(world.calls("POST", UPLOADS)) == english
    assert "🔳" in await ann.play("perro", language="es")
    assert ":dark_d1:" in await ann.guess("sueño")
    assert len(world.calls("POST", UPLOADS)) == english + 6
    await world.restart()
    assert ":dark_d1:" in await ann.slash("board")


async def test_the_welcome_and_help_offer_the_locales_language(world, ann):
    guild = world.env.create_guild("Club", preferred_locale="pt-BR")
    world.bot.get_guild(guild.id).features = ["COMMUNITY"]
    world.guilds.append(guild)
    channel = world.new_channel(guild)
    await world.bot.get_cog("Welcome").on_guild_join(world.bot.get_guild(guild.id))
    (welcome,) = world.public(channel)
    member, manager = world.player("Eva", channel), world.player("Max", channel, manage_guild=True)
    assert "Português" not in await member.slash("play", private=True)
    assert "Your games are now in Portuguese" in await member.press(welcome, "Jogar em português")
    assert "Português" in await manager.press(welcome, "Jogar em português")
    assert "Português" in await ann.at(channel).slash("play")
    assert not any("Jogar" in each for each in (await ann.slash("help")).buttons)
    with world.locale("es-419"):
        page = await ann.slash("help")
    await ann.press(page, "Jugar en español")
    assert "Español" in await ann.dm.slash("play")


async def test_a_daily_that_is_not_counted_is_silent_about_it_during_play(world, bob, admin):
    await admin.slash("server settings", language="es")
    world.draw("crane")
    assert "only the daily in Spanish" in await bob.daily(language="en")
    assert "only the daily in Spanish" not in await bob.guess("moist")
    assert "only the daily in Spanish" in await bob.guess("crane")
