"""Twenty players in six time zones play for five weeks, in a server that changes no setting.

What they should see is worked out from their own diaries, and never from the bot's tables.
"""

import random
import re
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo

import pytest

import wordlists
from tests.harness import Player
from wordlists.word_list import ENGLISH_WORDS

NEW_YORK, LOS_ANGELES, LONDON = "America/New_York", "America/Los_Angeles", "Europe/London"
KOLKATA, TOKYO, SAO_PAULO = "Asia/Kolkata", "Asia/Tokyo", "America/Sao_Paulo"

DAY_ZERO = date(2025, 12, 31)
DAYS = [date(2026, 1, 5) + timedelta(days) for days in range(35)]
HOLIDAY = [date(2026, 1, day) for day in (13, 14, 15, 16)]
"""Nobody plays on these days of their own calendar."""
MISSES = ["slate", "moist", "bread", "lunch", "spike", "gawky"]
ANSWERS = (
    "crane plant ghost river smile cloud tiger honey brave chain grape whale zebra mango pearl "
    "quilt robin shelf torch uncle vivid wagon yacht amber bench candy dwarf eagle flame globe "
    "hotel ivory jelly knife lemon maple nurse ocean"
)
ANSWER_OF = dict(enumerate(ANSWERS.split(), 4))
SHARED = "Word Code · Shared game"


@dataclass
class Member:
    name: str
    zone: str
    hours: tuple[int, ...]
    """The hours of their own clock at which they may come. After a break, it is the first."""
    turnout: float = 0.5
    never_loses: bool = False
    answers_menu: bool = False
    prefers_dms: bool = False
    juggles: bool = False
    """Whether they play a shared game and the daily at once, with typos."""
    grinds: bool = False
    """Whether they play a dozen shared games alone each Saturday."""
    player: Player = None
    has_zone: bool = False
    points: dict[int, int] = field(default_factory=dict)
    """Their diary: the points for each daily that they have finished, by its number."""

    def daily_at(self, moment):
        """The manual's rule, for someone who has been told nothing else."""
        following = max(self.points, default=-1) + 1
        if self.has_zone:
            return number_of(moment.astimezone(ZoneInfo(self.zone)).date())
        is_today_somewhere = following >= number_of((moment - timedelta(hours=12)).date())
        today = number_of(moment.date())
        return min(following, today) if is_today_somewhere else today

    def streak_to(self, number):
        return 1 + self.streak_to(number - 1) if self.points.get(number) else 0


def community():
    return [
        Member("Nora", NEW_YORK, (18, 20, 22), turnout=1, never_loses=True),
        Member("Nate", NEW_YORK, (20, 22), turnout=1, never_loses=True),
        Member("Nell", NEW_YORK, (22, 18), turnout=0.8),
        Member("Nico", NEW_YORK, (18, 20), prefers_dms=True),
        Member("Nina", NEW_YORK, (18, 22), answers_menu=True),
        Member("Gary", NEW_YORK, (12,), turnout=0.2, grinds=True),
        Member("Cara", LOS_ANGELES, (15, 19), turnout=0.9, answers_menu=True, prefers_dms=True),
        Member("Cole", LOS_ANGELES, (9, 19)),
        Member("Cruz", LOS_ANGELES, (9, 15), answers_menu=True, juggles=True, turnout=0.3),
        Member("Lily", LONDON, (7, 17), turnout=0.9),
        Member("Liam", LONDON, (12, 17), juggles=True, turnout=0.3),
        Member("Lucy", LONDON, (7, 23), answers_menu=True, prefers_dms=True),
        Member("Bela", SAO_PAULO, (20, 22), answers_menu=True),
        Member("Beto", SAO_PAULO, (9, 22), turnout=0.3),
        Member("Isha", KOLKATA, (8, 21), answers_menu=True, turnout=0.3),
        Member("Indu", KOLKATA, (21,), prefers_dms=True, turnout=0.3),
        Member("Taro", TOKYO, (21, 8), turnout=1, never_loses=True, answers_menu=True),
        Member("Tomo", TOKYO, (8, 21), turnout=0.3),
        Member("Teru", TOKYO, (21, 8), answers_menu=True, prefers_dms=True, turnout=0.3),
        Member("Toki", TOKYO, (16, 21), juggles=True, turnout=0.2),
    ]


