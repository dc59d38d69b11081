"""A prompt names its secret in correct grammar, for a word or a code and a duel or anyone."""

import pytest

CODE = {"rules": "colours"}


@pytest.mark.parametrize(
    ("locale", "options", "asked", "allowed"),
    [
        ("en-GB", {}, "Send me the secret word for", "Any word of 3 to 11 letters will do."),
        ("en-GB", CODE, "Send me the secret code for", "pegs will do (R Red, "),
        (
            "de",
            {},
            "Schick mir das Geheimwort für",
            "jedes Wort mit 3 bis 11 Buchstaben (English).",
        ),
        ("de", CODE, "Schick mir den Geheimcode für", "Stiften (R Rot, "),
    ],
)
async def test_the_prompt_names_the_secret(world, ann, bob, locale, options, asked, allowed):
    with world.locale(locale):
        await ann.slash("challenge", opponent=bob, **options)
        prompt = ann.dm.sees()[-1]
    assert f"{asked} **Bob**." in prompt and allowed in prompt
