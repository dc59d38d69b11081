import aiohttp

from tests.loopback import Discord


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
