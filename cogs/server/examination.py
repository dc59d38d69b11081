"""Comparing what a server has chosen with what Discord lets the bot do there."""

from bot.chat.accounts import failed_deliveries
from bot.chat.accounts.server_check import ServerCheck
from bot.chat.client import WordCode
from bot.chat.daily.recap_channel import pick_channel
from bot.chat.delivery.permissions import Ability
from bot.chat.scores import champion_roles
from bot.game.messages import Message
from bot.model.messages import DeliveryFailure
from bot.model.servers import Server
from bot.services import deliveries
from bot.services.accounts.server_settings import ServerSettings
from bot.services.scores import seasons
from cogs.server.group import GAMES_NEED, RECAP_NEEDS, RESULTS_NEED


async def examine(bot: WordCode, chosen: ServerSettings) -> ServerCheck:
    """This asks nothing of Discord, and changes nothing."""
    recaps_in = pick_channel(bot, chosen.recap_channels)
    needs = _needs_by_channel(chosen, recaps_in)
    stored = await bot.services.read(deliveries.failures_in, chosen.server.id)
    failures = failed_deliveries.for_managers(stored)
    return ServerCheck(
        chosen,
        reads_chat=bot.intents.message_content,
        recap_channel_id=recaps_in,
        missing={each: names for each in needs if (names := bot.sender.lacks(each, needs[each]))},
        unseen=[each for each in needs if bot.get_channel(each) is None],
        role_problem=await _role_problem(bot, chosen.server),
        failures=failures,
        mended=[each for each in failures if _is_mended(bot, each)],
    )


def _needs_by_channel(chosen: ServerSettings, recaps_in: int | None) -> dict[int, Ability]:
    """A channel can be chosen without Attach Files, but it then gets no pictures."""
    needs = dict.fromkeys(chosen.result_channels, RESULTS_NEED)
    needs |= dict.fromkeys(chosen.game_channels, GAMES_NEED | Ability.ATTACH)
    if recaps_in is not None:
        needs[recaps_in] = needs.get(recaps_in, Ability.NONE) | RECAP_NEEDS | Ability.ATTACH
    return needs


def _is_mended(bot: WordCode, failure: DeliveryFailure) -> bool:
    missed = failed_deliveries.permissions_missed(failure)
    if not missed or failure.channel_id is None or bot.get_channel(failure.channel_id) is None:
        return False
    # Without View Channel the bot has no other permission, and that is the only one named.
    return {*missed, "View Channel"}.isdisjoint(bot.sender.lacks(failure.channel_id, ~Ability.NONE))


async def _role_problem(bot: WordCode, server: Server) -> Message | None:
    guild = bot.get_guild(server.id)
    if guild is None or server.champion_role_id is None:
        return None
    role = guild.get_role(server.champion_role_id)
    if problem := champion_roles.problem_with(role):
        return problem
    if role is not None and champion_roles.cannot_be_checked(role, server.created_role_id):
        return champion_roles.CANNOT_BE_CHECKED
    action = champion_roles.CHANGING_THE_ROLE
    cause = await bot.services.read(seasons.role_refusal, server.id, action)
    return None if cause is None else champion_roles.explain_refusal(cause)
