"""Laying out the buttons under the card of a challenge, a race or a match."""

from collections.abc import Iterable

from bot.chat.dispatch.actions import Action
from bot.chat.drawing.reply import PRIMARY, SECONDARY, Button

BUTTONS_A_ROW = 3


def card_buttons(
    offered: Iterable[tuple[object, str, Action]], subject_id: int, *, main: Action
) -> list[Button]:
    """Each offer is a condition, a label and an action. Those whose condition holds get a button.

    `subject_id` is the id of what the card shows, and the button for `main` stands out.
    """
    chosen = [(label, action) for is_wanted, label, action in offered if is_wanted]
    return [
        Button(
            label,
            action.id(subject_id),
            PRIMARY if action is main else SECONDARY,
            row=place // BUTTONS_A_ROW,
        )
        for place, (label, action) in enumerate(chosen)
    ]
