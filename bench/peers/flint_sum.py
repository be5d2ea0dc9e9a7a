"""The product of the polynomials Parts, to the power N, by FLINT's fmpz_poly."""

import hashlib

from flint import fmpz_poly

from harness import reply, request


def product(parts):
    """Multiplies by halves, which is many times as fast as left to right."""
    if len(parts) == 1:
        return parts[0]
    middle = len(parts) // 2
    return product(parts[:middle]) * product(parts[middle:])


def digest(poly):
    """Hashes the coefficients as sums.go does."""
    lines = "".join(f"{int(c):x}\n" for c in poly.coeffs())
    return hashlib.sha256(lines.encode()).hexdigest()


job = request()
parts = [fmpz_poly(coefficients) for coefficients in job["Parts"]]
n = job["N"]
reply(lambda: product(parts) ** n if n > 1 else product(parts), digest)
