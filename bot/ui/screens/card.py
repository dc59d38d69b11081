"""The public card of a challenge or a race, and its private results."""

from dataclasses import replace

from bot.services.challenges.cards import Card
from bot.services.challenges.respond import GamePart, Results
from bot.services.play.boards import UNKNOWN_NAME, Board
from bot.services.play.endings import MAX_FINISH_PINGS
from bot.storage.queries.challenges import Challenge, Stage
from bot.storage.queries.games import Status
from bot.ui.dispatch.actions import Action
from bot.ui.renderers import RENDERERS
from bot.ui.renderers.theme import ThemeRenderer
from bot.ui.reply import BLURPLE, GREEN, GREY, PRIMARY, SECONDARY, Button, Reply, panel
from bot.ui.screens import board as boards
from bot.ui.screens import summary as summaries
from bot.ui.screens.challenge_prompt import accept_command
from bot.ui.screens.paging import page_buttons
from bot.ui.screens.standings import result, standings
from bot.ui.text import count, escape, join_with_dots, lines, paragraphs, relative_time

_BUTTONS_A_ROW = 3


def card(shown: Card) -> Reply:
    challenge = shown.challenge
    duel = challenge.opponent_id is not None
    description = paragraphs(
        lines(
            _invitation(challenge),
            boards.own_words_line(challenge.rules, shown.list_name),
            challenge.clue and f"Clue: {escape(challenge.clue)}",
        ),
        None if duel else standings(shown),
        _latest(shown),
        lines(boards.par_line(challenge.par), boards.rivalry_line(shown.rivalry)),
        _state(shown),
    )
    over = challenge.stage is not Stage.OPEN
    won = any(entry.status is Status.WON for entry in shown.finishers)
    colour = BLURPLE if not over else GREEN if won else GREY
    embed = panel(_title(challenge), description, boards.rules_line(challenge.rules), colour)
    mention = f"<@{challenge.opponent_id}>, you have a challenge!" if duel and not over else None
    if_hidden = None if over else f"Friends can still join with {accept_command(challenge)}"
    return Reply(mention, embed, _buttons(shown), ping=challenge.opponent_id, if_hidden=if_hidden)


def announcement(shown: Card) -> Reply:
    """Name the winner of a race that has closed, or tell a setter that someone has finished."""
    challenge = shown.challenge
    buttons = [Button("Results", Action.RESULTS.id(challenge.id))]
    if challenge.race:
        return Reply(lines("The race is over.", _winner(shown)), buttons=buttons)
    assert shown.latest is not None
    name, board = shown.latest
    score = escape(summaries.score(board)) + " (assisted)" * board.assisted
    text = lines(
        f"<@{challenge.setter_id}>, **{escape(name)}** has finished your challenge: {score}",
        "-# I won't message you about later players. `Results` lists them all."
        if len(shown.finishers) >= MAX_FINISH_PINGS
        else None,
    )
    return Reply(text, buttons=buttons, ping=challenge.setter_id)


def results(found: Results, for_setter: bool) -> Reply:
    challenge = found.card.challenge
    theme = ThemeRenderer(found.theme, {}, challenge.rules.language)
    games = [_game(part, theme) for part in found.games]
    shareable = for_setter and challenge.stage is Stage.OPEN and not challenge.race
    embed = panel(
        join_with_dots(_title(challenge), "Results"),
        paragraphs(
            *games or ["Nobody has played it yet."],
            boards.marks_line(_rows_shown(found.games[-1]), theme) if games else None,
            boards.par_line(challenge.par),
            f"Its code: {accept_command(challenge)}" if shareable else None,
        ),
        f"Page {found.page + 1} of {found.pages}" if found.pages > 1 else None,
    )
    pages = page_buttons(found.page, found.pages, lambda to: Action.RESULTS.id(challenge.id, to))
    return Reply(embed=embed, buttons=pages)


def _title(challenge: Challenge) -> str:
    return join_with_dots(challenge.rules.title, "Race" if challenge.race else "Challenge")


