"""Discord shows the whole of the largest screen of each kind."""

from dataclasses import replace
from datetime import date
from itertools import product

import pytest

from bot.chat.daily import daily_results
from bot.chat.daily.recap import recap
from bot.chat.drawing.pictures.tiles import tiles_of
from bot.chat.drawing.renderers.theme import Theme, ThemeRenderer
from bot.chat.drawing.reply import File
from bot.chat.drawing.text import markdown_nodes, size
from bot.chat.help import help as help_screens
from bot.chat.help.help import CommandLine
from bot.chat.help.ways_to_guess import WayToGuess
from bot.chat.hints import review
from bot.chat.lists import homework
from bot.chat.play import board, guess_form
from bot.chat.scores import leaderboard, scores, seasons, summary, wordle_results
from bot.game.bulls import Bulls
from bot.game.days import Period, Streak
from bot.game.family import FAMILY, make_rules
from bot.game.language import ENGLISH
from bot.game.marks import Row
from bot.game.pasted import Result
from bot.game.riddle import MAX_CLUE
from bot.game.rules import LIMITS, MAX_LIMIT, ListChoice, Rules
from bot.locales.catalogues import translated_locales
from bot.locales.translation import using_locale
from bot.model.games import Mode, Status
from bot.model.homework import Assignment, HomeworkStep
from bot.model.lists import ListOrigin
from bot.model.messages import StoredCard
from bot.model.scores import Badge, Finisher, LeaderboardKind, Score, Total
from bot.services.calendar import DailyStatus
from bot.services.daily.cards import DailyCard
from bot.services.daily.day_results import MAX_GRIDS, DayResults, Grid
from bot.services.daily.recap_channels import RecapChannels
from bot.services.daily.recaps import Recap
from bot.services.homework.progress import Report as HomeworkReport
from bot.services.lists.lexicons import Answer
from bot.services.play.boards import Board, ChallengeInfo, Rivalry
from bot.services.scores.leaderboards import RANKS_A_PAGE, Leaderboard, Rank
from bot.services.scores.seasons import MAX_CHAMPIONS, OWN_BOARDS, Podium, PodiumPlace
from bot.services.scores.stats import Stats, Tally
from bot.services.scores.wordle_results import Recorded, Report
from bot.solver import Verdict

NAMES = ["*" * 32, "🎉" * 32, "🎉" * 3 + "*" * 29]
EMOJI = {tile: f"<:{name}:{'9' * 19}>" for name, tile in tiles_of(ENGLISH).items()}
LARGEST_RULES = [
    *(
        kind(length=length, limit=limit)
        for kind in FAMILY.values()
        for length in kind.lengths[-2:]
        for limit in ((max(LIMITS), 16, MAX_LIMIT) if kind.boards == 1 else (kind.limit,))
        # Only /variant offers more than the usual limits, and it cannot start Word Code itself.
        if kind is not Rules or limit in LIMITS
    ),
    make_rules("colours", length=6, limit=MAX_LIMIT, colours=8, blanks=True),
    Rules(length=11, limit=6),
    Rules(length=11, limit=max(LIMITS)),
    Bulls(length=11, limit=MAX_LIMIT),
]


def played(rules, turns, status, theme=Theme.STANDARD, name=NAMES[0], mode=Mode.SHARED):
    code = rules.alphabet[0] * rules.length
    marks = "Y" * rules.length if rules.boards == 1 else ",".join(["GYYYY"] * rules.boards)
    rows = (Row(code, marks),) * turns
    secret = None if status is Status.OPEN else code
    game = Board(1, mode, status, rules, rows, (name,) * turns, "a", secret, True, theme)
    game = replace(game, answers=(Answer(code, True, "m" * 100),) * rules.boards)
    if mode is not Mode.CHALLENGE:
        return game
    clue = name.ljust(MAX_CLUE, name[-1])
    return replace(game, challenge=ChallengeInfo(1, name, clue, 9, Rivalry(name, 999, name, 999)))


def reviews(game, tiles):
    verdicts = [Verdict(*row, 531_441, 531_440, 99, 99, row.guess) for row in game.rows]
    theme, pages = ThemeRenderer(game.theme, tiles), []
    while not pages or (pages[-1].buttons and not pages[-1].buttons[-1].disabled):
        pages.append(review.review(game, verdicts, theme, len(pages)))
    return pages


def largest_games(theme, name):
    for rules, tiles in product(LARGEST_RULES, (EMOJI, {})):
        for mode in (Mode.SHARED, Mode.RACE if rules.why_not_settable else Mode.CHALLENGE):
            nearly_over = played(rules, rules.limit - 1, Status.OPEN, theme, name, mode)
            yield board.private(nearly_over, tiles, draft=nearly_over.rows[0].guess)
            yield board.private(played(rules, rules.limit, Status.WON, theme, name, mode), tiles)
        yield from reviews(played(rules, rules.limit, Status.LOST, theme, name), tiles)


def largest_entries(theme, name):
    shapes = ["_" * 12, "_" * 16, "_______ _________", "____ ____", "-".join("_" * 16)]
    origin = ListOrigin("_" * 40, name.ljust(200, name[-1]))
    for shape, limit, tiles in product(shapes, LIMITS, (EMOJI, {})):
        source, gaps = ListChoice(1, 1, any_length=True), shape if shape.strip("_") else ""
        rules = Rules(shape.count("_"), limit, word_list=source, shape=gaps)
        for mode, step in ((Mode.SHARED, None), (Mode.HOMEWORK, HomeworkStep(1, 2, 100, 100))):
            for turns, status in ((limit - 1, Status.OPEN), (limit, Status.WON)):
                game = played(rules, turns, status, theme, name, mode)
                yield board.private(replace(game, origin=origin, homework=step), tiles)
        yield summary.shared_summary(played(rules, limit, Status.WON, theme, name), name)
    assignment = Assignment(1, 1, 1, origin.name, 1, "en", 100, 1, None, False, None, 1, 1)
    yield homework.report(HomeworkReport(assignment, 0, 100, 100, ("a" * 48,) * 100, is_open=True))


