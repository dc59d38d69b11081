"""Two processes give an outage back once, and either of them moves a match on."""

import time
from contextlib import closing

from tests.postgres.store import PostgresStore
from tests.services.matches.table import ANN, BOB, Table

OUTAGE = 3600


async def test_a_match_survives_an_outage_and_then_the_loss_of_a_process(bot):
    with closing(PostgresStore(bot.url)) as store:
        async with store.open() as database:
            table = Table(database)
            table.now = time.time() - OUTAGE
            await table.first_round(ANN, BOB, rounds=2, minutes=10)

    await bot.start()
    await bot.until_found("SELECT 1 FROM matches WHERE deadline > %s", time.time() + 500)
    assert bot.query("SELECT 1 FROM matches WHERE deadline < %s", time.time() + 700)
    assert bot.query("SELECT status FROM games") == [("open",), ("open",)]

    await bot.first.kill()
    with bot.connect() as db, db.transaction():
        db.execute("UPDATE matches SET deadline = %s", [now := time.time()])
        db.execute("UPDATE challenges SET closes_at = %s", [now])
    await bot.until_found("SELECT 1 FROM matches WHERE phase = 'break'")
    assert bot.query("SELECT DISTINCT status FROM games") == [("void",)]
