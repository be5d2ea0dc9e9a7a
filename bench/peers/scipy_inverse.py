"""Inverts x^0.5 (1-x)^1.5 with SciPy, and answers with its median.

The request is how many draws to time, or 0 to time the set-up.
"""

import numpy
from scipy.stats.sampling import NumericalInversePolynomial

from harness import reply, request


class Kernel:
    def pdf(self, x):
        return x**0.5 * (1 - x) ** 1.5


def invert():
    return NumericalInversePolynomial(Kernel(), domain=(0, 1), random_state=numpy.random.default_rng(1))


draws = request()
if draws == 0:
    reply(invert, lambda inverse: float(inverse.ppf(0.5)))
else:
    sampler = invert()
    reply(lambda: sampler.rvs(draws), lambda xs: float(numpy.median(xs)))
