"""The REST routes. Each takes the server, the call and its path's parts, and returns a body."""

import base64
import re

from tests.loopback.activities import ENTRY_POINT, VERIFIED_BOT
from tests.loopback.application import edit_application
from tests.loopback.limits import Refusal, at_most, require
from tests.loopback.messages import Message
from tests.loopback.places import DM, THREAD

ROUTES = []


def route(method, path):
    def register(handler):
        ROUTES.append((method, path, handler))
        return handler

    return register


def found(thing, code):
    if thing is None:
        raise Refusal(code)
    return thing


@route("GET", "/users/@me")
def get_own_user(discord, call):
    if call.player:
        return call.player.payload
    return discord.bot.payload | {"public_flags": VERIFIED_BOT * discord.verified}


@route("POST", "/oauth2/token")
def exchange_code(discord, call):
    return discord.activities.exchange(call.body)


@route("GET", "/applications/{app}/activity-instances/{instance}")
def get_instance(discord, call, app, instance):
    return discord.activities.describe(instance)


@route("GET", r"/users/{user:\d+}")
def get_user(discord, call, user):
    return found(discord.users.get(int(user)), 10013).payload


@route("GET", "/applications/@me")
@route("GET", "/oauth2/applications/@me")
def get_application(discord, call):
    return {
        "id": str(discord.bot.id),
        "name": discord.bot.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": discord.bot.payload,
        "verify_key": "",
        "flags": discord.message_content << (18 if discord.verified else 19) | discord.other_flags,
        "integration_types_config": discord.installs,
        **discord.application,
    }


@route("PATCH", "/applications/@me")
def patch_application(discord, call):
    edit_application(discord, call.body)
    return get_application(discord, call)


@route("GET", "/users/@me/guilds")
def get_guilds(discord, call):
    joined = [{"id": str(each.id), "name": each.name} for each in discord.guilds if each.has_bot]
    return joined[: int(call.query.get("limit", 200))]


@route("DELETE", "/users/@me/guilds/{guild}")
def leave_guild(discord, call, guild):
    known = (each for each in discord.guilds if each.has_bot and each.id == int(guild))
    found(next(known, None), 10004).remove_bot()


@route("GET", "/gateway/bot")
def get_gateway(discord, call):
    gateway = discord.gateway
    logins = {
        "total": 1000,
        "remaining": gateway.logins_left,
        "reset_after": 86_400_000,
        "max_concurrency": 1,
    }
    return {"url": gateway.url, "shards": gateway.shards, "session_start_limit": logins}


@route("GET", "/applications/{app}/commands")
def get_commands(discord, call, app):
    return list(discord.commands.values())


@route("PUT", "/applications/{app}/commands")
def sync_commands(discord, call, app):
    commands = {}
    for command in call.body:
        # Discord allows only the contexts that the application supports. The error code is assumed.
        for install in command.get("integration_types") or ():
            require(str(install) in discord.installs, f"integration type {install} is off")
        key = command["name"], command.get("type", 1)
        facts = {"id": str(discord.snowflake()), "application_id": app, "type": key[1]}
        commands[key] = {"description": "", **command, **facts}
    if any(key[1] == ENTRY_POINT and key not in commands for key in discord.commands):
        raise Refusal(50240)
    discord.commands = commands
    return list(commands.values())


@route("GET", "/applications/{app}/emojis")
def get_emojis(discord, call, app):
    return {"items": list(discord.emojis.values())}


@route("POST", "/applications/{app}/emojis")
def create_emoji(discord, call, app):
    name, image = call.body["name"], base64.b64decode(call.body["image"].partition(",")[2])
    require(re.fullmatch(r"\w{2,32}", name, re.ASCII), "a name is 2 to 32 word characters")
    require(name not in discord.emojis, "the name is taken")
    require(len(discord.emojis) < 2000, "there are 2000 emoji already")
    at_most(256 << 10, image, "the image")
    discord.emojis[name] = {"id": str(discord.snowflake()), "name": name}
    return discord.emojis[name]


@route("GET", "/guilds/{guild}")
def get_guild(discord, call, guild):
    known = (each for each in discord.guilds if each.has_bot and each.id == int(guild))
    payload = found(next(known, None), 10004).payload()
    gateway_only = ("members", "member_count", "channels", "threads")
    return {key: value for key, value in payload.items() if key not in gateway_only}


