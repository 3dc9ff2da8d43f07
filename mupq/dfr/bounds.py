"""Upper confidence bounds on a failure rate, from n failures in N trials."""

import math
from collections.abc import Callable

_NEGLIGIBLE = 1e-17
_PAPERS_NORMAL_FROM = 20


def clopper_pearson(failures: int, trials: int, confidence: float) -> float:
    """One-sided and exact: the rate at which so few failures have probability 1 - confidence."""
    if failures == trials:
        return 1.0
    if failures == 0:
        return -math.expm1(math.log1p(-confidence) / trials)
    return _solve(
        lambda p: _binomial_cdf(failures, trials, p), 1 - confidence, failures / trials, 1
    )


def papers_bound(failures: int, trials: int) -> float:
    """Drucker and Gueron's "95%" bound. It is no probability above 1, and so is cut there."""
    if failures == 0:
        bound = 3 / trials
    elif failures < _PAPERS_NORMAL_FROM:
        # chi2(0.975; 2n) / 2 is the Poisson mean at which fewer than n has probability 0.025.
        bound = _solve(lambda mean: _poisson_cdf(failures - 1, mean), 0.025, 0, 100) / trials
    else:
        rate = failures / trials
        bound = rate + 1.96 * math.sqrt(rate * (1 - rate) / trials)
    return min(bound, 1.0)


def papers_method(failures: int) -> str:
    if failures == 0:
        return "3/N, close to one-sided 95%"
    if failures < _PAPERS_NORMAL_FROM:
        return "chi2(0.975; 2n)/2N, one failure short of one-sided 97.5%"
    return "f + 1.96 sqrt(f (1 - f)/N), roughly one-sided 97.5%"


def _solve(falling: Callable[[float], float], target: float, low: float, high: float) -> float:
    while high - low > 1e-13 * high:
        middle = (low + high) / 2
        low, high = (middle, high) if falling(middle) > target else (low, middle)
    return high


def _poisson_cdf(most: int, mean: float) -> float:
    return math.exp(-mean) * sum(mean**k / math.factorial(k) for k in range(most + 1))


def _binomial_cdf(most: int, trials: int, p: float) -> float:
    """For 0 < most < trials and p >= most / trials, where the terms fall from `most` downward."""
    rest = trials - most
    # Stirling's form: differences of lgamma would lose all precision at 10^15 trials.
    excess = p * trials - most
    if excess >= rest:
        return 0.0
    term = math.exp(
        most * math.log1p(excess / most)
        + rest * math.log1p(-excess / rest)
        + math.log(trials / (2 * math.pi * most * rest)) / 2
        + _stirling_error(trials)
        - _stirling_error(most)
        - _stirling_error(rest)
    )
    total = 0.0
    for k in range(most, -1, -1):
        total += term
        term *= k * (1 - p) / ((trials - k + 1) * p)
        if term <= _NEGLIGIBLE * total:
            break
    return total


def _stirling_error(n: int) -> float:
    """log(n!) - log(sqrt(2 pi n) (n / e)^n)"""
    if n < 100:
        return math.lgamma(n + 1) - math.log(2 * math.pi * n) / 2 - n * math.log(n) + n
    return 1 / (12 * n) - 1 / (360 * n**3) + 1 / (1260 * n**5)
