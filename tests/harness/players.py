"""What a player can do in the simulated Discord."""

import functools
import re

import simcord

from tests.harness.messages import Seen


class Player:
    """A user in one channel. Each action returns the bot's last message in answer to it."""

    def __init__(self, world, user, member=None, channel=None):
        self.world, self.user, self.member = world, user, member
        self.id = user.id
        self.channel = channel or user.dm_channel
        self._actor = member or user
        self._where = (channel,) if member else ()

    @property
    def dm(self):
        return Player(self.world, self.user)

    def at(self, channel):
        guild = next(each for each in self.world.guilds if each.id == self.world.guild_of(channel))
        member = self.member
        if member is None or member.guild.id != guild.id:
            known = self.id in guild.member_ids()
            member = simcord.MemberActor(self.world.env, guild, self.user) if known else None
        return Player(self.world, self.user, member or guild.add_member(self.user), channel)

    async def slash(self, name, /, **options):
        options = {
            key: value._actor if isinstance(value, Player) else value
            for key, value in options.items()
        }
        return self._answer(await self._actor.slash(*self._where, name, **options))

    async def guess(self, *words):
        for word in words:
            answer = await self.slash("guess", word=word)
        return answer

    async def play(self, secret, *words, **options):
        self.world.draw(secret)
        answer = await self.slash("play", length=len(secret), **options)
        return await self.guess(*words) if words else answer

    async def daily(self, *words, **options):
        answer = await self.slash("daily", **options)
        return await self.guess(*words) if words else answer

    async def challenge(self, secret, **options):
        """Set a word by DM, and return the card."""
        await self.slash("challenge", **options)
        await self.dm.say(secret)
        return self.world.public(self.channel)[-1]

    async def add_list(self, name, text, **options):
        """Upload a list, and save it as its preview shows it."""
        file = ("words.csv", text.encode())
        return await self.press(
            await self.slash("list add", name=name, file=file, **options), "Save"
        )

    async def give_up(self):
        return await self.press(await self.slash("giveup"), "Give up")

    async def press(self, seen, label):
        return self._answer(await self._actor.click(seen.message, label=self.world.label(label)))

    async def choose(self, seen, action, value):
        """Pick a value in the menu whose custom id names this action."""
        custom_id = next(each for each in seen.custom_ids if f"wc:{action}:" in f"{each}:")
        return self._answer(await self._actor.select(seen.message, [value], custom_id=custom_id))

    async def press_id(self, custom_id):
        """Press the newest button with this custom id that the player can see."""
        return self._answer(await self._click_id(custom_id))

    async def submit_saved_form(self, button_id, form, text):
        """Press a button, then submit `form` (a `.modal` saved earlier) instead of what opened."""
        opened = await self._click_id(button_id)
        assert opened.modal
        opened._interaction.modal = form
        return await self.submit(opened, text)

    async def _click_id(self, custom_id):
        seen = [each for each in self.sees() if custom_id in each.custom_ids][-1]
        return await self._actor.click(seen.message, custom_id=custom_id)

    async def open_form(self, seen, label):
        opened = await self._actor.click(seen.message, label=self.world.label(label))
        assert opened.modal
        return opened

    async def submit(self, form, text):
        return self._answer(await self._actor.submit_modal(form, {"text": text}))

    async def fill(self, seen, label, text):
        return await self.submit(await self.open_form(seen, label), text)

    async def menu(self, name, target):
        target = target.member if isinstance(target, Player) else target.message
        return self._answer(await self.member.context_menu(self.channel, name, target))

    async def choices(self, command, option, text):
        return await self._actor.autocomplete(*self._where, command, option, text)

    async def complete(self, command, option, text):
        return [choice["value"] for choice in await self.choices(command, option, text)]

    async def post(self, text):
        """Send an ordinary message, and return that message."""
        send = (
            functools.partial(self.member.send, self.channel) if self.member else self.user.send_dm
        )
        return Seen(self.world, self.channel.id, (await send(text)).id)

    async def reply(self, seen, text):
        """Reply to a message with the ping on, as Discord's client does by default."""
        sent = await self.member.send(self.channel, text, reply_to=seen.message.message)
        return Seen(self.world, self.channel.id, sent.id)

    async def say(self, text):
        sent = await self.post(text)
        last = self.sees()[-1]
        return last if last.id > sent.id else None

    def sees(self):
        history = self.channel.history(viewer=self._actor)
        return [Seen(self.world, self.channel.id, each.id) for each in history]

    def _answer(self, result):
        assert result.acknowledged
        last = [result.response, *result.followups][-1]
        # A press can be answered with a new board that is a plain message.
        began = result._interaction.id
        if last is None or last.id < began:
            for seen in self.sees()[-1:]:
                is_board = any(
                    re.match("wc:(guess|share):", each or "") for each in seen.custom_ids
                )
                if seen.id > began and not seen.private and is_board:
                    return seen
        return Seen(self.world, last.channel_id, last.id)
