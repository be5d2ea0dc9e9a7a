"""The protocol of the Python peers: JSON in, a time and an answer out."""

import json
import sys
import time

sys.set_int_max_str_digits(0)


def request():
    return json.load(sys.stdin)


def reply(work, answer):
    """Times work() as race.go does, and sends answer(its result)."""
    fastest, runs, began = float("inf"), 0, time.perf_counter()
    while runs < 3 or time.perf_counter() - began < 0.5:
        start = time.perf_counter()
        result = work()
        fastest = min(fastest, time.perf_counter() - start)
        runs += 1
    json.dump({"Seconds": fastest, "Answer": answer(result)}, sys.stdout)
