"""Turning a Discord message into a post that may hold Wordle results."""

import discord

from bot.game.pasted import resembles_result
from bot.services.scores.wordle_results import WORDLE_APP, Post
from bot.ui.dispatch.request import person_of


def may_hold_results(message: discord.Message) -> bool:
    return message.author.id == WORDLE_APP or resembles_result(message.content)


def post_of(message: discord.Message) -> Post:
    in_server = message.guild is not None
    return Post(
        person_of(message.author, in_server),
        message.author.bot,
        message.content,
        message.created_at.timestamp(),
        {user.id: person_of(user, in_server) for user in message.mentions},
    )
