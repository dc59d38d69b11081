"""The application's settings, as `wordcode setup` changes them and `wordcode check` reads them."""

import base64

from tests.loopback.limits import at_most, require

PRESENCE, MEMBERS, MESSAGE_CONTENT = 1 << 13, 1 << 15, 1 << 19
"""These are the only flags that a bot may change."""


def edit_application(discord, body):
    """`discord.application` holds the fields that have no switch of their own."""
    fields = discord.application
    if "flags" in body:
        others = PRESENCE | MEMBERS
        discord.other_flags = discord.other_flags & ~others | body["flags"] & others
        if not discord.verified:
            discord.message_content = bool(body["flags"] & MESSAGE_CONTENT)
    if "integration_types_config" in body:
        installs = body["integration_types_config"]
        require(installs and installs.keys() <= {"0", "1"}, "there are two kinds of install")
        for install in installs.values():
            params = install["oauth2_install_params"]
            require(len(set(params["scopes"])) == len(params["scopes"]) > 0, "scopes are a set")
            params["permissions"] = str(params["permissions"])
        discord.installs = installs
        # The documentation does not say whether the URL survives, so this assumes the worse.
        fields.pop("custom_install_url", None)
    if "icon" in body:
        kind, _, data = body["icon"].partition(",")
        require(kind == "data:image/png;base64" and base64.b64decode(data), "an icon is a picture")
        fields["icon"] = "a1b2c3"
    at_most(400, body.get("description", ""), "the description")
    fields |= {name: body[name] for name in ("description", "custom_install_url") if name in body}
