"""Buffers that overlap, or that others watch and change while a call runs."""

import itertools
import random
import unittest

import unicorn

from gen.core.profiles import ASSEMBLY_PROFILES, PROFILES
from harness.emulator.machine import ARGUMENT_BASE, ARGUMENT_SIZE, UNWRITTEN, Machine, Memory
from harness.schemes.definitions import mldsa as oracle
from harness.verify.header import size_of
from tests.schemes.mldsa import (
    ERR_ARGUMENT,
    ERR_SECRET_KEY,
    OK,
    ZEROS,
    Dsa,
    dsas,
    key_pair,
    signature,
)
from tests.schemes.mlkem import Rng, flipped, image_with_rng, seeded

CONTEXT = seeded("context", 100)


def message_where(number, wanted):
    """A message whose attempts, under the usual key, satisfy `wanted`; and those attempts."""
    sk = key_pair(number)[2]
    for n in itertools.count():
        message = seeded(("message", n), 300)
        attempts = oracle.attempts(number, sk, oracle.mu_of(sk[64:128], message, CONTEXT), ZEROS)
        if wanted(attempts):
            return message, attempts


def rejects_after_some_z(attempts):
    return any(a.z for a in attempts[:-1]) and any(not a.z for a in attempts)


class Watched(Dsa):
    """Logs each access to `output`, and calls `interfere` before every permutation."""

    def __init__(self, profile, number):
        super().__init__(profile, number, Machine(image_with_rng(profile), traced=False))
        self.interfere, self.moments = None, 0
        at = self.machine.image.symbol("tkem_keccak_f1600").address
        self.machine.emulator.hook_add(unicorn.UC_HOOK_CODE, self._moment, begin=at, end=at)

    def _moment(self, *_):
        self.moments += 1
        if self.interfere:
            self.interfere(self.moments)

    def get(self, buffer):
        return self.machine.emulator.mem_read(buffer.address, len(buffer.data))

    def put(self, buffer, content):
        self.machine.emulator.mem_write(buffer.address, content)

    def run(self, name, output, *inputs):
        """The log leaves out a hint: Unicorn's hook derails its conditional stores."""
        hint_bytes = (self.oracle.omega + self.oracle.k) * name.startswith("sign")
        self.moments, self.reads, self.writes = 0, [], []

        def note(_, access, address, size, value, __):
            at = address - output.address
            if access == unicorn.UC_MEM_READ:
                self.reads.append(at)
            else:
                self.writes += enumerate((value % 256**size).to_bytes(size, "little"), at)

        self.machine.call("tkem_wipe", output, 0)  # gives it the address of a first argument
        emulator, end = self.machine.emulator, output.address + len(output.data) - hint_bytes - 1
        kinds = unicorn.UC_HOOK_MEM_READ | unicorn.UC_HOOK_MEM_WRITE
        hook = emulator.hook_add(kinds, note, begin=output.address, end=end)
        emulator.ctl_flush_tb()  # code that was translated without the hook would pass it by
        try:
            return self._call(name, (output,), *inputs)[0]
        finally:
            emulator.hook_del(hook)

    def signers(self):
        sk = key_pair(self.number)[2]
        return ("sign_derand", sk), (
            "sign_expanded_derand",
            Memory(Dsa(self.profile, self.number).expand_sk(sk)[1]),
        )


