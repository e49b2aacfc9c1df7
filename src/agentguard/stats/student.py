"""Quantiles of Student's t distribution."""

from functools import lru_cache
from math import atan, cos, exp, lgamma, pi, sin, sqrt
from statistics import NormalDist

_LARGE = 1_000
"""From so many degrees of freedom on, the expansion is as accurate as the series, which grows with them."""
_LAST_STEP = 1e-8
"""Newton's method squares its error each time, so a relative step this small leaves only rounding."""


@lru_cache(maxsize=1_024)
def t_quantile(chance: float, degrees: int) -> float:
    """Return the value that t stays under with this chance, for a whole number of degrees of freedom.

    The error is under 1e-9 for chances from 0.001 to 0.999.
    """
    if degrees < 1:
        raise ValueError("Student's t needs at least one degree of freedom.")
    z = NormalDist().inv_cdf(chance)
    if degrees >= _LARGE:
        return _expansion(z, degrees)
    # The normal quantile is nearer to zero than the answer, and from there Newton's method cannot overshoot.
    t = z
    while True:
        step = (chance - _cumulative(t, degrees)) / _density(t, degrees)
        t += step
        if abs(step) <= _LAST_STEP * max(1, abs(t)):
            return t


def _cumulative(t: float, degrees: int) -> float:
    """This is the finite series of Abramowitz and Stegun 1964, 26.7.3 (odd) and 26.7.4 (even)."""
    angle, is_odd = atan(t / sqrt(degrees)), degrees % 2 == 1
    cosine = cos(angle)
    total, term = 0.0, cosine if is_odd else 1.0
    for power in range(degrees % 2, degrees - 1, 2):
        total += term
        term *= cosine * cosine * (power + 1) / (power + 2)
    within = 2 / pi * (angle + sin(angle) * total) if is_odd else sin(angle) * total
    return (1 + within) / 2


def _density(t: float, degrees: int) -> float:
    peak = exp(lgamma((degrees + 1) / 2) - lgamma(degrees / 2)) / sqrt(degrees * pi)
    return float(peak * (1 + t * t / degrees) ** (-(degrees + 1) / 2))


def _expansion(z: float, degrees: int) -> float:
    """This is the expansion about the normal quantile of Abramowitz and Stegun 1964, 26.7.5."""
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return float(sum(term / degrees**power for power, term in enumerate(terms)))
