"""Routing a button or a form to its handler."""

from bot.chat.dispatch.actions import Action


async def test_every_action_has_a_handler(world):
    assert set(world.bot.dispatcher.handlers) == set(Action)


async def test_an_unknown_button_gets_a_private_notice_that_points_to_help(world, ann):
    message = world.post_button(world.channel, "Old", "wc:no-such-action:1")
    notice = await ann.press(message, "Old")
    assert notice.private
    assert "</help:" in notice
