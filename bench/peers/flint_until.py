"""Solves for the mean visits to each state of a chain, started in the middle.

The unknowns are the visits divided by each state's total, as in odds. That keeps
the matrix in small integers, on which FLINT is fastest.
"""

from flint import fmpq_mat

import harness

steps = harness.request()
n = len(steps)
matrix, start = fmpq_mat(n, n), fmpq_mat(n, 1)
start[n // 2, 0] = 1
totals, leaves_by_n = [0] * n, [0] * n
for source, step in enumerate(steps):
    for target, weight in zip(step["outcomes"], map(int, step["weights"])):
        totals[source] += weight
        if target < n:
            matrix[target, source] -= weight
        elif target == n:
            leaves_by_n[source] = weight
    matrix[source, source] += totals[source]


def chance_and_mean_steps(solution):
    unknowns = solution.entries()
    return [str(sum(y * w for y, w in zip(unknowns, ws))) for ws in (leaves_by_n, totals)]


harness.reply(lambda: matrix.solve(start), chance_and_mean_steps)
