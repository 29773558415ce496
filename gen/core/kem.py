"""The buffers, operations and self-test that the declarations of all KEMs share."""

from gen.core.scheme import Operation, SelfTest


def buffers(ek: int, dk: int, ct: int, ss: int) -> dict[str, int | str]:
    return {"ek": ek, "dk": dk, "ct": ct, "ss": ss, "received": ss}


def operations(prefix: str) -> tuple[Operation, Operation, Operation]:
    return (
        Operation("keygen", f"{prefix}_keygen(ek, dk, replay, inputs.keygen)"),
        Operation("encaps", f"{prefix}_encaps(ct, ss, ek, replay, inputs.encaps)"),
        Operation("decaps", f"{prefix}_decaps(received, ct, dk)"),
    )


def self_test(answer: str) -> SelfTest:
    return SelfTest(
        ("ek", "ct", "ss"), answer, equal=("ss", "received"), tampered="ct", result="received"
    )
