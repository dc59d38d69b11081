"""Measuring and escaping the text of messages."""

import pytest

from bot.chat.drawing.text import duration, escape, markdown_nodes


@pytest.mark.parametrize(
    ("text", "nodes"),
    [
        ("Plain words · 3 → 2 – and so on…", 0),
        ("🟩🟨⬛⚫⚪➖🔳", 7),
        ("👍🏽 👩‍👩‍👧 🇫🇷 1️⃣ ❤️", 5),
        ("<:green_a:123><:dark_b:456>", 2),
        ("**one** and **two**", 2),
        ("`**🟩**`", 1),
        ("**[RAIN](https://en.wiktionary.org/wiki/rain#English)**", 2),
        ("<@1> <#2> <t:3:R>", 3),
        ("-# Small print\n1. First\n2. Second", 3),
        (escape("**a** `b` <@1> ||c|| https://example.com"), 0),
    ],
)
def test_markdown_nodes_are_counted(text, nodes):
    assert markdown_nodes(text) == nodes


def test_a_few_emoji_are_kept_and_many_are_made_plain():
    assert escape("Ann 🌸") == "Ann 🌸"
    assert markdown_nodes(escape("🌸👍🏽🇫🇷1️⃣" * 25)) == 0
    assert escape("🌸" * 4).replace("\\", "") == "🌸" * 4


@pytest.mark.parametrize(
    "address",
    [
        "discord.gg/abc",
        "DISCORD.GG/abc",
        "discord.com/invite/abc",
        "canary.discord.com/invite/abc",
        "discordapp.com/gifts/abc",
        "discord.gift/abc",
        "discord.new/abc",
        "discord.gg:443/abc",
        "dis.gd/abc",
        "www.example.com",
    ],
)
def test_an_address_with_no_scheme_reads_the_same_but_is_broken(address):
    escaped = escape(f"Join {address}")
    assert address not in escaped
    assert escaped.replace("\N{ZERO WIDTH SPACE}", "") == f"Join {address}"


def test_a_control_character_does_not_hide_an_address_and_other_dots_are_left_alone():
    assert "discord.gg" not in escape("discord\x00.gg/abc")
    assert escape("Dr. J.R.R. Smith 2.0") == "Dr. J.R.R. Smith 2.0"


@pytest.mark.parametrize(("seconds", "text"), [(3599, "59:59"), (3599.6, "1h 0m"), (7500, "2h 5m")])
def test_a_duration_counts_hours_from_the_first_whole_one(seconds, text):
    assert duration(seconds) == text
