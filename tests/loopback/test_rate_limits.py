from types import SimpleNamespace

import aiohttp

from tests.loopback import Discord, rate_limits


async def test_a_sixth_message_is_refused_in_that_channel_alone():
    async with Discord(limit_messages=True) as discord:
        busy, quiet = discord.guild().channel(), discord.guild().channel()
        headers, answers = {"Authorization": f"Bot {discord.token}"}, []
        for channel in [busy] * 6 + [quiet]:
            url = f"{discord.url}/api/v10/channels/{channel.id}/messages"
            async with aiohttp.request("POST", url, headers=headers, json={"content": "Hi"}) as got:
                answers.append((got.status, int(got.headers["X-RateLimit-Remaining"])))
    assert answers == [(200, 4), (200, 3), (200, 2), (200, 1), (200, 0), (429, 0), (200, 4)]
    assert len(busy.history()) == 5


async def test_the_fifty_first_request_in_a_second_is_refused_but_an_interactions_is_not(
    monkeypatch,
):
    monkeypatch.setattr(rate_limits, "time", SimpleNamespace(monotonic=lambda: 0))
    async with Discord(limit_requests=True) as discord:
        headers, answers = {"Authorization": f"Bot {discord.token}"}, []
        for path in ["users/@me"] * 51 + ["webhooks/1/token/messages/@original"]:
            url = f"{discord.url}/api/v10/{path}"
            async with aiohttp.request("GET", url, headers=headers) as got:
                answers.append((got.status, (await got.json()).get("global")))
    assert answers == [(200, None)] * 50 + [(429, True), (404, None)]
