"""Boards are recorded in whatever order their messages were confirmed."""

from bot.model.messages import BoardMessage
from bot.services.play import board_tracking


async def test_each_post_outdates_the_right_message(world, ann):
    await ann.play("rain")
    [(game, first, channel)] = world.sql("SELECT game_id, message_id, channel_id FROM boards")
    posts = [
        (game, BoardMessage(2, first + 2, channel)),
        (game + 1, BoardMessage(1, first + 3, channel)),  # This game has been deleted.
        (game, BoardMessage(1, first + 1, channel)),
        (game, BoardMessage(1, first + 1, channel)),
        (game, BoardMessage(1, first + 4, channel + 1)),  # So has this channel.
    ]
    outdated = [await world.bot.services.write(board_tracking.record, *post) for post in posts]
    assert [each and each.message_id - first for each in outdated] == [0, None, 1, 1, 4]
    assert world.sql("SELECT game_id, message_id FROM boards") == [(game, first + 2)]
    assert sorted(world.sql("SELECT message_id FROM old_boards")) == [(first,), (first + 1,)]


async def test_a_message_that_is_to_be_deleted_never_becomes_the_board(world, ann):
    await ann.play("rain")
    [(game, first, channel)] = world.sql("SELECT game_id, message_id, channel_id FROM boards")
    write, doomed = world.bot.services.write, BoardMessage(1, first + 1, channel)
    await write(board_tracking.record_old, channel, doomed.message_id)

    assert not await write(board_tracking.record_edit, game, doomed)
    assert (await write(board_tracking.record, game, doomed)).message_id == doomed.message_id
    assert world.sql("SELECT message_id FROM boards") == [(first,)]