def largest_summaries(theme, name):
    for rules in LARGEST_RULES:
        if rules.length in rules.lengths:
            yield summary.shared_summary(played(rules, rules.limit, Status.WON, theme, name), name)


def largest_help(theme, name):
    names = ["play", "daily", "guess", "variant", "server settings"]
    names += [f"name {n}" for n in range(20)]
    commands = {each: CommandLine(f"</{each}:{'9' * 19}>", "x" * 100) for each in names}
    for page, tiles in product([*FAMILY, "commands", "scores", "games", "managing"], (EMOJI, {})):
        yield help_screens.page(
            page, ThemeRenderer(theme, tiles), commands, WayToGuess.MENTION, reads_chat=False
        )


def largest_scores(theme, name):
    tally = Tally(10**6, 10**6, dict.fromkeys(range(1, MAX_LIMIT + 1), 10**4))
    daily = DailyStatus(999, 999, 0, 0, frozenset(), {999: Score(3, 10)}, Streak(999, 999), True)
    stats = Stats(dict.fromkeys(FAMILY, tally), tally, 9999, daily, frozenset(Badge), theme)
    yield scores.stats(name, stats, b"")
    ranks = (Rank(10**5, name, Total(1, 10**6, 10**6, 10**6)),) * RANKS_A_PAGE
    table = Leaderboard(LeaderboardKind.WORDLE, Period.ALL, ranks, ranks[0], 1, 10**4, 10**5)
    yield leaderboard.leaderboard(table)


def largest_recaps(theme, name):
    names = [(name[: 1 + number % 5], number % 7) for number in range(1000)]
    finishers = [Finisher(each, Score(won_in, at % 2)) for at, (each, won_in) in enumerate(names)]
    best = [Finisher(name, Score(1, 12), game_id) for game_id in range(MAX_GRIDS)]
    results = DayResults(1, (*best, *finishers), tuple(Grid(each, ()) for each in best), 999)
    stored, nowhere = StoredCard(2**62, 2**62, 1), RecapChannels()
    card = DailyCard(results, stored, nowhere, 0, is_early=True, is_first=True)
    yield daily_results.card(card, File("grids.png", b""))
    places = tuple(PodiumPlace(rank, 10**6, dict.fromkeys(range(999), name)) for rank in (1, 2, 3))
    champions = (name,) * MAX_CHAMPIONS
    podium = Podium(Period.LAST_WEEK, date.max, places, 10**5, OWN_BOARDS, champions)
    yield seasons.podium(podium)
    everyone = results.finishers
    yield recap(Recap(2**62, 1, ENGLISH, nowhere, everyone, everyone, 999, 999, stored), podium)
    taken = tuple(Recorded(each, Result(1234, won_in), True, True) for each, won_in in names)
    yield wordle_results.recorded(Report(taken, (name[0],) * 1000))


@pytest.mark.parametrize(
    "locale", ["en", *(pytest.param(each, marks=pytest.mark.slow) for each in translated_locales())]
)
@pytest.mark.parametrize("theme", Theme)
@pytest.mark.parametrize(
    "screens",
    [
        largest_games,
        largest_entries,
        largest_summaries,
        largest_help,
        largest_scores,
        largest_recaps,
    ],
)
def test_the_largest_screens_are_not_cut(screens, theme, locale):
    for name in NAMES:
        with using_locale(locale):
            replies = list(screens(theme, name))
        for reply in replies:
            text, description = reply.text or "", reply.embed.description if reply.embed else ""
            assert size(text) <= 2000
            assert size(description) <= 4096
            assert markdown_nodes(text) < 190
            assert markdown_nodes(description) < 190


@pytest.mark.parametrize(
    "locale", ["en", *(pytest.param(each, marks=pytest.mark.slow) for each in translated_locales())]
)
@pytest.mark.parametrize("theme", Theme)
def test_the_largest_guess_forms_are_not_cut(theme, locale):
    for rules, tiles, mode in product(LARGEST_RULES, (EMOJI, {}), (Mode.PRACTICE, Mode.CHALLENGE)):
        nearly_over = played(rules, rules.limit - 1, Status.OPEN, theme, mode=mode)
        with using_locale(locale):
            text = guess_form.board_so_far(nearly_over, tiles)
        assert size(text) <= 4000
        assert markdown_nodes(text) < 190


@pytest.mark.parametrize("rules", LARGEST_RULES, ids=str)
def test_a_board_keeps_one_style_for_the_whole_game(rules):
    games = [played(rules, turns, Status.OPEN) for turns in range(1, rules.limit)]
    games.append(played(rules, rules.limit, Status.LOST))
    drawn = [board.public(replace(game, given=""), EMOJI).embed.description for game in games]
    first_rows = {each.splitlines()[0] for each in drawn}
    assert len(first_rows) == 1


def test_a_paged_review_shows_every_guess_once():
    pages = reviews(played(make_rules("colours", length=6, limit=20), 20, Status.LOST), {})
    assert len(pages) > 1
    assert sum(page.embed.description.count("Skill") for page in pages) == 20
