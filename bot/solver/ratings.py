"""Turn what a guess cost into its rating for skill."""

from math import floor

from bot.solver.reviews import MAX_RATING


def skill_for(regret: float) -> int:
    """Take one point off the highest rating for each 0.01 of regret."""
    return MAX_RATING - floor(min(MAX_RATING, max(0.0, round(100 * regret, 6))))
