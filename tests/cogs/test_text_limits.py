"""Discord's client stops over-long text, because every text option and form field has a limit."""

from bot.chat.drawing.reply import Form
from bot.game import clues, typed

TEXT = 3


def free_text_options(command, path):
    for option in command.get("options", ()):
        name = f"{path} {option['name']}"
        if option["type"] == TEXT and not option.get("choices"):
            yield name, option.get("max_length")
        yield from free_text_options(option, name)


async def test_every_text_option_has_a_limit_above_what_the_bot_accepts(world):
    tree = world.bot.tree
    limits = {
        path: limit
        for command in tree.get_commands()
        for path, limit in free_text_options(command.to_dict(tree), command.name)
    }
    assert {"guess word", "accept code", "server settings timezone"} <= limits.keys()
    for path, limit in limits.items():
        assert limit is not None, f"/{path} has no limit"
        assert typed.MAX_TYPED < limit <= clues.MAX_TEXT, path
    assert limits["solve clues"] == clues.MAX_TEXT


async def test_a_form_limits_its_field():
    (field,) = Form("id", "Title", "Label").to_modal().children
    assert field.component.max_length == typed.MAX_TYPED
