"""The Activity without a browser: the guards of its sign-in, its first game and its matches."""

import asyncio
import json
from collections import defaultdict
from dataclasses import replace

import pytest
from aiohttp import WSServerHandshakeError

from bot.game.errors import Refusal
from bot.services import activity
from bot.services.accounts import bans, export, privacy
from bot.services.context import Place
from bot.services.matches import views
from bot.storage.queries import players
from bot.storage.queries.privacy import request_deletion
from bot.web import limits, sdk_bundle
from bot.web.cookies import COOKIE, PLACE_HEADER
from tests.web.invited import rows
from tests.web.moves import start_daily
from tests.web.sites import HOME, SERVER, next_frame, open_site

APPLICATION = 77
ORIGIN = f"https://{APPLICATION}.discordsays.com"
FRAME = "/?frame_id=1&instance_id=here&platform=mobile"
SIGN_IN = "/api/activity/session"


class FakeActivity:
    """A code is its player's id. tests/process/test_activity.py has what Discord itself checks."""

    def __init__(self):
        self.actors, self.present, self.asked = {}, defaultdict(set), 0

    def application_id(self):
        return APPLICATION

    async def identify(self, code, instance):
        self.asked += 1
        if (actor := self.actors.get(code)) is None:
            raise Refusal("Discord refused that sign-in.")
        return actor.person, actor.place, "an access token"

    async def present_in(self, instance):
        return frozenset(self.present[instance])


@pytest.fixture
async def site(store, monkeypatch, tmp_path):
    monkeypatch.setattr(sdk_bundle, "PATH", tmp_path / "sdk.js")
    sdk_bundle.PATH.write_text("export {};")
    async with open_site(store, activity=FakeActivity()) as running:
        running.activity = running.site.activity
        yield running


async def launch(site, who, place=HOME, instance="here"):
    """Return a frame in which this player has signed in. A name makes a new player."""
    frame = site.browser()
    frame.actor = await site.new_actor(who, place) if isinstance(who, str) else who
    frame.headers["Origin"] = ORIGIN
    site.activity.actors[str(frame.id)] = frame.actor
    site.activity.present[instance].add(frame.id)
    frame.token = (await frame.post(SIGN_IN, {"code": str(frame.id), "instance": instance}))[
        "token"
    ]
    frame.headers["Authorization"] = f"Bearer {frame.token}"
    return frame


def listen(frame, token=None):
    protocols = ["wordcode", token or frame.token]
    return frame.http.ws_connect(f"{frame.site.url}/api/live", protocols=protocols, origin=ORIGIN)


async def names_in(site, match_id):
    state = await site.services.read(views.state, match_id)
    return state.match.phase.value, sorted(each.name for each in state.standings)


async def test_only_the_activitys_document_may_be_framed_or_names_its_scripts(site):
    others = ("/", "/play?frame_id=1", "/static/index.html?frame_id=1", "/api/session?frame_id=1")
    for path in (FRAME, *others):
        response = await site.browser().request("GET", path)
        policy = response.headers["Content-Security-Policy"]
        assert "default-src 'self'" in policy
        is_ordinary = path != FRAME
        assert ("frame-ancestors 'none'" in policy) is is_ordinary
        assert ("X-Frame-Options" in response.headers) is is_ordinary
        assert ("activity/" not in await response.text()) is is_ordinary


async def test_without_the_secret_nothing_is_framed_and_nobody_signs_in(store):
    async with open_site(store) as site:
        browser = site.browser()
        assert (await browser.request("GET", FRAME)).headers["X-Frame-Options"] == "DENY"
        await browser.post(SIGN_IN, {"code": "1", "instance": "here"}, status=422)
        browser.headers["Origin"] = ORIGIN
        await browser.delete("/api/session", status=403)


async def test_without_the_bundle_the_frame_is_told_why(site):
    sdk_bundle.PATH.unlink()
    assert "setting up" in (await site.browser().get("/api/activity", status=422))["error"]


async def test_another_applications_frame_is_another_origin(site):
    ann = await launch(site, "Ann")
    ann.headers["Origin"] = "https://78.discordsays.com"
    await ann.post("/api/activity/opening", status=403)


