import re

from bot.chat.dispatch.advice import ADVICE, explain
from bot.game.errors import NextStep, Refusal
from bot.game.messages import ChannelLink, Message, Moment
from tests.translation.catalogues import extract_messages


def test_every_next_step_has_advice_for_discord():
    assert set(ADVICE) == set(NextStep)


def test_a_refusal_is_plain_until_the_chat_writes_it():
    inner = Message("Go to {channels} {when}.", channels=[ChannelLink(7)], when=Moment(90))
    refusal = Refusal("Not here. {how}", how=inner, next_step=NextStep.START_GAME)

    assert str(refusal) == "Not here. Go to channel 7 at 00:01 UTC."
    assert explain(refusal) == "Not here. Go to <#7> <t:90:R>. Start one with `/play`."


async def test_no_sentence_of_the_rules_or_the_use_cases_names_a_command():
    core = [
        str(message.id)
        for message in await extract_messages()
        if any(re.match("bot/(game|services|solver)/", path) for path, _ in message.locations)
    ]

    assert len(core) > 100
    assert [each for each in core if re.search("`/|<t:|<#", each)] == []
