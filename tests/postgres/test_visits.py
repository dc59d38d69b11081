from bot.model.players import Person
from bot.storage.queries import players


async def test_a_visit_that_changes_nothing_writes_and_locks_no_row(store):
    def visit_touches_a_row(db):
        players.record_visit(db, Person(1, "Ann", "Annie"), 20, 10, dm=False)
        # A transaction is given an id when it first writes or locks a row.
        return db.execute("SELECT pg_current_xact_id_if_assigned() IS NOT NULL").fetchone()[0]

    async with store.open() as database:
        assert await database.write(visit_touches_a_row)
        assert not await database.write(visit_touches_a_row)
