"""The buttons that lead from Discord to the page."""

from dataclasses import dataclass, replace

import discord

from bot.chat.dispatch.actions import Action
from bot.chat.dispatch.request import Request
from bot.chat.drawing.card_buttons import BUTTONS_A_ROW
from bot.chat.drawing.reply import Button, Reply, link_button
from bot.chat.drawing.text import lines
from bot.game.errors import Refusal
from bot.locales.translation import gettext, ngettext, pgettext
from bot.model.challenges import Challenge, Stage, invitation_link
from bot.model.matches import Match, match_link
from bot.services.accounts import web_links
from bot.services.accounts.web_links import LINK_LASTS, Signer
from bot.services.context import Actor


@dataclass(frozen=True)
class Page:
    url: str
    signer: Signer
    has_activity: bool = False
    """Whether the page can also be served inside Discord."""


class PageLinks:
    """If the bot has no page, these methods add no button."""

    def __init__(self, page: Page | None) -> None:
        self.page = page
        self.launches_activity = False

    def note_application(self, user: discord.ClientUser, application: discord.AppInfo) -> None:
        """Discord lets only a few testers launch an unverified Activity. Others need a link."""
        is_open_to_all = user.public_flags.verified_bot and application.flags.embedded
        self.launches_activity = is_open_to_all and self.page is not None and self.page.has_activity

    @property
    def is_on(self) -> bool:
        return self.page is not None

    def check_guests(self, *, guests: bool) -> None:
        if guests and not self.is_on:
            raise Refusal(
                "This bot has no page for guests to play on. Leave out `guests`, or ask whoever "
                "runs the bot to turn the page on."
            )

    async def offer(self, request: Request, game_id: int | None = None) -> Reply:
        """Draw the private answer to `/web`, or to a launch that failed. It is always a link."""
        if self.page is None:
            raise Refusal("This bot has no page. Whoever runs the bot can turn one on.")
        if game_id is None:
            secret = await request.write(web_links.offer_link, self.page.signer)
        else:
            now = request.services.now()
            secret = web_links.make_link(self.page.signer, request.actor, game_id, now)
        text = lines(
            gettext("Play your games on a page with a keyboard. You can switch back at any time."),
            "-# "
            + ngettext(
                "This link signs in one browser as you, for {count} minute. Don't pass it on.",
                "This link signs in one browser as you, for {count} minutes. Don't pass it on.",
                LINK_LASTS // 60,
            ),
        )
        return Reply(text, buttons=[_open_board(self.page, secret)])

    def on_private_board(self, board: Reply, request: Request, game_id: int) -> Reply:
        """The link signs its holder in as the player, so this must go out as a private reply."""
        # A word that was typed in a server has no private reply.
        if not request.can_reply_privately:
            return board
        return self.with_board_link(board, request.actor, game_id, request.services.now())

    def with_board_link(self, board: Reply, actor: Actor, game_id: int, now: float) -> Reply:
        """The caller must send this to that player alone."""
        if self.page is None:
            return board
        if self.launches_activity:
            launch = Button(pgettext("button", "Open board"), Action.LAUNCH.id(game_id))
            return replace(board, buttons=[*board.buttons, launch])
        secret = web_links.make_link(self.page.signer, actor, game_id, now)
        return replace(board, buttons=[*board.buttons, _open_board(self.page, secret)])

    def with_invitation(self, reply: Reply, challenge: Challenge) -> Reply:
        """Add `Invite` to a card, or to the setter's own message, while guests can join."""
        if self.page is None or not challenge.allows_guests or challenge.stage is not Stage.OPEN:
            return reply
        return _with_invite(reply, invitation_link(self.page.url, challenge))

    def with_match_invitation(self, card: Reply, match: Match) -> Reply:
        if self.page is None or not match.allows_guests or match.is_over:
            return card
        return _with_invite(card, match_link(self.page.url, match))


def _with_invite(reply: Reply, url: str) -> Reply:
    note = gettext("Guests can join by the link on `Invite`, so this is on no leaderboard.")
    invite = link_button(pgettext("button", "Invite"), url, len(reply.buttons) // BUTTONS_A_ROW)
    return replace(reply, text=lines(reply.text, f"-# {note}"), buttons=[*reply.buttons, invite])


def _open_board(page: Page, secret: str) -> Button:
    return link_button(pgettext("button", "Open board"), f"{page.url}/#link={secret}")
