"""A simulated Discord for tests. This is the only test package that knows simcord."""

from tests.harness.messages import Seen, text_of
from tests.harness.players import Player
from tests.harness.world import World, open_world

__all__ = ["Player", "Seen", "World", "open_world", "text_of"]
