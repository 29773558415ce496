"""The stored inputs of LMS."""

from dataclasses import asdict

from gen.core.catalog import schemes
from harness.schemes.definitions.lms import Tree, hss
from tests.oracles.stored import key_seed, message


def stored_inputs():
    found = {}
    for each in schemes()["lms"].sets:
        _, hash_name, h, w = each.title.lower().split("-")
        tree = Tree(hash_name, 32, int(h[1:]), int(w[1:]))
        found[each.title] = [
            asdict(hss([tree], message(seed), key_seed(seed, 32))) for seed in range(each.seeds)
        ]
    return found
