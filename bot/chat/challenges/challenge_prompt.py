"""What the setter of a challenge sees: the prompt for the secret, and its confirmation."""

from bot.chat.accounts.languages import language_name
from bot.chat.challenges.secret_sentences import allowed, confirmed, the_secret
from bot.chat.challenges.standings import standings
from bot.chat.dispatch.actions import Action
from bot.chat.drawing.renderers import RENDERERS
from bot.chat.drawing.renderers.theme import Theme, ThemeRenderer
from bot.chat.drawing.reply import PRIMARY, Button, Form, Reply
from bot.chat.drawing.text import lines, relative_time
from bot.chat.play.game_names import word_or_code
from bot.game.family import FAMILY
from bot.game.messages import N_
from bot.locales.translation import gettext, ngettext, pgettext
from bot.model.challenges import Challenge, Stage
from bot.services.challenges.cards import Card
from bot.services.challenges.create import CustomOffer
from bot.services.challenges.direct_messages import ChallengeOffer, SecretQuestion


def prompt_in_dm(challenge: Challenge) -> Reply:
    request = gettext("Send me {the_secret}.", the_secret=the_secret(challenge))
    return Reply(lines(request, _terms(challenge)), buttons=_prompt_buttons(challenge))


def prompt_in_channel(challenge: Challenge, *, dm_sent: bool) -> Reply:
    if dm_sent:
        # Translators: {the_secret} may be a word or a code, so use no pronoun that has a gender.
        opening = gettext(
            "I've sent you a DM. Reply there with {the_secret}, or type it here with the button.",
            the_secret=the_secret(challenge),
        )
    else:
        opening = gettext(
            "I couldn't send you a DM. Use the button to type {the_secret}.",
            the_secret=the_secret(challenge),
        )
    buttons = _prompt_buttons(challenge)
    if dm_sent and not challenge.reachable:
        opening += " " + gettext("If you use the DM, come back and press `Post card`.")
        buttons.append(Button(pgettext("button", "Post card"), Action.POST_CARD.id(challenge.id)))
    return Reply(lines(opening, _terms(challenge)), buttons=buttons)


def word_form(challenge_id: int, variant: str) -> Form:
    kind = FAMILY[variant]
    # Translators: A form's title and its label each have at most 45 characters.
    label = (
        pgettext("form label", "The secret word")
        if kind.uses_words
        else pgettext("form label", "The secret code")
    )
    return Form(Action.WORD_FORM.id(challenge_id), pgettext("title", "Set a challenge"), label)


def prompt_done(challenge: Challenge) -> Reply:
    word = N_("This prompt is done: you have set the word.")
    code = N_("This prompt is done: you have set the code.")
    return Reply(word_or_code(challenge.rules, word, code))


def prompt_replaced() -> Reply:
    return Reply(gettext("This prompt has ended, because you started a newer challenge."))


def cancelled() -> Reply:
    return Reply(gettext("The challenge is cancelled."))


def withdrawn() -> Reply:
    return Reply(gettext("The challenge is withdrawn."))


def confirmation(challenge: Challenge, *, posted: bool) -> Reply:
    return Reply(
        lines(confirmed(challenge), _how_friends_join(challenge, posted=posted)),
        buttons=[
            Button(pgettext("button", "Withdraw"), Action.WITHDRAW.id(challenge.id)),
            Button(pgettext("button", "Results"), Action.RESULTS.id(challenge.id)),
        ],
    )


def progress(challenge: Challenge, shown: Card) -> Reply:
    """The confirmation, once something has happened to the challenge."""
    if challenge.withdrawn_by_moderator:
        return Reply(gettext("A moderator withdrew this challenge."))
    if challenge.stage is Stage.WITHDRAWN:
        return withdrawn()
    if challenge.stage is Stage.OPEN:
        state = _how_friends_join(challenge, posted=challenge.card_id is not None)
    elif challenge.stage is Stage.DECLINED:
        state = gettext("This challenge was declined.")
    else:
        state = gettext("This challenge has closed.")
    playing = (
        ngettext("{count} player guessing now", "{count} players guessing now", shown.playing)
        if shown.playing
        else None
    )
    buttons = [Button(pgettext("button", "Results"), Action.RESULTS.id(challenge.id))]
    if challenge.stage is Stage.OPEN and not (shown.playing or shown.finishers):
        buttons.insert(0, Button(pgettext("button", "Withdraw"), Action.WITHDRAW.id(challenge.id)))
    return Reply(lines(confirmed(challenge), state, standings(shown), playing), buttons=buttons)


