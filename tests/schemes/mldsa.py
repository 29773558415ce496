"""The ML-DSA calls of one profile and parameter set, as Python functions on bytes."""

from functools import cache

from gen.core.profiles import ASSEMBLY_PROFILES
from harness.emulator.machine import Machine, Memory
from harness.schemes.definitions import mldsa as oracle
from harness.verify.header import size_of
from tests.schemes.mlkem import Rng, image_with_rng, seeded

OK, ERR_RNG, ERR_SECRET_KEY, ERR_SIGNATURE, ERR_ARGUMENT = 0, -1, -3, -4, -5
NUMBERS = (44, 65, 87)
ERR_PUBLIC_KEY = -2
ZEROS = bytes(32)


@cache
def _machine(profile):
    return Machine(image_with_rng(profile), traced=False)


class Dsa:
    """A call returns its status and its outputs. Byte buffers lie at `offset`."""

    def __init__(self, profile, number, machine=None, offset=1):
        self.profile, self.number, self.offset = profile, number, offset
        self.machine = machine or _machine(profile)
        self.oracle = s = oracle.standard(number)
        self.pk_bytes, self.sk_bytes, self.sig_bytes = s._pk_size(), s._sk_size(), s._sig_size()

    def __str__(self):
        return f"{self.profile} ML-DSA-{self.number}"

    def _call(self, name, outputs, *inputs):
        outputs = [o if isinstance(o, Memory) else Memory(o, self.offset) for o in outputs]
        arguments = list(outputs)
        for given in inputs:
            if isinstance(given, Rng):
                arguments += [self.machine.pointer_to("test_rng"), given.context]
            elif given is None:
                arguments += [0, 0]
            elif isinstance(given, bytes):
                arguments.append(Memory(given, self.offset) if given else 0)
            else:
                arguments.append(given)
        self.last_call = self.machine.call(f"tkem_mldsa{self.number}_{name}", *arguments)
        return (self.last_call.value, *(output.data for output in outputs))

    def _sign(self, name, key, message, context, source):
        text = message, len(message), context, len(context)
        name += "_derand" * isinstance(source, bytes)
        return self._call(name, (self.sig_bytes,), *text, key, source)

    def keygen(self, rng):
        return self._call("keygen", (self.pk_bytes, self.sk_bytes), rng)

    def keygen_derand(self, seed):
        return self._call("keygen_derand", (self.pk_bytes, self.sk_bytes), seed)[1:]

    def check_pk(self, pk):
        return self._call("check_pk", (), pk)[0]

    def check_sk(self, sk):
        return self._call("check_sk", (), sk)[0]

    def expand_sk(self, sk):
        return self._call("expand_sk", (Memory(size_of(f"tkem_mldsa{self.number}_xsk"), 4),), sk)

    def sign(self, sk, message, context=b"", source=ZEROS):
        """`source` is rnd, an Rng, or None for a missing one."""
        return self._sign("sign", sk, message, context, source)

    def sign_expanded(self, xsk, message, context=b"", source=ZEROS):
        return self._sign("sign_expanded", Memory(xsk), message, context, source)

    def sign_mu(self, sk, mu, rnd=ZEROS):
        return self._call("sign_mu", (self.sig_bytes,), mu, sk, rnd)

    def verify(self, pk, sig, message, context=b""):
        return self._call(
            "verify", (), sig, len(sig), message, len(message), context, len(context), pk
        )[0]

    def verify_mu(self, pk, sig, mu):
        return self._call("verify_mu", (), sig, len(sig), mu, pk)[0]

    def mu_init(self, pk, context):
        return self._call("mu_init", (Memory(size_of("tkem_shake")),), context, len(context), pk)


def dsas(profiles=ASSEMBLY_PROFILES, numbers=NUMBERS):
    return [Dsa(profile, number) for profile in profiles for number in numbers]


@cache
def key_pair(number, label="key"):
    """seed, pk and sk, by dilithium-py."""
    seed = seeded((label, number), 32)
    return (seed, *oracle.standard(number).key_derive(seed))


@cache
def signature(number, sk, message, context=b"", rnd=ZEROS):
    """By dilithium-py."""
    mu = oracle.mu_of(sk[64:128], message, context)
    return oracle.standard(number)._sign_internal(sk, mu, rnd, external_mu=True)


def with_field(content, start, bits, index, value):
    """`content` with one of the fields that begin at byte `start` replaced."""
    shift = 8 * start + bits * index
    number = int.from_bytes(content, "little") & ~((1 << bits) - 1 << shift) | value << shift
    return number.to_bytes(len(content), "little")
