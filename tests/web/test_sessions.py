async def test_a_link_signs_a_player_in_to_its_server(player):
    session = await player.get("/api/session")
    assert session["player"] == {"name": "Ann", "guest": False, "theme": "standard", "zone": None}
    assert session["server"] == {"id": "900", "name": "Server 900", "channel": True}
    assert await player.get("/api/strings") == {}
