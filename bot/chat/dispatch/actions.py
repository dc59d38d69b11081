"""What buttons and forms do. A custom id is `wc:<action>:<arguments>`, and holds no secret.

These ids live on in old messages: never rename an action or change what its arguments mean.
"""

from enum import StrEnum

UNDO_KEY = "undo"


class Action(StrEnum):
    """The comment beside each action lists the arguments in its custom id."""

    PLAY = "play"
    GUESS = "guess"  # game, length, rules, and the symbols of the keypad if there is one
    GUESS_FORM = "guess-form"  # game
    GUESS_HELD = "guess-held"  # game, request
    PICK = "pick"  # game, and the action to do on it
    KEY = "key"  # game, the row of pegs after this key is pressed, key
    ENTER = "enter"  # game, and the row of pegs unless the keypad is shared
    BOARD = "board"  # game
    LAUNCH = "launch"  # game
    COPY = "copy"  # game
    GIVE_UP = "give-up"  # game
    GIVE_UP_NOW = "give-up-now"  # game
    AGAIN = "again"  # game
    SHARE = "share"  # game
    DISMISS = "dismiss"

    CHALLENGE = "challenge"
    WORD = "word"  # challenge, rules
    WORD_FORM = "word-form"  # challenge
    OFFER = "offer"  # the word, which only the player who typed it can see, language, custom
    SECRET_HELD = "secret-held"  # challenge, request, and 1 for a custom secret
    CANCEL = "cancel"  # challenge
    WITHDRAW = "withdraw"  # challenge
    POST_CARD = "post-card"  # challenge
    ACCEPT = "accept"  # challenge
    DECLINE = "decline"  # challenge
    RESULTS = "results"  # challenge, and the page when one is turned
    REFRESH = "refresh"  # challenge
    REMATCH = "rematch"  # challenge
    SEE_SECRET = "see-secret"  # challenge
    SEE_SECRET_NOW = "see-secret-now"  # challenge
    REFUSE_SETTER = "refuse-setter"  # challenge
    ALLOW_SETTER = "allow-setter"  # challenge
    CLOSE_RACE = "close-race"  # challenge
    RACE_AGAIN = "race-again"  # challenge

    JOIN_MATCH = "join-match"  # match
    START_MATCH = "start-match"  # match
    MATCH_BOARD = "match-board"  # match
    MATCH_STANDINGS = "match-standings"  # match
    REFRESH_MATCH = "refresh-match"  # match
    LEAVE_MATCH = "leave-match"  # match
    LEAVE_MATCH_NOW = "leave-match-now"  # match
    MANAGE_MATCH = "manage-match"  # match
    REMOVE_FROM_MATCH = "remove-from-match"  # match, menu
    END_MATCH = "end-match"  # match
    MATCH_AGAIN = "match-again"  # match

    HINT = "hint"  # game
    BEST_GUESS = "best-guess"  # game
    REVIEW = "review"  # game, and the page when one is turned
    ADD_ROW = "add-row"  # length, hard, strategy, guess limit or 0, language
    ADD_ROW_OPTIONS_FORM = "add-row-options-form"  # hard, strategy, guess limit or 0, language
    SOLVE_ASSISTED = "solve-assisted"  # the same, but with a checksum before the language

    DAILY = "daily"  # the language, unless it is the usual one here
    PAST_DAILY = "past-daily"  # language
    SHOW_GRID = "show-grid"  # on
    STOP_REMINDERS = "stop-reminders"
    LEADERBOARD = "leaderboard"  # board, period, page
    OPEN_LEADERBOARD = "open-leaderboard"  # period
    CHOOSE_BOARD = "choose-board"  # period
    CHOOSE_PERIOD = "choose-period"  # board
    LIST_FORM = "list-form"  # language, name
    LIST_LAYOUT = "list-layout"  # preview, menu
    LIST_SAVE = "list-save"  # preview, layout
    LIST_CANCEL = "list-cancel"  # preview
    START_HOMEWORK = "start-homework"  # assignment
    RETRY_HOMEWORK = "retry-homework"  # assignment
    CLOSE_HOMEWORK = "close-homework"  # assignment
    CLOSE_HOMEWORK_NOW = "close-homework-now"  # assignment
    HELP = "help"  # page
    USE_LANGUAGE = "use-language"  # language
    ACCEPT_LANGUAGE = "accept-language"  # language
    SET_LANGUAGE = "set-language"  # language, unless a menu chooses it
    USE_ZONE = "use-zone"
    USE_ZONE_FORM = "use-zone-form"
    SET_ZONE = "set-zone"
    SET_ZONE_FORM = "set-zone-form"
    SET_UP = "set-up"
    SET_GAME_CHANNEL = "set-game-channel"  # channel, unless a menu chooses it
    SET_RECAP_CHANNEL = "set-recap-channel"  # channel, unless a menu chooses it
    SET_QUIET = "set-quiet"  # on
    SET_FAMILY_FRIENDLY = "set-family-friendly"  # on
    CREATE_ROLE = "create-role"
    RESET = "reset"  # player, or 0 for everyone
    DELETE_ME = "delete-me"  # player

    def id(self, *arguments: int | str) -> str:
        return ":".join(["wc", self, *map(str, arguments)])


def parse(custom_id: str) -> tuple[str, list[str]]:
    """Split a custom id into the name of its action and its arguments."""
    name, *arguments = custom_id.removeprefix("wc:").split(":")
    return name, arguments
