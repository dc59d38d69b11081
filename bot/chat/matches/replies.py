"""What one player is told about a match, in private."""

from bot.chat.dispatch.actions import Action
from bot.chat.drawing.menus import Menu
from bot.chat.drawing.reply import DANGER, Button, Reply
from bot.chat.drawing.text import lines
from bot.chat.matches import card, standings
from bot.locales.translation import gettext, pgettext
from bot.model.matches import Match, Phase
from bot.services.matches.views import MatchState
from bot.wording.names import translated_name

_OPTIONS_A_MENU = 25
_LONGEST_OPTION = 50


def joined(match: Match) -> Reply:
    if match.phase is Phase.LOBBY:
        news = gettext("You are in the match. It begins when its starter presses `Start`.")
    elif match.phase is Phase.ROUND:
        news = gettext("You are in the match, from round {number} on.", number=match.round + 1)
    else:
        news = lines(gettext("You are in the match."), card.next_round_line(match))
    advice = gettext("Each round's board appears here. If one doesn't, press `My board`.")
    return Reply(lines(news, f"-# {advice}"), buttons=[card.my_board_button(match.id)])


def started(match: Match) -> Reply:
    return Reply(card.next_round_line(match))


def overview(state: MatchState, player_id: int) -> Reply:
    """A player's own boards push the card off their screen, so they can get this copy of it."""
    match = state.match
    next_step = card.rematch_button if match.is_over else card.my_board_button
    return Reply(standings.own_place(state, player_id), card.overview(state), [next_step(match.id)])


def confirm_leaving(match_id: int) -> Reply:
    return Reply(
        gettext("Leaving gives up this round. You keep your points from earlier rounds."),
        buttons=[
            Button(
                pgettext("button", "Leave the match"), Action.LEAVE_MATCH_NOW.id(match_id), DANGER
            ),
            Button(pgettext("button", "Keep playing"), Action.DISMISS.id()),
        ],
    )


def left() -> Reply:
    return Reply(gettext("You have left the match."))


def controls(state: MatchState, viewer_id: int, news: str | None = None) -> Reply:
    """Draw the menus that remove a player, and the button that ends the match."""
    match_id = state.match.id
    others = sorted(
        (each for each in state.standings if each.player_id != viewer_id),
        key=lambda each: each.name.casefold(),
    )
    menus = [
        Menu(
            Action.REMOVE_FROM_MATCH.id(match_id, start),
            gettext("Remove a player"),
            {
                each.player_id: translated_name(each.name)[:_LONGEST_OPTION]
                for each in others[start : start + _OPTIONS_A_MENU]
            },
        )
        for start in range(0, len(others), _OPTIONS_A_MENU)
    ]
    text = lines(
        news,
        gettext("A player whom you remove can't join this match again, or its rematches.")
        if menus
        else None,
        gettext("If you end the match, it has no winner."),
    )
    end = Button(pgettext("button", "End the match"), Action.END_MATCH.id(match_id), DANGER)
    return Reply(text, buttons=[end], menus=menus)


def ended() -> Reply:
    return Reply(gettext("The match has ended."))
