"""A command in a message can be clicked, and nothing that a player types becomes one."""

import re

import pytest

from bot.chat.drawing.mentions import CommandMentions, KnownCommand, without_mentions
from bot.chat.drawing.reply import Reply, panel
from bot.chat.drawing.text import MAX_NODES, escape

PLAY, ACCEPT = f"</play:{'9' * 19}>", "</accept:2>"
MENTIONS = CommandMentions(
    {
        "play": KnownCommand(PLAY, frozenset({"private"})),
        "accept": KnownCommand(ACCEPT, frozenset({"code"})),
    }
)


def drawn(text):
    return MENTIONS.added_to(Reply(text)).text


@pytest.mark.parametrize("locale", ["en-GB", "de"])
async def test_a_refusal_and_a_panel_mention_their_commands(world, ann, admin, locale):
    with world.locale(locale):
        assert re.search(r"</play:\d+>", (await ann.slash("guess", word="rain")).text)
        assert re.search(r"</server channel:\d+>", (await admin.slash("server settings")).text)


async def test_a_message_that_the_bot_posts_mentions_its_commands(ann):
    assert re.search(r"</play:\d+>", (await ann.dm.say("rain")).text)


def test_an_option_stands_beside_its_command():
    assert drawn("Use `/play private:True`.") == f"Use {PLAY} `private:True`."


@pytest.mark.parametrize(
    "text",
    [
        escape("`/play`"),
        escape("\\`/play`"),
        escape("`") + "/play` and `more`",
        "```\n`/play`\n```",
        "`/play Wordle`",
        "`/unknown`",
        "`/accept code:ABCD-EFGH-JKLM`",
    ],
)
def test_other_text_stays_as_it_is(text):
    assert drawn(text) == text


def test_only_the_description_of_an_embed_gets_mentions():
    reply = Reply(embed=panel("`/play`", "`/play`", "`/play`"))
    embed = MENTIONS.added_to(reply).embed
    assert (embed.title, embed.description, embed.footer.text) == ("`/play`", PLAY, "`/play`")
    assert reply.embed.description == "`/play`"


def test_a_full_message_keeps_its_plain_commands():
    for text in ("`/play`".ljust(2000), "🟩" * (MAX_NODES - 1) + "`/play private:True`"):
        assert drawn(text) == text
    for length, footer in ((4096, None), (4000, "x" * 2000)):
        embed = panel("", "`/play`".ljust(length), footer)
        assert MENTIONS.added_to(Reply(embed=embed)).embed.description == embed.description


def test_a_sent_message_is_recognised_with_or_without_its_mentions():
    text = "Use `/play private:True`."
    assert without_mentions(drawn(text)) == without_mentions(text)
    assert without_mentions(drawn(text)) != without_mentions("Use `/play`.")
