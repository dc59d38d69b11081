"""The public card of a match in each phase, and the announcement of its result."""

import discord

from bot.chat.dispatch.actions import Action
from bot.chat.drawing.card_buttons import card_buttons
from bot.chat.drawing.reply import BLURPLE, GREEN, GREY, PRIMARY, Button, Reply, panel
from bot.chat.drawing.text import (
    join_with_dots,
    lines,
    paragraphs,
    player_name,
    relative_time,
)
from bot.chat.matches import standings
from bot.chat.play.board_buttons import standings_button
from bot.chat.play.board_description import clue_line, own_words_line
from bot.chat.play.board_outcome import answers_line, meaning_line
from bot.chat.play.game_names import round_label, rules_line
from bot.game.days import MINUTE
from bot.game.messages import N_
from bot.locales.translation import gettext, ngettext, pgettext
from bot.model.matches import Ending, Match, Phase
from bot.model.players import UNKNOWN_NAME
from bot.services.matches.views import MatchState, Round

PLACES_ON_THE_PODIUM = 3
_ENDINGS = {
    Ending.UNSTARTED: N_("Nobody started this match, so it has closed."),
    Ending.STOPPED: N_("This match was ended early, so it has no winner."),
    Ending.TOO_FEW: N_("This match has ended, because too few players were left."),
    Ending.NO_WORDS: N_("This match has ended, because there was no word left to draw."),
}


def card(state: MatchState) -> Reply:
    return Reply(embed=overview(state), buttons=_buttons(state.match))


def overview(state: MatchState) -> discord.Embed:
    """Draw what the card says. A player can also get it in private, in their own language."""
    match, latest = state.match, state.round
    is_in_play = latest is not None and not match.is_over
    title = join_with_dots(
        gettext(match.rules.title),
        round_label(match.round, match.rounds) if is_in_play else pgettext("title", "Match"),
    )
    if latest is not None and match.phase is Phase.ROUND:
        footer = rules_line(latest.rules)
    else:
        footer = rules_line(match.rules, for_rounds=True)
    return panel(title, _description(state), footer, _colour(state))


def announcement(state: MatchState) -> Reply:
    """The card is far up the channel by now, so this repeats the last word and the leaders."""
    match = state.match
    text = paragraphs(
        _result(state),
        standings.table(state, PLACES_ON_THE_PODIUM),
        _answers(state.round) if state.round else None,
    )
    embed = panel(gettext("The match is over"), text, colour=_colour(state))
    return Reply(embed=embed, buttons=[rematch_button(match.id), standings_button(match.id)])


def rematch_button(match_id: int) -> Button:
    return Button(pgettext("button", "Rematch"), Action.MATCH_AGAIN.id(match_id), PRIMARY)


def my_board_button(match_id: int) -> Button:
    return Button(pgettext("button", "My board"), Action.MATCH_BOARD.id(match_id))


def _colour(state: MatchState) -> int:
    has_winner = any(each.won for each in state.standings)
    return BLURPLE if not state.match.is_over else GREEN if has_winner else GREY


def _description(state: MatchState) -> str:
    match, latest = state.match, state.round
    when = relative_time(match.deadline or 0)
    if match.phase is Phase.CLOSED:
        return _result(state)
    if latest is None:
        if match.phase is Phase.LOBBY:
            news = gettext("The lobby closes {when}, unless the match is started.", when=when)
        else:
            news = f"**{next_round_line(match)}**"
        return paragraphs(_invitation(state), standings.roll_call(state), news)
    table = standings.table(state)
    if match.phase is Phase.ROUND:
        clue = latest.clue and clue_line(latest.clue)
        return paragraphs(lines(gettext("The round ends {when}.", when=when), clue), table)
    if match.phase is Phase.BREAK:
        return paragraphs(_answers(latest), table, f"**{next_round_line(match)}**")
    return paragraphs(_result(state), table, _answers(latest))


def next_round_line(match: Match) -> str:
    when = relative_time(match.deadline or 0)
    # Translators: Discord writes the time like "in 5 seconds".
    return gettext("Round {number} begins {when}.", number=match.round + 1, when=when)


def _invitation(state: MatchState) -> str:
    match = state.match
    return lines(
        gettext(
            "**{starter}** opened a match: everyone gets the same puzzle at the same moment.",
            starter=player_name(match.starter or UNKNOWN_NAME),
        ),
        join_with_dots(
            ngettext("{count} round", "{count} rounds", match.rounds),
            ngettext(
                "{count} minute a round", "{count} minutes a round", match.round_seconds // MINUTE
            ),
        ),
        own_words_line(match.rules, state.list_name),
    )


def _result(state: MatchState) -> str:
    ending = state.match.ending
    assert ending is not None
    return standings.winners(state) if ending is Ending.PLAYED_OUT else gettext(_ENDINGS[ending])


def _answers(finished: Round) -> str | None:
    rules, answers = finished.rules, finished.answers
    if not answers:
        return None
    reveal = answers_line(rules, answers)
    if rules.boards > 1:
        return reveal
    if finished.clue:
        # A teacher's clue may be about another sense of the word than the dictionary's.
        return lines(reveal, clue_line(finished.clue))
    meaning = answers[0].meaning
    return lines(reveal, meaning and meaning_line(meaning))


def _buttons(match: Match) -> list[Button]:
    if match.is_over:
        return [rematch_button(match.id), my_board_button(match.id)]
    in_lobby = match.phase is Phase.LOBBY
    offered = (
        (match.has_round_to_come, pgettext("button", "Join"), Action.JOIN_MATCH),
        (in_lobby, pgettext("button", "Start"), Action.START_MATCH),
        (True, pgettext("button", "My board"), Action.MATCH_BOARD),
        (True, pgettext("button", "Leave"), Action.LEAVE_MATCH),
        (True, pgettext("button", "Manage"), Action.MANAGE_MATCH),
        (not match.reachable, pgettext("button", "Refresh"), Action.REFRESH_MATCH),
    )
    main = Action.JOIN_MATCH if in_lobby else Action.MATCH_BOARD
    return card_buttons(offered, match.id, main=main)