class Watching(unittest.TestCase):
    def test_sig_gets_only_public_values_and_is_never_read(self):
        for number in (44, 87):
            message, attempts = message_where(number, rejects_after_some_z)
            wanted = signature(number, key_pair(number)[2], message, CONTEXT)
            for profile in ASSEMBLY_PROFILES:
                dsa = Watched(profile, number)
                hint_at = len(wanted) - dsa.oracle.omega - dsa.oracle.k
                shown = attempts if profile == "compact" else attempts[-1:]
                public = [byte for a in shown for byte in enumerate(a.digest + a.z)]
                for name, key in dsa.signers():
                    with self.subTest(dsa=str(dsa), call=name):
                        sig, hints = Memory(len(wanted)), set()

                        def look(_, dsa=dsa, sig=sig, hints=hints, hint_at=hint_at):
                            hints.update(dsa.get(sig)[hint_at:])

                        dsa.interfere = look
                        status = dsa.run(name, sig, message, 300, CONTEXT, 100, key, ZEROS)
                        self.assertEqual((status, sig.data, dsa.reads), (OK, wanted, []))
                        self.assertTrue(set(dsa.writes) == set(public))
                        self.assertEqual(hints, {UNWRITTEN})

    def test_changing_sig_changes_nothing_that_is_written(self):
        message, _ = message_where(44, rejects_after_some_z)
        for profile in ASSEMBLY_PROFILES:
            dsa, noise = Watched(profile, 44), random.Random(profile)
            for name, key in dsa.signers():
                sig, logs = Memory(dsa.sig_bytes), []

                def scribble(_, dsa=dsa, sig=sig, noise=noise):
                    dsa.put(sig, noise.randbytes(dsa.sig_bytes))

                for dsa.interfere in (scribble, None):
                    status = dsa.run(name, sig, message, 300, CONTEXT, 100, key, ZEROS)
                    logs.append((status, dsa.writes, sig.data[-dsa.oracle.omega - dsa.oracle.k :]))
                self.assertTrue(logs[0] == logs[1], (profile, name))

    def test_a_changing_input_gives_the_signature_of_one_of_its_values(self):
        """Two signatures with one mask and two challenges would give away s1."""
        message, _ = message_where(44, lambda attempts: len(attempts) == 2)
        sk, mu = key_pair(44)[2], oracle.mu_of(key_pair(44)[2][64:128], message, CONTEXT)

        def of_mu(mu, rnd):
            return oracle.standard(44)._sign_internal(sk, mu, rnd, external_mu=True)

        calls = (
            (
                "sign_derand",
                [message, 300, CONTEXT, 100, sk, ZEROS],
                {
                    0: signature(44, sk, flipped(message, 299), CONTEXT),
                    2: signature(44, sk, message, flipped(CONTEXT, 99)),
                },
            ),
            (
                "sign_mu",
                [mu, sk, ZEROS],
                {0: of_mu(flipped(mu, 63), ZEROS), 2: of_mu(mu, flipped(ZEROS, 31))},
            ),
        )
        for profile in ASSEMBLY_PROFILES:
            dsa, seen = Watched(profile, 44), set()
            for name, inputs, if_changed in calls:
                for position, moment in itertools.product(if_changed, (1, 2, 3, 4, 5, 60, 150)):
                    given, sig = Memory(inputs[position]), Memory(dsa.sig_bytes)

                    def change(now, dsa=dsa, given=given, moment=moment):
                        if now == moment:
                            dsa.put(given, flipped(given.data, len(given.data) - 1))

                    dsa.interfere, dsa.moments = change, 0
                    arguments = [*inputs[:position], given, *inputs[position + 1 :]]
                    self.assertEqual(dsa._call(name, (sig,), *arguments)[0], OK)
                    self.assertNotEqual(given.data, inputs[position])
                    allowed = signature(44, sk, message, CONTEXT), if_changed[position]
                    self.assertTrue(sig.data in allowed, (profile, name, position, moment))
                    seen.add(sig.data)
            self.assertGreater(len(seen), 1, "no change came early enough to count")

    def test_changing_pk_during_key_generation_spoils_only_tr(self):
        seed, pk, sk = key_pair(44)
        for profile in ASSEMBLY_PROFILES:
            dsa, noise = Watched(profile, 44), random.Random(profile)
            public, secret = Memory(len(pk)), Memory(len(sk))

            def scribble(_, dsa=dsa, public=public, noise=noise):
                dsa.put(public, noise.randbytes(len(pk)))

            dsa.interfere = scribble
            dsa.run("keygen_derand", public, secret, seed)
            dsa.interfere = None
            self.assertTrue(sorted(dsa.writes) == list(enumerate(pk)))
            self.assertEqual(secret.data[:64] + secret.data[128:], sk[:64] + sk[128:])
            self.assertEqual(dsa.check_sk(secret.data), ERR_SECRET_KEY)


class At(int):
    """An argument that points so far into the shared memory."""


def shared(dsa, name, contents, *arguments):
    """The status, and that memory after a call. `contents` holds its bytes by offset."""
    before = bytearray([UNWRITTEN]) * 30_000
    for at, content in contents.items():
        before[at : at + len(content)] = content
    start = ARGUMENT_BASE + ARGUMENT_SIZE // 2  # far from the buffers that a call places itself
    dsa.machine.emulator.mem_write(start, bytes(before))
    status = dsa._call(name, (), *(start + a if isinstance(a, At) else a for a in arguments))[0]
    return status, bytes(dsa.machine.emulator.mem_read(start, len(before)))


