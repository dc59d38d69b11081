"""Writing a refusal for Discord: its times and channels as links, and advice on what to do next."""

from bot.chat.drawing.text import relative_time
from bot.game.errors import NextStep, Refusal
from bot.game.messages import N_, ChannelLink, Moment, map_values
from bot.locales.translation import gettext, translate

ADVICE = {
    NextStep.START_GAME: N_("Start one with `/play`."),
    NextStep.START_ANOTHER: N_("`/play` starts another."),
    NextStep.PLAY_MORE_WORDS: N_("For more words, use `/play`."),
    NextStep.START_OR_READ_HELP: N_("`/play` starts a game, and `/help` explains."),
    NextStep.GUESS_ON_SHARED_BOARD: N_(
        "To guess in this channel's game, press `Guess` on its board."
    ),
    NextStep.GIVE_UP: N_("To stop, use `Give up` on your board."),
    NextStep.SET_CHALLENGE: N_("Set your own with `/challenge`."),
    NextStep.RESTART_CHALLENGE: N_("Start again with `/challenge`."),
    NextStep.LEAVE_OUT_CLUE: N_("Use `/challenge` without a clue."),
    NextStep.RACE_HERE: N_("Try `/race` here."),
    NextStep.RACE_A_FRIEND: N_("To play it against a friend, use `/race`."),
    NextStep.SEE_STATS: N_("`/stats` shows your own figures."),
    NextStep.RECORD_ORIGINAL: N_(
        "Paste your own result, or use **Record result** on the original."
    ),
    NextStep.DELETE_OWN_DATA: N_("`/privacy delete` gives you one of your own."),
    NextStep.MAKE_GAME_CHANNEL: N_("A manager can make one with `/server channel`."),
    NextStep.ASK_TO_UNBLOCK: N_(
        "Choose another length, or ask a manager to use `/server unblock`."
    ),
    NextStep.UNBLOCK_WORDS: N_("Make room with `/server unblock`."),
    NextStep.MEND_LIST: N_("A manager can mend the list with `/list add`."),
    NextStep.REMOVE_LIST: N_("Make room with `/list remove`."),
    NextStep.CLOSE_HOMEWORK: N_("Close one on its card, or from `/list results`."),
}


def explain(refusal: Refusal) -> str:
    reason = translate(map_values(refusal.message, _as_markup))
    if refusal.next_step is None:
        return reason
    return f"{reason} {gettext(ADVICE[refusal.next_step])}"


def _as_markup(value: object) -> object:
    if isinstance(value, Moment):
        return relative_time(value.timestamp)
    if isinstance(value, ChannelLink):
        return f"<#{value.channel_id}>"
    return value
