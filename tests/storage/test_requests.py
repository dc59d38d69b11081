"""What is stored for every request, whether it comes from Discord or from a page."""

from bot.model.players import Person
from bot.storage.queries import players, requests, servers

ANN = Person(1, "Ann", "Annie")


def stored(store, sql):
    with store.snapshot() as db:
        return db.execute(sql).fetchall()


async def test_requests_are_pruned_by_their_time_and_not_by_their_id(store):
    def claim_and_prune(db):
        for request_id, at in {1: 150, 2: 50, 3: 9000, 4: 160, 5: 60}.items():
            assert requests.claim(db, request_id, at)
        requests.prune(db, earliest=100)
        assert not requests.claim(db, 1, 170)

    async with store.open() as database:
        await database.write(claim_and_prune)
    assert stored(store, "SELECT id FROM events ORDER BY id") == [(1,), (3,), (4,)]


async def test_a_visit_from_a_page_stores_the_player_and_no_channel(store):
    async with store.open() as database:
        await database.write(lambda db: players.record_visit(db, ANN, None, 10, dm=False))
        assert await database.read(lambda db: players.find(db, ANN.id, 10)) == ANN
    assert stored(store, "SELECT id FROM channels") == []


async def test_a_visit_stores_what_has_changed(store):
    renamed = Person(ANN.id, "Anne", "Nan")

    def visit(db):
        players.record_visit(db, ANN, 20, None, dm=False)
        players.record_visit(db, ANN, 20, 10, dm=False)
        servers.mark_left(db, 10, at=100)
        players.record_visit(db, renamed, 20, 10, dm=False)
        players.record_visit(db, renamed, 20, None, dm=False)
        return players.find(db, ANN.id, 10), servers.ids_left(db)

    async with store.open() as database:
        assert await database.write(visit) == (renamed, set())
    assert stored(store, "SELECT id, server_id FROM channels") == [(20, 10)]
