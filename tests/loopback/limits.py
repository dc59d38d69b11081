"""What Discord refuses in a message or a form, and how it says so."""

from collections import Counter

ROW, BUTTON, SELECT, TEXT_INPUT, TEXT_DISPLAY, LABEL = 1, 2, 3, 4, 10, 18

ERRORS = {
    10003: (404, "Unknown Channel"),
    10004: (404, "Unknown Guild"),
    10008: (404, "Unknown Message"),
    10013: (404, "Unknown User"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    40003: (400, "You are opening direct messages too fast"),
    40060: (400, "Interaction has already been acknowledged."),
    40094: (400, "This interaction has hit the maximum number of follow up messages"),
    50001: (403, "Missing Access"),
    50005: (403, "Cannot edit a message authored by another user"),
    50006: (400, "Cannot send an empty message"),
    50007: (403, "Cannot send messages to this user"),
    50013: (403, "Missing Permissions"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50240: (400, "You cannot remove this app's Entry Point command in a bulk update operation"),
    50278: (403, "Cannot send messages to this user due to having no mutual guilds"),
}


class Refusal(Exception):
    """An error response. A Discord error code determines its status and message."""

    def __init__(self, code=0, detail="", *, status=None, **extra):
        usual_status, message = ERRORS.get(code, (500, ""))
        self.status = status or usual_status
        self.body = {"code": code, "message": f"{message} {detail}".strip(), **extra}


def require(condition, complaint):
    if not condition:
        raise Refusal(50035, f"({complaint})")


def at_most(limit, value, name):
    size = len(value or "")
    require(size <= limit, f"{name} has length {size}, over {limit}")
    return size


def walk(components):
    """Yield every component, however deeply it is nested."""
    for component in components:
        yield component
        if "components" in component:
            yield from walk(component["components"])
        for key in ("accessory", "component"):
            if key in component:
                yield component[key]


def embed_texts(embed):
    """Yield each text of an embed, with its name and its limit."""
    yield "author", 256, embed.get("author", {}).get("name")
    yield "title", 256, embed.get("title")
    yield "description", 4096, embed.get("description")
    for field in embed.get("fields", ()):
        yield "field name", 256, field["name"]
        yield "field value", 1024, field["value"]
    yield "footer", 2048, embed.get("footer", {}).get("text")


def check_components(components):
    parts = list(walk(components))
    ids = Counter(part["custom_id"] for part in parts if "custom_id" in part)
    for custom_id, uses in ids.items():
        at_most(100, custom_id, "a custom id")
        require(uses == 1, f"custom id {custom_id} is repeated")
    for part in parts:
        if part["type"] == ROW:
            require(1 <= len(part["components"]) <= 5, "a row holds 1 to 5 components")
        elif part["type"] == BUTTON:
            at_most(80, part.get("label"), "a button's label")
        elif part["type"] == SELECT:
            require(1 <= len(part["options"]) <= 25, "a menu holds 1 to 25 options")
        elif part["type"] in (TEXT_INPUT, LABEL):
            at_most(45, part.get("label"), "a field's label")
            at_most(100, part.get("placeholder"), "a placeholder")
        for media in part.get("items", [part]):
            at_most(1024, media.get("description"), "alt text")
    return parts


def check_message(content, embeds, components, attachments, *, layout):
    """Check a whole message against Discord's limits. `layout` means it uses Components V2."""
    if not (content or embeds or components or attachments):
        raise Refusal(50006)
    parts = check_components(components)
    at_most(10, attachments, "attachments")
    for attachment in attachments:
        at_most(1024, attachment.get("description"), "alt text")
    if layout:
        require(not content and not embeds, "Components V2 allows no content or embeds")
        at_most(40, parts, "components")
        at_most(4000, "".join(part.get("content", "") for part in parts), "the text")
        return
    at_most(2000, content, "content")
    at_most(5, components, "rows")
    require(all(row["type"] == ROW for row in components), "only rows, without Components V2")
    at_most(10, embeds, "embeds")
    total = 0
    for embed in embeds:
        at_most(25, embed.get("fields"), "fields")
        total += sum(at_most(limit, text, name) for name, limit, text in embed_texts(embed))
    require(total <= 6000, "embeds hold over 6000 characters")


def check_form(form):
    at_most(45, form["title"], "a form's title")
    at_most(100, form["custom_id"], "a custom id")
    require(1 <= len(form["components"]) <= 5, "a form holds 1 to 5 components")
    check_components(form["components"])
