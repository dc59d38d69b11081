"""What the setter of a challenge sees: the prompt for the secret, and its confirmation."""

from bot.game.family import FAMILY
from bot.services.challenges.cards import Card
from bot.services.challenges.create import CustomOffer
from bot.services.play.direct_messages import ChallengeOffer, SecretQuestion
from bot.storage.queries.challenges import Challenge, Stage
from bot.ui.dispatch.actions import Action
from bot.ui.renderers import RENDERERS
from bot.ui.renderers.theme import Theme, ThemeRenderer
from bot.ui.reply import PRIMARY, Button, Form, Reply
from bot.ui.screens.languages import language_name
from bot.ui.screens.standings import standings
from bot.ui.text import count, escape, lines, relative_time


def prompt_in_dm(challenge: Challenge) -> Reply:
    return Reply(
        lines(
            f"Send me the secret {challenge.rules.noun} for {_whom(challenge)}.",
            _terms(challenge),
        ),
        buttons=_prompt_buttons(challenge),
    )


def prompt_in_channel(challenge: Challenge, dm_sent: bool) -> Reply:
    ask = f"the secret {challenge.rules.noun} for {_whom(challenge)}"
    if dm_sent:
        opening = f"I've sent you a DM. Reply there with {ask}, or type it here with the button."
    else:
        opening = f"I couldn't send you a DM. Use the button to type {ask}."
    buttons = _prompt_buttons(challenge)
    if dm_sent and not challenge.reachable:
        opening += " If you use the DM, come back and press `Post card`."
        buttons.append(Button("Post card", Action.POST_CARD.id(challenge.id)))
    return Reply(lines(opening, _terms(challenge)), buttons=buttons)


def word_form(challenge_id: int, variant: str) -> Form:
    kind = FAMILY[variant]
    label = f"The secret {kind.noun}"
    return Form(Action.WORD_FORM.id(challenge_id), "Set a challenge", label)


def prompt_done(challenge: Challenge) -> Reply:
    return Reply(f"This prompt is done: you have set the {challenge.rules.noun}.")


def prompt_replaced() -> Reply:
    return Reply("This prompt has ended, because you started a newer challenge.")


def cancelled() -> Reply:
    return Reply("The challenge is cancelled.")


def withdrawn() -> Reply:
    return Reply("The challenge is withdrawn.")


def confirmation(challenge: Challenge, posted: bool) -> Reply:
    return Reply(
        lines(_secret(challenge), _how_friends_join(challenge, posted)),
        buttons=[
            Button("Withdraw", Action.WITHDRAW.id(challenge.id)),
            Button("Results", Action.RESULTS.id(challenge.id)),
        ],
    )


def progress(challenge: Challenge, shown: Card) -> Reply:
    """The confirmation, once something has happened to the challenge."""
    if challenge.stage is Stage.WITHDRAWN:
        return withdrawn()
    if challenge.stage is Stage.OPEN:
        state = _how_friends_join(challenge, posted=challenge.card_id is not None)
    elif challenge.stage is Stage.DECLINED:
        state = "This challenge was declined."
    else:
        state = "This challenge has closed."
    playing = f"{count(shown.playing, 'player')} guessing now" if shown.playing else None
    buttons = [Button("Results", Action.RESULTS.id(challenge.id))]
    if challenge.stage is Stage.OPEN and not (shown.playing or shown.finishers):
        buttons.insert(0, Button("Withdraw", Action.WITHDRAW.id(challenge.id)))
    return Reply(lines(_secret(challenge), state, standings(shown), playing), buttons=buttons)


def offer(offered: ChallengeOffer) -> Reply:
    word, language = offered.language.upper(offered.word), offered.language
    custom_id = Action.OFFER.id(offered.word, language.code, int(offered.custom))
    return Reply(
        lines(
            f"No game is open. Shall I make `{word}` a challenge for your friends? "
            "To guess a word yourself, use `/play`.",
            f"It isn't in my word list for {language.own_name}, so it would be a custom secret."
            if offered.custom
            else None,
        ),
        buttons=[Button("Make it a challenge", custom_id, PRIMARY)],
    )


def offer_as_custom(offered: CustomOffer, event_id: int) -> Reply:
    """`event_id` names the word that is held until the player answers."""
    prompt = offered.prompt
    return Reply(
        f"`{prompt.rules.upper(offered.word)}` isn't in the word list. Send another word, or "
        "use it as a custom secret. Players are then told that it may not be in the dictionary, "
        "and the game is on no leaderboard.",
        buttons=[
            Button("Use it anyway", Action.SECRET_HELD.id(prompt.id, event_id, 1), PRIMARY),
            Button("Cancel the challenge", Action.CANCEL.id(prompt.id)),
        ],
    )


def ask_if_secret(question: SecretQuestion, event_id: int) -> Reply:
    """`event_id` names the word that is held until the player answers."""
    prompt = question.prompt
    cancel = Button("Cancel the challenge", Action.CANCEL.id(prompt.id))
    if question.word is None:
        return Reply(
            f"I am waiting for the secret {prompt.rules.noun} for {_whom(prompt)}. "
            "Do you want to cancel the challenge?",
            buttons=[cancel],
        )
    word = prompt.rules.upper(question.word)
    return Reply(
        f"Is `{word}` your secret word, or do you want to cancel the challenge?",
        buttons=[Button("Use as the secret", Action.SECRET_HELD.id(prompt.id, event_id)), cancel],
    )


def accept_command(challenge: Challenge) -> str:
    code = challenge.code.upper()
    return f"`/accept code:{code[:4]}-{code[4:8]}-{code[8:]}`"


def _secret(challenge: Challenge) -> str:
    assert challenge.secret is not None
    rules = challenge.rules
    secret = RENDERERS[rules.name].code(
        challenge.secret, ThemeRenderer(Theme.HIGH_CONTRAST, {}, rules.language)
    )
    return f"The secret {rules.noun} for {_whom(challenge)} is {secret}."


def _how_friends_join(challenge: Challenge, posted: bool) -> str:
    channel, command = f"<#{challenge.channel_id}>", accept_command(challenge)
    if challenge.in_dm or challenge.channel_id is None:
        return f"Pass this on to a friend:\n{command}"
    if not posted:
        return (
            f"The card isn't in {channel} yet. If your prompt there has `Post card`, press it. "
            f"Or pass this on:\n{command}"
        )
    if challenge.reachable:
        return f"The card is in {channel}."
    return f"If your friends can't see the card in {channel}, pass this on:\n{command}"


def _whom(challenge: Challenge) -> str:
    return f"**{escape(challenge.opponent)}**" if challenge.opponent else "your open challenge"


def _terms(challenge: Challenge) -> str:
    rules = challenge.rules
    keys = RENDERERS[rules.name].keys(rules, ThemeRenderer(Theme.TEXT))
    symbols = ", ".join(f"{key.symbol.upper()} {key.label.lower()}" for key in keys)
    detail = symbols or language_name(rules.language)
    return (
        f"-# Any {rules.noun} of {rules.sizes()} will do{f' ({detail})' if detail else ''}. "
        f"This prompt ends {relative_time(challenge.closes_at)}."
    )


def _prompt_buttons(challenge: Challenge) -> list[Button]:
    rules = challenge.rules
    return [
        Button(f"Type the {rules.noun}", Action.WORD.id(challenge.id, rules.name), PRIMARY),
        Button("Cancel", Action.CANCEL.id(challenge.id)),
    ]