def _invitation(challenge: Challenge) -> str:
    setter, noun = escape(challenge.setter or UNKNOWN_NAME), challenge.rules.noun
    if challenge.race:
        return f"**{setter}** started a race: one {noun} for all, and the fewest guesses wins."
    whom = " for anyone to find" if challenge.stage is Stage.OPEN else ""
    if challenge.opponent:
        whom = f" for **{escape(challenge.opponent)}**"
    return f"**{setter}** set a secret {noun}{whom}."


def _winner(shown: Card) -> str:
    first, rules = shown.finishers[0], shown.challenge.rules
    if first.status is not Status.WON:
        return f"Nobody found the {rules.noun}."
    return f"**{escape(first.name)}** won: {result(first, rules.limit)}"


def _latest(shown: Card) -> str | None:
    if shown.latest is None:
        return None
    name, board = shown.latest
    summary = summaries.summary(board).replace("*", r"\*")
    return summary if shown.challenge.opponent_id else f"Latest: **{escape(name)}**\n{summary}"


def _state(shown: Card) -> str | None:
    challenge = shown.challenge
    rules = challenge.rules
    if challenge.stage is Stage.OPEN:
        playing = f"{count(shown.playing, 'player')} guessing now" if shown.playing else None
        code = f"Friends join with {accept_command(challenge)}" if challenge.in_dm else None
        return lines(code, playing, f"Closes {relative_time(challenge.closes_at)}")
    if challenge.stage is not Stage.CLOSED:
        return f"This challenge was {challenge.stage}."
    if challenge.race:
        theme = ThemeRenderer(language=rules.language)
        words = ", ".join(RENDERERS[rules.name].answer(each, theme) for each in shown.answers)
        reveal = (
            f"The {rules.noun} was {words}." if rules.boards == 1 else f"The words were {words}."
        )
        return f"The race has closed. {reveal}" if words else "The race has closed."
    return None if challenge.opponent_id and shown.finishers else "This challenge has closed."


def _buttons(shown: Card) -> list[Button]:
    challenge = shown.challenge
    is_open, race = challenge.stage is Stage.OPEN, challenge.race
    moderated = not race and challenge.server_id is not None
    taken = shown.playing or shown.finishers
    offered = (
        (is_open, "Join" if race else "Accept", Action.ACCEPT),
        (is_open and challenge.opponent_id and not shown.playing, "Decline", Action.DECLINE),
        (is_open and not race and (moderated or not taken), "Withdraw", Action.WITHDRAW),
        (shown.finishers and not race, "Challenge back", Action.REMATCH),
        (is_open and race, "Close", Action.CLOSE_RACE),
        (not is_open and race, "Play again", Action.RACE_AGAIN),
        (is_open and not challenge.reachable, "Refresh", Action.REFRESH),
        (shown.finishers, "Results", Action.RESULTS),
        (is_open and challenge.opponent_id, "Block challenger", Action.REFUSE_SETTER),
        (is_open and moderated, "See secret", Action.SEE_SECRET),
    )
    chosen = [(label, action) for wanted, label, action in offered if wanted]
    return [
        Button(
            label,
            action.id(challenge.id),
            PRIMARY if action is Action.ACCEPT else SECONDARY,
            row=place // _BUTTONS_A_ROW,
        )
        for place, (label, action) in enumerate(chosen)
    ]


def _rows_shown(part: GamePart) -> Board:
    return replace(part.board, rows=part.board.rows[: part.turns.stop])


def _game(part: GamePart, theme: ThemeRenderer) -> str:
    def rows_before(turn: int) -> str:
        return boards.played_rows(replace(part.board, rows=part.board.rows[:turn]), theme)

    # The text theme numbers the rows, so they are drawn from the first and then cut.
    rows = rows_before(part.turns.stop).removeprefix(rows_before(part.turns.start)).lstrip("\n")
    continued = "continued" if part.turns.start else None
    return lines(join_with_dots(f"**{escape(part.name)}**", _progress(part.board), continued), rows)


def _progress(board: Board) -> str:
    if board.status in (Status.OPEN, Status.VOID):
        return "still playing" if board.open else "did not finish"
    return join_with_dots(escape(summaries.score(board)), "assisted" if board.assisted else None)