def offer(offered: ChallengeOffer) -> Reply:
    word, language = offered.language.upper(offered.word), offered.language
    custom_id = Action.OFFER.id(offered.word, language.code, int(offered.custom))
    return Reply(
        lines(
            gettext(
                "No game is open. Shall I make `{word}` a challenge for your friends? To "
                "guess a word yourself, use `/play`.",
                word=word,
            ),
            gettext(
                "It isn't in my word list for {language}, so it would be a custom secret.",
                language=language,
            )
            if offered.custom
            else None,
        ),
        buttons=[Button(pgettext("button", "Make it a challenge"), custom_id, PRIMARY)],
    )


def offer_as_custom(offered: CustomOffer, request_id: int) -> Reply:
    """`request_id` names the word that is held until the player answers."""
    prompt = offered.prompt
    return Reply(
        gettext(
            "`{word}` isn't in the word list. Send another word, or use it as a "
            "custom secret. Players are then told that it may not be in the "
            "dictionary, and the game is on no leaderboard.",
            word=prompt.rules.upper(offered.word),
        ),
        buttons=[
            Button(
                pgettext("button", "Use it anyway"),
                Action.SECRET_HELD.id(prompt.id, request_id, 1),
                PRIMARY,
            ),
            Button(pgettext("button", "Cancel the challenge"), Action.CANCEL.id(prompt.id)),
        ],
    )


def ask_if_secret(question: SecretQuestion, request_id: int) -> Reply:
    """`request_id` names the word that is held until the player answers."""
    prompt = question.prompt
    cancel = Button(pgettext("button", "Cancel the challenge"), Action.CANCEL.id(prompt.id))
    if question.word is None:
        waiting = gettext(
            "I am waiting for {the_secret}. Do you want to cancel the challenge?",
            the_secret=the_secret(prompt),
        )
        return Reply(waiting, buttons=[cancel])
    word = prompt.rules.upper(question.word)
    return Reply(
        gettext("Is `{word}` your secret word, or do you want to cancel the challenge?", word=word),
        buttons=[
            Button(
                pgettext("button", "Use as the secret"),
                Action.SECRET_HELD.id(prompt.id, request_id),
            ),
            cancel,
        ],
    )


def accept_command(challenge: Challenge) -> str:
    code = challenge.code.upper()
    return f"`/accept code:{code[:4]}-{code[4:8]}-{code[8:]}`"


def _how_friends_join(challenge: Challenge, *, posted: bool) -> str:
    channel, command = f"<#{challenge.channel_id}>", accept_command(challenge)
    if challenge.in_dm or challenge.channel_id is None:
        return gettext("Pass this on to a friend:\n{command}", command=command)
    if not posted:
        return gettext(
            "The card isn't in {channel} yet. If your prompt there has `Post card`, "
            "press it. Or pass this on:\n{command}",
            channel=channel,
            command=command,
        )
    if challenge.reachable:
        return gettext("The card is in {channel}.", channel=channel)
    return gettext(
        "If your friends can't see the card in {channel}, pass this on:\n{command}",
        channel=channel,
        command=command,
    )


def _terms(challenge: Challenge) -> str:
    rules = challenge.rules
    keys = RENDERERS[rules.name].keys(rules, ThemeRenderer(Theme.TEXT))
    symbols = ", ".join(f"{key.symbol.upper()} {key.label}" for key in keys)
    detail = symbols or language_name(rules.language)
    ends = gettext("This prompt ends {when}.", when=relative_time(challenge.closes_at))
    return f"-# {allowed(rules, detail)} {ends}"


def _prompt_buttons(challenge: Challenge) -> list[Button]:
    rules = challenge.rules
    return [
        Button(
            (
                pgettext("button", "Type the word")
                if rules.uses_words
                else pgettext("button", "Type the code")
            ),
            Action.WORD.id(challenge.id, rules.name),
            PRIMARY,
        ),
        Button(pgettext("button", "Cancel"), Action.CANCEL.id(challenge.id)),
    ]
