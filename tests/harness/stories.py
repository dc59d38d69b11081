"""Short plays that between them show every screen. Each passes what it sees to `capture`."""

RESULT = "Wordle 1,657 2/6*\n\n⬛🟨⬛⬛⬛\n🟩🟩🟩🟩🟩"


async def a_game_channel(world, capture, one, two, three, admin):
    world.draw("brave")
    await admin.slash("server channel", game=True, length=5, guesses=6)
    for player, word in ((one, "moist"), (two, "bread"), (three, "crane")):
        await player.post(word)
    await capture("typing", one, world.public()[-1], whole_channel=True)
    await one.post("brave")
    await capture("round-won", one, world.public()[-1])
    await capture("panel", admin, await admin.slash("server settings"))
    await admin.slash("server channel", game=False)
    await world.wait(minutes=11)


async def shared_games(world, capture, one, two, three, admin):
    await capture("help", one, await one.slash("help"))
    await capture("shared-new", one, await one.play("crane", guesses=6))
    await one.guess("moist")
    await two.guess("bread")
    board = await three.guess("trace")
    await capture("shared-open", one, board)
    await capture("notice", one, await one.guess("aeiou"))
    await capture("help-scores", one, await one.press(await one.slash("help"), "Rules and scores"))
    await capture("hint", one, await one.slash("hint"))
    await capture("give-up", one, await one.slash("giveup"))
    for theme in ("high-contrast", "text", "standard"):
        settings = await two.slash("settings", theme=theme)
        await capture(f"theme-{theme}", two, await two.press(board, "My view"))
    await capture("settings", two, settings)
    board = await two.guess("crane")
    await capture("shared-won", two, board)
    await capture("summary", two, await two.press(board, "Share"))
    await capture("review", two, await two.press(board, "Review"))
    await capture("solve", two, await two.slash("solve", clues="crane BYBBG, moist BBBBB"))

    misses = "bridge castle dollar effort garden humble insect jungle kitten liquid museum"
    await capture("largest", admin, await admin.play("planet", *misses.split(), guesses=12))
    hint = await admin.slash("hint")
    await capture("best-guess", admin, await admin.press(hint, "Best guess (assisted)"))
    await capture("given-up", admin, await admin.give_up())


async def challenges_and_races(world, capture, one, two, three, admin):
    prompt = await one.slash("challenge", opponent=two, clue="Bring a coat")
    await capture("prompt", one, prompt)
    await capture("confirmation", one, await one.fill(prompt, "Type the word", "rain"))
    card = world.public()[-1]
    await capture("card-open", two, card)
    await two.press(card, "Accept")
    await capture("challenge-won", two, await two.guess("snow", "area", "rain"))
    await capture("card-done", two, card)
    await capture("ping", one, world.public()[-1])
    await capture("results", one, await one.press(card, "Results"))

    world.draw("mist")
    race = await one.slash("race")
    for player, words in ((one, "rose list mist"), (two, "suit mist"), (three, "east fist mist")):
        await player.press(race, "Join")
        await world.wait(seconds=31 + player.id % 29)
        await player.guess(*words.split())
    await admin.press(race, "Join")
    await admin.guess("moth")
    await world.wait(seconds=3)
    await capture("race", one, race)
    await admin.give_up()
    await one.press(race, "Close")
    await capture("race-closed", one, race)


async def a_match(world, capture, one, two, three, admin):
    world.draw("crane", "moist")
    card = await one.slash("match", rounds=2)
    await three.press(card, "Join")
    await capture("match-joined", two, await two.press(card, "Join"))
    await world.wait(seconds=2)
    await capture("match-lobby", one, card)
    await capture("match-manage", one, await one.press(card, "Manage"))
    await one.press(card, "Start")
    await world.wait(seconds=6)
    await capture("match-board", two, two.sees()[-1])
    await two.guess("trace")
    await admin.press(card, "Join")
    await capture("match-won", one, await one.guess("bread", "crane"))
    await world.wait(seconds=2)
    await capture("match-round", one, card)
    await two.guess("crane")
    await three.give_up()
    await world.wait(seconds=2)
    await capture("match-break", one, card)
    await capture("match-standings", two, two.sees()[-1])
    await world.wait(seconds=14)
    for player in (two, one, three, admin):
        await world.wait(seconds=9)
        await player.guess("moist")
    await world.wait(seconds=2)
    await capture("match-podium", one, card)
    await capture("match-result", one, world.public()[-1])


async def a_week_of_dailies(world, capture, one, two, three, admin):
    await capture(
        "server", admin, await admin.slash("server settings", recap_channel=world.channel)
    )
    await capture("recorded", one, await one.menu("Record result", await three.post(RESULT)))
    await admin.slash("server settings", results_channel=world.channel)
    await capture("import", admin, await admin.slash("server import"))
    await world.wait(hours=10)
    misses = ["moist", "bread", "lunch", "spike", "gawky", "fjord"]
    for day, secret in enumerate(["plant", "ghost", "river", "smile", "cloud", "tiger", "honey"]):
        world.draw(secret)
        for player, tries in ((one, [2, 3, 2, 4, 3, 1, 2]), (two, [3, 6, 2, 3, 5, 4, 2])):
            board = await player.daily(*[*misses[: tries[day]], secret][:6])
        await three.daily(*misses[: day % 4 + 1], secret)
        if day == 6:
            for number in range(4, 27):
                await world.player(f"Player {number}").daily(*misses[: 2 + number % 4], secret)
            await world.wait(minutes=1)
            await capture("daily-card", two, world.public()[-1])
            await capture("daily-won", two, board)
            await capture("stats", two, await two.slash("stats"))
            await capture("leaderboard", two, await two.slash("leaderboard", board="daily"))
        await world.wait(days=1)
    await capture("recap", one, world.public()[-1])
    await capture(
        "podium",
        one,
        next(each for each in world.public() if "wc:open-leaderboard:last-week" in each.custom_ids),
    )
    await capture("reset", admin, await admin.slash("server reset"))
    await capture("export", one, await one.slash("privacy export"))
    await capture("delete", one, await one.slash("privacy delete"))