def number_of(day):
    return (day - DAY_ZERO).days


def timetable(members, chance):
    """Return each visit as its moment, its visitor and what they come for, in order of time."""
    visits = []
    for member in members:
        came_yesterday = False
        for day in DAYS:
            comes = day not in HOLIDAY and chance.random() < member.turnout
            hour = chance.choice(member.hours) if came_yesterday else member.hours[0]
            moment = datetime.combine(day, time(hour), ZoneInfo(member.zone)).astimezone(UTC)
            if comes:
                visits.append((moment, member, play_the_daily))
            if member.grinds and day.strftime("%a") == "Sat":
                visits.append((moment + timedelta(hours=2), member, grind))
            came_yesterday = comes
    return sorted(visits, key=lambda visit: visit[0])


async def guess_for(player, game, word):
    """Send `/guess`, and name the game if the bot asks."""
    answer = await player.guess(word)
    return await player.press(answer, game) if "What is it for?" in answer else answer


def fresh_secret(world, length):
    """A channel repeats no secret, so take the next by the number of its messages."""
    return secrets_unlike_the_dailies(length)[len(world.public())]


@cache
def secrets_unlike_the_dailies(length):
    """A result shows its word's meaning, and that of AUNT would seem to give UNCLE away."""
    taken = {*ANSWERS.split(), *MISSES, "jumpy"}
    return [
        word
        for word in sorted(set(wordlists.secrets(length)) - taken)
        if not any(answer in ENGLISH_WORDS.meaning(word).lower() for answer in ANSWERS.split())
    ]


async def grind(world, member, chance):
    for _ in range(12):
        secret = fresh_secret(world, 4)
        await member.player.play(secret)
        assert "Gary got it" in await guess_for(member.player, SHARED, secret)


async def play_the_daily(world, member, chance):
    player = member.player.dm if member.prefers_dms and member.points else member.player
    number = member.daily_at(world.now())
    daily, answer = f"Word Code · Daily {number}", ANSWER_OF[number]
    if member.juggles:
        secret = fresh_secret(world, 5)
        await player.play(secret)
        shared = await guess_for(player, SHARED, "jumpy")
    world.draw(answer)
    board = await player.slash("daily")
    assert re.search(rf"Daily {number}\b", board.text), (member.name, world.now())
    if number in member.points:
        assert "Guess" not in board.buttons, "Nobody gets a second try."
    else:
        loses = not member.never_loses and chance.random() < 0.05
        words = MISSES if loses else [*MISSES[: chance.choice((1, 1, 2, 2, 3))], answer]
        for word in words:
            if member.juggles:
                await make_a_typo(player, shared, daily, word, chance)
            board = await guess_for(player, daily, word)
        member.points[number] = 0 if loses else 13 - len(words)
        assert loses or f"You got it in {len(words)}" in board
        assert f"Streak **{member.streak_to(number)}**" in board, (member.name, world.now())
        assert ("What time is it for you?" in board) != member.has_zone
        if member.answers_menu and not member.has_zone:
            await player.choose(board, "use-zone", member.zone)
            member.has_zone = True
    if member.juggles:
        assert f"{member.name} got it in 2" in await guess_for(player, SHARED, secret)


async def make_a_typo(player, shared, daily, word, chance):
    if chance.random() < 0.5:
        refusal = await player.fill(shared, "Guess", "toasx")
    else:
        refusal = await guess_for(player, daily, f"{word[:3]}qx")
    assert refusal.private and "word list" in refusal


