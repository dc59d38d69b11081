"""Activities: their instances, and the OAuth2 codes and tokens by which players sign in."""

import secrets

from tests.loopback.limits import Refusal

EMBEDDED, VERIFIED_BOT = 1 << 17, 1 << 16
ENTRY_POINT = 4


class Activities:
    client_secret = "loopback-client-secret"

    def __init__(self, discord):
        self.discord = discord
        self.instances = {}  # The channel and the list of players, by the instance's id.
        self.access_tokens = {}  # Their players.
        self._codes = {}

    @property
    def enabled(self):
        return bool(self.discord.other_flags & EMBEDDED)

    def enable(self):
        """Take the portal's steps. Discord then adds the entry point by itself."""
        discord = self.discord
        discord.other_flags |= EMBEDDED
        discord.application["redirect_uris"] = ["https://127.0.0.1"]
        discord.commands["launch", ENTRY_POINT] = {
            "id": "1",
            "application_id": str(discord.bot.id),
            "name": "launch",
            "description": "Launch an activity",
            "type": ENTRY_POINT,
            "handler": 2,
        }

    def join(self, player, channel):
        """Put a player in the channel's instance, and return its id."""
        instance = f"i-1-{'gc' if channel.guild else 'pc'}-{channel.id}"
        _, players = self.instances.setdefault(instance, (channel, []))
        if player not in players:
            players.append(player)
        return instance

    def leave(self, player, instance):
        self.players_in(instance).remove(player)

    def players_in(self, instance):
        return self.instances[instance][1]

    def code_for(self, player):
        self._codes[code := secrets.token_urlsafe()] = player
        return code

    def exchange(self, form):
        if (form["client_id"], form["client_secret"]) != (
            str(self.discord.bot.id),
            self.client_secret,
        ):
            raise Refusal(status=401, error="invalid_client")
        if form["grant_type"] != "authorization_code" or form["code"] not in self._codes:
            raise Refusal(status=400, error="invalid_grant")
        self.access_tokens[token := secrets.token_urlsafe()] = self._codes.pop(form["code"])
        return {"access_token": token, "token_type": "Bearer", "scope": "identify"}

    def describe(self, instance):
        if instance not in self.instances:
            raise Refusal(0, "404: Not Found", status=404)
        channel, players = self.instances[instance]
        location = {"id": instance[4:], "kind": "pc", "channel_id": str(channel.id)}
        if channel.guild:
            location |= {"kind": "gc", "guild_id": str(channel.guild.id)}
        return {
            "application_id": str(self.discord.bot.id),
            "instance_id": instance,
            "launch_id": "1",
            "location": location,
            "users": [str(each.id) for each in players],
        }
