"""A message as a player sees it."""

import simcord


def text_of(message):
    """Everything that a person reads in a message."""
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
    return "\n".join(filter(None, parts))


class Seen:
    """A message. Each property reads its current state, so later edits show."""

    def __init__(self, world, channel_id, message_id):
        self.world, self.channel_id, self.id = world, channel_id, message_id

    @property
    def stored(self):
        return self.world.env.backend.get_message(self.channel_id, self.id)

    @property
    def message(self):
        return simcord.results.ResponseMessage(self.world.env, self.stored)

    @property
    def text(self):
        return text_of(self.message)

    @property
    def private(self):
        return self.message.ephemeral

    @property
    def buttons(self):
        parts = [each for row in self.stored.components for each in row["components"]]
        return [each["label"] for each in parts if "label" in each]

    @property
    def custom_ids(self):
        rows = self.stored.components
        return [each.get("custom_id") for row in rows for each in row["components"]]

    @property
    def reactions(self):
        return [str(each.emoji) for each in self.message.message.reactions]

    async def file(self):
        (attachment,) = self.message.attachments
        with self.world.env._bot_scope():
            return attachment, await attachment.read()

    def button_id(self, label):
        buttons = [each for row in self.stored.components for each in row["components"]]
        return next(each["custom_id"] for each in buttons if each.get("label") == label)

    def reveals(self, secret):
        """Whether the secret is anywhere in the message or its buttons, in any case."""
        stored = self.stored
        return (
            secret.casefold() in repr((stored.content, stored.embeds, stored.components)).casefold()
        )

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"<{'private' if self.private else 'public'} {self.text!r} {self.buttons}>"