def titled(messages, pattern):
    """Return what the pattern's group matches in each title, with that message."""
    titles = [(each.message.embeds[0].title, each) for each in messages]
    return [(found[1], each) for title, each in titles if (found := re.search(pattern, title))]


def names_in(text, members):
    return {member.name for member in members if member.name in text}


def assert_no_answer_is_in(messages):
    assert [(word, each) for each in messages for word in ANSWERS.split() if says(each, word)] == []


def says(message, word):
    """A board may put spaces or markdown between the letters of a row."""
    return word.upper() in re.sub(r"[\s`*]", "", message.text) or message.reveals(word)


def assert_one_card_and_one_recap_for_each_played_day(messages, members):
    played = sorted({number for member in members for number in member.points})
    cards, recaps = titled(messages, r"· Daily (\d+)"), titled(messages, r"Recap of daily (\d+)")
    assert {number_of(day) for day in HOLIDAY[1:3]}.isdisjoint(played)
    assert sorted(int(number) for number, _ in cards) == played
    assert [int(number) for number, _ in recaps] == played
    for number, card in cards:
        finishers = {each.name for each in members if int(number) in each.points}
        assert names_in(card.text, members) == finishers, number
    assert ["stop_recap" in card for _, card in cards] == [True] + [False] * (len(cards) - 1)
    for number, recap in recaps:
        points = {each.name: each.points.get(int(number), 0) for each in members}
        best = {name for name in points if points[name] == max(points.values())}
        about_the_day = recap.text.split("This week so far")[0]
        assert names_in(about_the_day, members) == best, number


def assert_the_daily_decides_each_podium(messages, members):
    # Monday morning in Tokyo is still Sunday in UTC, so the story touches the week before.
    periods = defaultdict(set)
    for number in {number for member in members for number in member.points}:
        day = DAY_ZERO + timedelta(number)
        monday = day - timedelta(day.weekday())
        if monday <= DAYS[-1]:
            periods[f"the week of {monday.day} {monday:%B}"].add(number)
        if day.month == 1:
            periods["January 2026"].add(number)
    podiums = titled(messages, "Winners of (.+)")
    assert sorted(period for period, _ in podiums) == sorted(periods)
    for period, podium in podiums:
        totals = {
            each.name: sum(each.points.get(number, 0) for number in periods[period])
            for each in members
        }
        most = max(totals.values())
        winners, points = re.search(r"🥇 \*\*(.+)\*\* · (\d+) points", podium.text).groups()
        assert set(winners.split(", ")) == {name for name in totals if totals[name] == most}
        assert int(points) == most and "Gary" not in podium


@pytest.mark.slow
async def test_five_weeks_in_a_server_that_changes_nothing(world):
    chance, members = random.Random(5), community()
    for member in members:
        member.player = world.player(member.name)
    visits = timetable(members, chance)
    mornings = [datetime.combine(day, time(9, 30), UTC) + timedelta(2) for day in DAYS]
    moments = sorted({*mornings, *(moment for moment, _, _ in visits)})
    posted_by = {}
    for moment in moments:
        await world.wait_until(moment)
        for _, member, play in (each for each in visits if each[0] == moment):
            await play(world, member, chance)
        if moment in mornings:
            messages = world.public()
            posted_by[moment.date()] = len(messages)
            assert_no_answer_is_in(messages[-4:])
    await world.wait(days=1)

    messages = world.public()
    assert_no_answer_is_in(messages)
    assert_one_card_and_one_recap_for_each_played_day(messages, members)
    assert_the_daily_decides_each_podium(messages, members)
    assert posted_by[HOLIDAY[1]] == posted_by[HOLIDAY[3]]
    assert len(titled(messages, "(Daily|Recap|Winners|Shared game)")) == len(messages)

    days_since_the_holiday = (DAYS[-1] - HOLIDAY[-1]).days
    for member in (each for each in members if each.never_loses):
        stats = await member.player.slash("stats")
        assert re.search(rf"best \**{days_since_the_holiday}\b", stats.text, re.IGNORECASE)
