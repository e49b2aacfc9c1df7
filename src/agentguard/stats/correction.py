"""A rate by a fallible rater, corrected by a random sample of true labels (Angelopoulos et al. 2023)."""

from math import sqrt

from agentguard.stats.intervals import Z95, Interval


def corrected_rate(
    rate: float, size: int, worth: float, *, sampled: int, too_low: int, too_high: int, pseudo: float = 1
) -> tuple[float, Interval]:
    """`rate` is the rater's over `size` items, which are `worth` so many independent ones.

    Of the `sampled`, it said no to `too_low` that were yes, and yes to `too_high` that were no. With rare
    mistakes a sample often holds none, and the textbook interval then has no width for them: so one
    mistake of each kind is added for the interval (Bonett and Price 2012).
    """
    estimate = min(1.0, max(0.0, rate + (too_low - too_high) / sampled))
    padded = sampled + 2 * pseudo
    mistakes = (too_low + too_high + 2 * pseudo) / padded - ((too_low - too_high) / padded) ** 2
    centre = (estimate * worth + 2 * pseudo) / (worth + 4 * pseudo)
    # The sample is part of the items, so its own error vanishes as it comes to be all of them.
    variance = centre * (1 - centre) / (worth + 4 * pseudo) + mistakes * (1 - sampled / size) / padded
    low, high = centre - Z95 * sqrt(variance), centre + Z95 * sqrt(variance)
    return estimate, Interval(max(0.0, min(low, estimate)), min(1.0, max(high, estimate)))
