"""The public card of a challenge or a race, and the announcements that go with it."""

from bot.chat.challenges.challenge_prompt import accept_command
from bot.chat.challenges.standings import result, standings
from bot.chat.dispatch.actions import Action
from bot.chat.drawing.card_buttons import card_buttons
from bot.chat.drawing.reply import BLURPLE, GREEN, GREY, Button, Reply, panel
from bot.chat.drawing.text import (
    escape,
    join_with_dots,
    lines,
    paragraphs,
    player_name,
    relative_time,
)
from bot.chat.play.board_description import clue_line, own_words_line
from bot.chat.play.board_outcome import answers_line, par_line, rivalry_line
from bot.chat.play.game_names import rules_line, word_or_code
from bot.game.messages import N_
from bot.locales.translation import gettext, ngettext, pgettext
from bot.model.challenges import Challenge, Stage
from bot.model.games import Status
from bot.model.players import UNKNOWN_NAME
from bot.services.challenges.cards import Card
from bot.services.challenges.closing import MAX_FINISH_PINGS
from bot.wording import summary as summaries


def card(shown: Card) -> Reply:
    challenge = shown.challenge
    duel = challenge.opponent_id is not None
    description = paragraphs(
        lines(
            _invitation(challenge),
            own_words_line(challenge.rules, shown.list_name),
            challenge.clue and clue_line(challenge.clue),
        ),
        None if duel else standings(shown),
        _latest(shown),
        lines(par_line(challenge.par), rivalry_line(shown.rivalry)),
        _state(shown),
    )
    over = challenge.stage is not Stage.OPEN
    won = any(entry.status is Status.WON for entry in shown.finishers)
    colour = BLURPLE if not over else GREEN if won else GREY
    embed = panel(title(challenge), description, rules_line(challenge.rules), colour)
    mention = (
        gettext("{player}, you have a challenge!", player=f"<@{challenge.opponent_id}>")
        if duel and not over
        else None
    )
    if_hidden = (
        None
        if over
        else gettext("Friends can still join with {command}", command=accept_command(challenge))
    )
    return Reply(mention, embed, _buttons(shown), ping=challenge.opponent_id, if_hidden=if_hidden)


def announcement(shown: Card) -> Reply:
    """Name the winner of a race that has closed, or tell a setter that someone has finished."""
    challenge = shown.challenge
    buttons = [Button(pgettext("button", "Results"), Action.RESULTS.id(challenge.id))]
    if challenge.race:
        return Reply(lines(gettext("The race is over."), _winner(shown)), buttons=buttons)
    assert shown.latest is not None
    name, board = shown.latest
    score = escape(summaries.score(board))
    if board.assisted:
        score = gettext("{score} (assisted)", score=score)
    text = lines(
        gettext(
            "{player}, **{name}** has finished your challenge: {score}",
            name=player_name(name),
            score=score,
            player=f"<@{challenge.setter_id}>",
        ),
        "-# " + gettext("I won't message you about later players. `Results` lists them all.")
        if len(shown.finishers) >= MAX_FINISH_PINGS
        else None,
    )
    return Reply(text, buttons=buttons, ping=challenge.setter_id)


def title(challenge: Challenge) -> str:
    return join_with_dots(
        gettext(challenge.rules.title),
        pgettext("title", "Race") if challenge.race else pgettext("title", "Challenge"),
    )


def _invitation(challenge: Challenge) -> str:
    setter, rules = player_name(challenge.setter or UNKNOWN_NAME), challenge.rules
    if challenge.race and rules.why_not_settable:
        return gettext(
            "**{setter}** started a race: one puzzle for all, and the fewest guesses wins.",
            setter=setter,
        )
    if challenge.race:
        word = N_("**{setter}** started a race: one word for all, and the fewest guesses wins.")
        code = N_("**{setter}** started a race: one code for all, and the fewest guesses wins.")
    elif challenge.opponent:
        word = N_("**{setter}** set a secret word for **{opponent}**.")
        code = N_("**{setter}** set a secret code for **{opponent}**.")
    elif challenge.stage is Stage.OPEN:
        word = N_("**{setter}** set a secret word for anyone to find.")
        code = N_("**{setter}** set a secret code for anyone to find.")
    else:
        word = N_("**{setter}** set a secret word.")
        code = N_("**{setter}** set a secret code.")
    opponent = player_name(challenge.opponent or "")
    return word_or_code(rules, word, code, setter=setter, opponent=opponent)


def _winner(shown: Card) -> str:
    first, rules = shown.finishers[0], shown.challenge.rules
    if first.status is not Status.WON:
        return word_or_code(rules, N_("Nobody found the word."), N_("Nobody found the code."))
    return gettext(
        "**{name}** won: {result}", name=player_name(first.name), result=result(first, rules.limit)
    )


def _latest(shown: Card) -> str | None:
    if shown.latest is None:
        return None
    name, board = shown.latest
    summary = summaries.summary(board).replace("*", r"\*")
    return (
        summary
        if shown.challenge.opponent_id
        else lines(gettext("Latest: **{name}**", name=player_name(name)), summary)
    )


def _state(shown: Card) -> str | None:
    challenge = shown.challenge
    rules = challenge.rules
    if challenge.stage is Stage.OPEN:
        playing = (
            ngettext("{count} player guessing now", "{count} players guessing now", shown.playing)
            if shown.playing
            else None
        )
        code = (
            gettext("Friends join with {command}", command=accept_command(challenge))
            if challenge.in_dm
            else None
        )
        when = relative_time(challenge.closes_at)
        if shown.closes_early:
            return lines(code, gettext("Closes {when}, unless someone else joins", when=when))
        return lines(code, playing, gettext("Closes {when}", when=when))
    if challenge.stage is Stage.DECLINED:
        return gettext("This challenge was declined.")
    if challenge.stage is not Stage.CLOSED:
        return gettext("This challenge was withdrawn.")
    if challenge.race:
        closed = gettext("The race has closed.")
        return f"{closed} {answers_line(rules, shown.answers)}" if shown.answers else closed
    return (
        None if challenge.opponent_id and shown.finishers else gettext("This challenge has closed.")
    )


def _buttons(shown: Card) -> list[Button]:
    challenge = shown.challenge
    is_open, race = challenge.stage is Stage.OPEN, challenge.race
    moderated = not race and challenge.server_id is not None
    taken = shown.playing or shown.finishers
    offered = (
        (
            is_open,
            pgettext("button", "Join") if race else pgettext("button", "Accept"),
            Action.ACCEPT,
        ),
        (
            is_open and challenge.opponent_id and not shown.playing,
            pgettext("button", "Decline"),
            Action.DECLINE,
        ),
        (
            is_open and not race and (moderated or not taken),
            pgettext("button", "Withdraw"),
            Action.WITHDRAW,
        ),
        (shown.finishers and not race, pgettext("button", "Challenge back"), Action.REMATCH),
        (is_open and race, pgettext("button", "Close"), Action.CLOSE_RACE),
        (not is_open and race, pgettext("button", "Play again"), Action.RACE_AGAIN),
        (is_open and not challenge.reachable, pgettext("button", "Refresh"), Action.REFRESH),
        (shown.finishers, pgettext("button", "Results"), Action.RESULTS),
        (
            is_open and challenge.opponent_id,
            pgettext("button", "Block challenger"),
            Action.REFUSE_SETTER,
        ),
        (is_open and moderated, pgettext("button", "See secret"), Action.SEE_SECRET),
    )
    return card_buttons(offered, challenge.id, main=Action.ACCEPT)