@route("GET", "/guilds/{guild}/members/{user}")
def get_member(discord, call, guild, user):
    known = (each for each in discord.guilds if each.has_bot and each.id == int(guild))
    return found(next(known, None), 10004).member(found(discord.users.get(int(user)), 10007))


@route("POST", "/interactions/{number}/{token}/callback")
def respond(discord, call, number, token):
    interaction = found(discord.interactions.get(token), 10062)
    interaction.respond(call.body, call.files)
    wanted = call.query.get("with_response", "").lower() in ("1", "true")
    return interaction.receipt() if wanted else None


@route("POST", "/webhooks/{app}/{token}")
@route("*", "/webhooks/{app}/{token}/messages/{name}")
def use_token(discord, call, app, token, name=None):
    interaction = found(discord.interactions.get(token), 10015)
    interaction.check_token()
    if name:
        body = act_on(interaction.find(name), call)
    else:
        body = interaction.follow_up(call.body, call.files).payload()
    interaction.settle()
    return body


def act_on(message, call):
    if call.method == "DELETE":
        return message.delete()
    if call.method == "PATCH":
        message.edit(call.body, call.files)
    return message.overheard()


def reach(discord, channel, *permissions):
    place = found(discord.channels.get(int(channel)), 10003)
    place.demand(*permissions)
    return place


def public_message(discord, place, number):
    message = discord.messages.get(int(number))
    if not message or message.channel is not place or message.ephemeral:
        raise Refusal(10008)
    return message


@route("POST", "/users/@me/channels")
def open_dm(discord, call):
    return found(discord.users.get(int(call.body["recipient_id"])), 10013).dms.payload()


@route("GET", "/channels/{channel}")
def get_channel(discord, call, channel):
    return reach(discord, channel).payload()


@route("POST", "/channels/{channel}/typing")
def show_typing(discord, call, channel):
    reach(discord, channel)


@route("POST", "/channels/{channel}/messages")
def post_message(discord, call, channel):
    place = reach(discord, channel)
    place.demand("send_messages_in_threads" if place.kind == THREAD else "send_messages")
    if discord.limit_messages:
        place.message_limit.spend(call.response_headers)
    if call.body.get("embeds"):
        place.demand("embed_links")
    if call.files:
        place.demand("attach_files")
    if place.kind == DM and (code := place.recipients[0].dm_refusal):
        raise Refusal(code)
    nonce = call.body.get("nonce")
    at_most(25, str(nonce), "the nonce")
    if call.body.get("enforce_nonce") and nonce in discord.nonces:
        return discord.nonces[nonce].payload()
    message = Message(place, discord.bot)
    message.write(call.body, call.files)
    discord.remember(discord.nonces, nonce, message)
    return message.post().payload()


@route("GET", "/channels/{channel}/messages")
def get_history(discord, call, channel):
    place, query = reach(discord, channel), call.query
    if not place.bot_permissions.read_message_history:
        return []
    after, before = int(query.get("after", 0)), int(query.get("before", 1 << 64))
    limit = int(query.get("limit", 50))
    messages = [message for message in place.history() if after < message.id < before]
    page = messages[:limit] if "after" in query else messages[-limit:]
    return [without_server(message.overheard()) for message in reversed(page)]


def without_server(payload):
    """Only the gateway says which server a message is in."""
    return {key: value for key, value in payload.items() if key != "guild_id"}


@route("*", "/channels/{channel}/messages/{number}")
def use_message(discord, call, channel, number):
    place = reach(discord, channel)
    message = public_message(discord, place, number)
    if call.method == "GET":
        place.demand("read_message_history")
    elif message.author is not discord.bot:
        if call.method == "PATCH":
            raise Refusal(50005)
        place.demand("manage_messages")
    return act_on(message, call)


@route("*", "/channels/{channel}/messages/{number}/reactions/{emoji}/@me")
def react(discord, call, channel, number, emoji):
    place = reach(discord, channel, "add_reactions", "read_message_history")
    message = public_message(discord, place, number)
    message.reactions = [other for other in message.reactions if other != emoji]
    if call.method == "PUT":
        message.reactions.append(emoji)


@route("*", "/{path:.*}")
def unknown(discord, call, path):
    raise Refusal(0, "The loopback Discord lacks this route: add it to routes.py", status=404)
