"""Where the bot understands an English keyword, it understands the reader's word too."""

import pytest

from bot.locales.translation import pgettext, using_locale


@pytest.mark.parametrize(
    ("locale", "word"),
    [("es-ES", "ayuda"), ("de", "Stopp!"), ("pt-BR", "cancelar"), ("fr", "arreter")],
)
async def test_a_word_such_as_cancel_does_not_become_the_secret_unasked(world, ann, locale, word):
    with world.locale(locale):
        await ann.slash("challenge", custom=True)
        question = await ann.dm.say(word)
    assert question.buttons and world.sql("SELECT status FROM challenges") == [("prompt",)]


async def test_a_greeting_gets_the_help_page(world, ann):
    with world.locale("es-ES"):
        page = await ann.dm.slash("help")
    assert (await ann.dm.say("¡Hola!")).text == page.text


@pytest.mark.parametrize(
    ("locale", "typed", "english"),
    [
        ("de", "Aus", "off"),
        ("de", "18 Uhr", "18"),
        ("fr", "18 heures", "18"),
        ("fr", "midi", "12"),
        ("es-ES", "18 horas", "18"),
        ("es-ES", "6pm", "18"),
        ("pt-BR", "meia-noite", "0"),
        ("pt-BR", "meia noite", "0"),
        ("tr", "gece yarısı", "0"),
        ("it", "ore 18", "18"),
        ("sv-SE", "kl. 18", "18"),
    ],
)
async def test_a_reminder_takes_the_readers_words(world, ann, locale, typed, english):
    with world.locale(locale):
        expected = await ann.slash("settings", reminder=english)
        await ann.slash("settings", reminder="7")
        assert (await ann.slash("settings", reminder=typed)).text == expected.text


async def test_the_readers_word_for_off_is_completed(world, ann):
    with world.locale("de"), using_locale("de"):
        assert await ann.complete("settings", "reminder", pgettext("reminder", "off")) == ["off"]
