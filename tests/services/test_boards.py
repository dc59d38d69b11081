"""A board is the view of a game that leaves the services."""

from bot.services.play import boards
from bot.storage.queries import games


async def test_a_board_that_reaches_a_log_shows_no_guess_and_no_secret(world, ann):
    await ann.play("rain")
    await ann.guess("sand")
    await ann.guess("rain")
    [(game_id, player_id)] = world.sql("SELECT game_id, player_id FROM guesses WHERE turn = 1")
    board = await world.bot.services.read(
        lambda tx: boards.view(tx, player_id, games.load(tx.db, game_id))
    )
    assert board.secret == "rain"
    assert f"{board}" == repr(board) == f"<Board of game {game_id}>"
