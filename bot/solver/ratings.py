"""Turn what a guess cost into its rating for skill."""

from math import floor

MAX_RATING = 99


def skill_for(regret: float) -> int:
    """Take one point off the highest rating for each 0.01 of regret."""
    # Round before flooring, or floating-point error could turn exactly 0.29 into 28 points.
    return MAX_RATING - floor(min(MAX_RATING, max(0.0, round(100 * regret, 6))))