class Overlaps(unittest.TestCase):
    def test_sig_may_lie_over_the_message_the_context_mu_or_rnd(self):
        message, _ = message_where(44, rejects_after_some_z)
        sk, rnd = key_pair(44)[2], seeded("rnd", 32)
        mu, wanted = oracle.mu_of(sk[64:128], message, CONTEXT), signature(44, sk, message, CONTEXT)
        hedged = signature(44, sk, message, CONTEXT, rnd)
        for dsa in dsas(PROFILES, (44,)):
            xsk = Memory(dsa.expand_sk(sk)[1])
            contents = {0: message, 400: CONTEXT, 2410: rnd}
            for name, key in (("sign_derand", sk), ("sign_expanded_derand", xsk)):
                arguments = At(0), At(0), 300, At(400), 100, key, At(2410)
                status, memory = shared(dsa, name, contents, *arguments)
                self.assertEqual((status, memory[:2420]), (OK, hedged), (str(dsa), name))
            status, memory = shared(dsa, "sign_mu", {9: mu}, At(0), At(9), sk, ZEROS)
            self.assertEqual((status, memory[:2420]), (OK, wanted), str(dsa))

    def test_sig_must_lie_apart_from_the_key(self):
        for dsa in dsas(numbers=(44,)):
            sk, size = key_pair(44)[2], dsa.sig_bytes
            wanted, xsk = signature(44, sk, b"m"), dsa.expand_sk(sk)[1]
            for name, key in (("sign_derand", sk), ("sign_expanded_derand", xsk)):
                for sig_at, key_at, apart in (
                    (0, 0, False),
                    (1, size, False),
                    (0, size, True),
                    (len(key) - 1, 0, False),
                    (len(key), 0, True),
                ):
                    arguments = At(sig_at), b"m", 1, b"", 0, At(key_at), ZEROS
                    status, memory = shared(dsa, name, {key_at: key}, *arguments)
                    self.assertEqual(
                        (status, memory[sig_at:][:size]),
                        (OK, wanted) if apart else (ERR_ARGUMENT, bytes(size)),
                        (str(dsa), name, sig_at, key_at),
                    )

    def test_keys_that_overlap_are_zeroed_and_a_seed_may_lie_in_either(self):
        for dsa in dsas(numbers=(44,)):
            seed, pk, sk = key_pair(44)
            for pk_at, sk_at in ((0, 0), (0, len(pk) - 1), (len(sk) - 1, 0)):
                for name, source in (("keygen", Rng(seed)), ("keygen_derand", seed)):
                    status, memory = shared(dsa, name, {}, At(pk_at), At(sk_at), source)
                    self.assertFalse(any(memory[pk_at:][: len(pk)] + memory[sk_at:][: len(sk)]))
                    self.assertTrue(status == ERR_ARGUMENT or name == "keygen_derand")
            for at in (0, len(pk) - 16, len(pk) + 40):
                _, memory = shared(dsa, "keygen_derand", {at: seed}, At(0), At(len(pk)), At(at))
                self.assertEqual(memory[: len(pk + sk)], pk + sk)

    def test_an_expanded_key_must_lie_apart_from_sk(self):
        for dsa in dsas(numbers=(44,)):
            sk = key_pair(44)[2]
            xsk = dsa.expand_sk(sk)[1]
            for at in (0, len(xsk) - len(sk), len(xsk) - 1, len(xsk)):
                status, memory = shared(dsa, "expand_sk", {at: sk}, At(0), At(at))
                wanted = (OK, xsk) if at == len(xsk) else (ERR_ARGUMENT, bytes(len(xsk)))
                self.assertTrue((status, memory[: len(xsk)]) == wanted, (str(dsa), at))

    def test_the_state_of_mu_init_must_lie_apart_from_its_inputs(self):
        dsa, pk, size = Dsa("fast", 44), key_pair(44)[1], size_of("tkem_shake")
        for at in (0, size - 1, size):
            wanted = dsa.mu_init(pk, CONTEXT) if at == size else (ERR_ARGUMENT, bytes(size))
            for content, arguments in ((CONTEXT, (At(at), 100, pk)), (pk, (CONTEXT, 100, At(at)))):
                status, memory = shared(dsa, "mu_init", {at: content}, At(0), *arguments)
                self.assertEqual((status, memory[:size]), wanted)