async def variants(world, capture, one, two, three, admin):
    for rules, secret, misses in (
        ("colours", "rgbb", "rroo rbyg"),
        ("bulls", "barn", "suit rank"),
        ("jotto", "grape", "moist react"),
        ("lingo", "chain", "cloud cabin"),
    ):
        world.draw(secret)
        await one.slash("variant", rules=rules)
        board = await one.guess(*misses.split())
        await capture(rules, one, board)
        if rules == "colours":
            await two.slash("settings", theme="high-contrast")
            await capture("colours-keypad", two, await two.press(board, "R"))
            games = await one.press(await one.slash("help"), "Other games")
            await capture("help-games", one, games)
            await capture("help-colours", one, await one.press(games, "Code Breaker"))
            await three.dm.slash("daily")
            await capture("which", three, await three.guess("crane"))
        await capture(f"{rules}-summary", one, await one.press(await one.guess(secret), "Share"))


async def languages(world, capture, one, two, three, admin):
    for code, words in (
        ("de", "grüße schön küste"),
        ("pl", "żółty pięść łóżko"),
        ("ru", "актер слово шляпа"),
        ("tr", "kırık kirli şeker"),
    ):
        secret, *misses = words.split()
        await one.play(secret, language=code)
        await capture(f"language-{code}", one, await one.guess(*misses))
        await capture(f"language-{code}-won", one, await one.guess(secret))


async def own_words(world, capture, one, two, three, admin):
    words = b"word,clue\nosmosis,How water crosses a membrane\nh2o,\nenzyme,It speeds a reaction"
    preview = await admin.slash("list add", name="Biology", file=("words.csv", words))
    await capture("list-preview", admin, preview)
    await capture("list-added", admin, await admin.press(preview, "Save"))
    world.draw("osmosis")
    await one.slash("play", list="Biology")
    await capture("list-open", one, await one.guess("process"))
    await capture("list-won", two, await two.guess("osmosis"))
    await admin.add_list("Terms", "natural selection,How the fittest survive")
    await admin.slash("list assign", name="Terms", due=7)
    card = world.public(admin.channel)[-1]
    await three.press(card, "Start")
    await capture("homework-card", three, card)
    await capture("homework-open", three, await three.guess("general direction"))
    await capture("homework-report", three, await three.give_up())
    await capture("list-results", admin, await admin.slash("list results", name="Terms"))
    offer = await one.fill(await one.slash("challenge"), "Type the word", "zelda")
    await capture("custom-offer", one, offer)
    await one.press(offer, "Use it anyway")
    for secret, misses, limit in (
        ("playground", "strawberry basketball", 6),
        ("electricity", "information engineering", 6),
        ("development", "information engineering", 12),
    ):
        await one.play(secret, guesses=limit)
        await capture(f"long-{secret}", one, await one.guess(*misses.split()))
        await capture(f"long-{secret}-won", one, await one.guess(secret))


async def several_boards(world, capture, one, two, three, admin):
    # Just after an earlier story's game, the bot would ask which game a word is for.
    await world.wait(hours=1)
    world.draw("crane", "moist", "bread", "lunch")
    await capture("quad-new", one, await one.slash("variant", rules="quad"))
    board = await one.guess("trace", "solid", "moist")
    await capture("quad-open", one, board)
    for theme in ("high-contrast", "text", "standard"):
        await two.slash("settings", theme=theme)
        await capture(f"quad-{theme}", two, await two.press(board, "My view"))
    await capture("quad-full", one, await one.guess("jumpy", "gawky", "fjord", "blitz", "vixen"))
    board = await two.guess("lunch")
    await capture("quad-lost", two, board)
    await capture("quad-summary", two, await two.press(board, "Share"))
    await one.slash("variant", rules="dodger")
    await capture("dodger", one, await one.guess("crane", "moist"))
    await one.give_up()


async def in_a_dm(world, capture, player):
    await player.slash("settings", reminder=str((world.now().hour + 1) % 24))
    await world.wait(hours=1)
    await capture("reminder", player, player.sees()[-1])
    offer = await player.say("snow")
    await capture("offer", player, offer)
    await capture("code", player, await player.press(offer, "Make it a challenge"))
    await capture("dm", player, await player.play("rain", "suit", "area"))
    await capture("dm-prompt", player, await player.slash("challenge"))


STORIES = (
    a_game_channel,
    shared_games,
    challenges_and_races,
    a_week_of_dailies,
    variants,
    languages,
    own_words,
    several_boards,
    a_match,
)


def cast(world):
    players = [world.player(f"Player {number}") for number in (1, 2, 3)]
    return [*players, world.player("A moderator with a long nickname", manage_guild=True)]