@pytest.mark.parametrize(
    "change",
    [{"guild_id": "1"}, {"instance": "../../users/@me"}, {"instance": ".."}, {"code": "a" * 513}],
)
async def test_a_sign_in_holds_a_plain_code_and_instance_and_nothing_else(site, change):
    await site.browser().post(SIGN_IN, {"code": "1", "instance": "here"} | change, status=400)
    assert site.activity.asked == 0


@pytest.mark.parametrize("share", ["each", "all_guests"])
async def test_sign_ins_are_limited_before_discord_is_asked(site, monkeypatch, share):
    few = replace(limits.ACTIVITY_SIGN_INS, seconds=3600, **{share: 3})
    monkeypatch.setattr(limits, "ACTIVITY_SIGN_INS", few)
    for status in (422, 422, 422, 429):
        await site.browser().post(SIGN_IN, {"code": "1", "instance": "here"}, status=status)
    assert site.activity.asked == 3


async def test_guests_cannot_use_up_a_players_way_in(site, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS", replace(limits.REQUESTS, seconds=3600, all_guests=1))
    await site.browser().get("/api/session")
    await site.browser().get("/api/session", status=429)
    await site.browser().get("/api/activity")
    assert (await (await launch(site, "Ann")).get("/api/session"))["player"]["name"] == "Ann"


async def test_a_token_and_a_cookie_never_stand_in_for_each_other(site):
    ann, bob = await launch(site, "Ann"), await site.player("Bob")
    assert len(ann.http.cookie_jar) == 0
    await bob.post("/api/activity/opening", status=401)
    await ann.follow(site.link(ann.actor), status=400)
    (cookie,) = (each.value for each in bob.http.cookie_jar)
    for token in ("", cookie, ann.token[:-1]):
        bob.headers["Authorization"] = f"Bearer {token}"
        assert (await bob.get("/api/session"))["player"] is None
    with pytest.raises(WSServerHandshakeError, match="401"):
        await listen(bob, cookie)
    stranger = site.browser()
    stranger.http.cookie_jar.update_cookies({COOKIE: ann.token})
    assert (await stranger.get("/api/session"))["player"] is None


async def test_a_token_keeps_to_its_instances_place(site):
    ann, tab = await launch(site, "Ann"), site.browser()
    await tab.follow(site.link(ann.actor._replace(place=Place(801, 800))))
    ann.headers[PLACE_HEADER] = tab.headers[PLACE_HEADER]
    assert (await ann.get("/api/session"))["server"]["id"] == str(SERVER)


async def test_a_token_lasts_twelve_hours(site):
    ann = await launch(site, "Ann")
    site.wait(hours=11)
    await ann.post("/api/activity/opening")
    site.wait(hours=1)
    await ann.post("/api/activity/opening", status=401)


async def test_what_the_activity_stores_is_exported_and_deleted(site):
    ann = await launch(site, "Ann")
    board = await start_daily(site, ann.actor)
    await site.write(ann.actor, activity.choose_game, board.id)
    exported = json.loads(await export.export_json(site.services, ann.actor))
    assert exported["browsers"][0]["activity"] == "here" and exported["launch"]["game"] == board.id
    socket = await listen(ann)
    await site.write(ann.actor, privacy.delete, ann.id)
    await next_frame(socket, "signed-out")
    await site.services.write_in_batches(privacy.delete_batch, ann.id)
    assert rows(site, "SELECT * FROM launches") == rows(site, "SELECT * FROM web_sessions") == []


async def test_a_press_counts_for_its_player_in_its_channel_for_five_minutes(site):
    ann, bob = await launch(site, "Ann"), await launch(site, "Bob")
    game_id = (await ann.post("/api/games/practice"))["board"]["id"]
    with pytest.raises(Refusal):
        await site.write(bob.actor, activity.choose_game, game_id)
    socket = await listen(ann)
    assert (await next_frame(socket, "launch"))["launch"] is None
    await site.write(ann.actor, activity.choose_game, game_id)
    assert (await next_frame(socket, "launch"))["launch"]
    elsewhere = await launch(site, ann.actor._replace(place=Place(902, SERVER)), instance="there")
    assert (await elsewhere.post("/api/activity/opening"))["board"]["daily"]
    assert (await ann.post("/api/activity/launch"))["board"]["id"] == game_id
    await site.write(ann.actor, activity.choose_game, game_id)
    site.wait(minutes=5)
    assert (await ann.post("/api/activity/opening"))["board"]["daily"]


async def test_one_tap_starts_a_match_for_those_who_are_here_and_free(site):
    names = ("Ann", "Bob", "Gone", "Banned", "Busy")
    ann, bob, gone, banned, busy = [await launch(site, name) for name in names]
    await launch(site, "In another instance", instance="there")
    site.activity.present["here"].remove(gone.id)
    site.activity.present["here"].add((await site.new_actor("Never signed in")).id)
    await site.write(ann.actor, bans.ban, banned.id)
    await busy.post("/api/matches")
    await gone.post("/api/activity/match", status=422)

    match = (await ann.post("/api/activity/match"))["match"]
    assert await names_in(site, match) == ("countdown", ["Ann", "Bob"])
    assert (await bob.post("/api/activity/launch"))["match"] == match
    assert (await bob.post("/api/activity/match"))["match"] == match
    late = await launch(site, "Late")
    assert (await late.post("/api/activity/opening"))["match"] == match
    assert (await banned.post("/api/activity/opening"))["board"]["daily"]


async def test_a_silenced_player_starts_no_match_and_one_alone_gets_a_lobby(site):
    ann = await launch(site, "Ann")
    site.discord.muted.add(ann.id)
    await ann.post("/api/activity/match", status=422)
    site.discord.muted.clear()
    await ann.get("/api/session")
    match = (await ann.post("/api/activity/match"))["match"]
    assert await names_in(site, match) == ("lobby", ["Ann"])


async def test_a_group_dm_has_matches_and_rematches(site):
    group = Place(555, reachable=False)
    ann, bob = await launch(site, "Ann", group), await launch(site, "Bob", group)
    match = (await ann.post("/api/activity/match"))["match"]
    assert await names_in(site, match) == ("countdown", ["Ann", "Bob"])
    await ann.post(f"/api/matches/{match}/end")
    assert (await bob.post(f"/api/matches/{match}/rematch"))["match"] != match


@pytest.mark.parametrize("first", ["a message", "a reminder"])
async def test_the_bots_dm_is_known_as_one_even_if_the_activity_saw_it_first(site, first):
    ann = (await launch(site, "Ann", Place(555, reachable=False))).actor
    if first == "a message":
        await site.write(ann._replace(place=Place(555, dm=True)), lambda tx, actor: None)
    else:
        await site.services.write(lambda tx: players.save_dm_channel(tx.db, ann.id, 555))
    refusal = await (await launch(site, ann)).post("/api/activity/match", status=422)
    assert "in this DM" in refusal["error"]


async def test_nobody_signs_in_while_their_data_is_being_deleted(site):
    ann = await launch(site, "Ann")
    await site.services.write(lambda tx: request_deletion(tx.db, ann.id))
    await ann.post(SIGN_IN, {"code": str(ann.id), "instance": "here"}, status=422)


async def test_two_taps_at_once_start_one_match(site):
    frames = [await launch(site, name) for name in ("Ann", "Bob")]
    first, second = await asyncio.gather(*(each.post("/api/activity/match") for each in frames))
    assert first == second
    assert await names_in(site, first["match"]) == ("countdown", ["Ann", "Bob"])


async def test_deleting_ones_data_gives_no_second_try_at_the_daily(site):
    ann = await site.new_actor("Ann")
    await start_daily(site, ann)
    if await site.write(ann, privacy.delete, ann.id):
        await site.services.write_in_batches(privacy.delete_batch, ann.id)
    frame = await launch(site, ann)
    assert await site.write(ann, activity.opening) is None
    assert (await frame.post("/api/games/home"))["board"] is None
