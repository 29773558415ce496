"""Writes the table in docs/signatures.md and draws results/signatures.svg, for `make report`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from matplotlib.figure import Figure

from gen.core.catalog import parameter_sets
from harness.bench import plots, results
from harness.host.errors import run_main
from harness.host.paths import ROOT
from harness.schemes.definitions.slhdsa import STANDARD

PAGE = ROOT / "docs/signatures.md"
PLOT = "signatures.svg"

_PROFILES = ("fast", "compact")
_BENCHMARKED = (
    *("Ed25519", "ML-DSA-44", "ML-DSA-65", "ML-DSA-87", "Falcon-512", "Falcon-1024"),
    *("LMS-SHA256-H10-W4", "LMS-SHA256-H10-W8", "LMS-SHAKE-H10-W4"),
)
_SLH_DSA = ("sha2_128s", "sha2_128f", "shake_128s", "shake_128f")
_HEADER = (
    *("Set", "Public key", "Secret key", "Signature", "Keygen", "Sign", "Verify"),
    *("Stack to sign", "Stack to verify", "Flash to verify"),
)


@dataclass(frozen=True)
class Costs:
    """Of one profile. 0 is a figure that does not exist or is not known."""

    keygen: int
    sign: int
    verify: int
    sign_stack: int
    verify_stack: int
    verify_flash: int


@dataclass(frozen=True)
class Choice:
    title: str
    pk: int
    sk: int
    sig: int
    costs: tuple[Costs, ...]  # ours by profile, or the one that was published

    @property
    def is_published(self) -> bool:
        return len(self.costs) == 1


# The page names their sources.
_PUBLISHED = (
    Choice("ECDSA P-256", 64, 32, 64, (Costs(327_000, 375_000, 976_000, 2_000, 2_000, 8_900),)),
    Choice("RSA-2048", 256, 640, 256, (Costs(0, 54_516_000, 1_517_000, 0, 0, 0),)),
)


def _benchmarked(title: str, figures: dict[str, int]) -> Costs:
    names = ["keygen/cycles", "sign/cycles", "verify/cycles"]
    names += ["sign/stack", "verify/stack", "verify/flash"]
    return Costs(*(figures.get(f"{title}/{name}", 0) for name in names))


def _slh_dsa(name: str, figures: list[dict[str, int]]) -> Choice:
    """Its page has what the benchmark is too short for, in one table for each profile."""

    def millions(text: str) -> int:
        return round(float(text) * 1e6)

    title, p = f"SLH-DSA-{name[:-5].upper()}-{name[-4:]}", STANDARD[name]
    rows = re.findall(rf"(?m)^\| `{name}` \| (.*) \|$", (ROOT / "docs/slhdsa.md").read_text())
    costs = []
    for row, measured in zip(rows, figures, strict=True):
        keygen, sign, verify, sign_stack, verify_stack, _, flash = row.replace(",", "").split(" | ")
        cycles = (
            millions(keygen),
            millions(sign),
            measured.get(f"{title}/verify/cycles") or millions(verify),
        )
        costs.append(Costs(*cycles, int(sign_stack), int(verify_stack), int(flash)))
    return Choice(title, 2 * p.n, 4 * p.n, p.sig_bytes, tuple(costs))


def choices() -> Iterator[Choice]:
    figures = [results.load(profile).figures for profile in _PROFILES]
    for title in _BENCHMARKED:
        pk, sk, sig = (int(parameter_sets()[title].buffers.get(n, 0)) for n in ("pk", "sk", "sig"))
        yield Choice(title, pk, sk, sig, tuple(_benchmarked(title, each) for each in figures))
    yield from (_slh_dsa(name, figures) for name in _SLH_DSA)
    yield from _PUBLISHED


def _cycles(count: int) -> str:
    size, unit = next(pair for pair in ((1e9, "G"), (1e6, "M"), (1e3, "k")) if count >= pair[0])
    return f"{count / size:.3g}{unit}"


def _row(choice: Choice) -> list[str]:
    def cell(field: str, as_cycles: bool = False) -> str:
        values = filter(None, (getattr(costs, field) for costs in choice.costs))
        return " / ".join(_cycles(value) if as_cycles else f"{value:,}" for value in values)

    return [
        f"*{choice.title}, published*" if choice.is_published else choice.title,
        *(f"{size:,}" if size else "" for size in (choice.pk, choice.sk, choice.sig)),
        *(cell(field, as_cycles=True) for field in ("keygen", "sign", "verify")),
        *map(cell, ("sign_stack", "verify_stack", "verify_flash")),
    ]


def page() -> str:
    rule = ["---", *["---:"] * (len(_HEADER) - 1)]
    table = "".join(f"| {' | '.join(row)} |\n" for row in (_HEADER, rule, *map(_row, choices())))
    return re.sub(rf"(?m)^\| {_HEADER[0]} \|.*\n(\|.*\n)*", table, PAGE.read_text())


def _crowded_on_the_right(point: tuple[int, int], points: list[tuple[int, int]]) -> bool:
    x, y = point
    return any(1 < other_x / x < 3 and 0.85 < other_y / y < 1.18 for other_x, other_y in points)


def plot() -> Figure:
    figure = Figure(figsize=(8.4, 5.4), layout="constrained")
    axes = figure.subplots()
    series = (
        ("thumbkem fast, modelled with no wait states", False, "o", plots.PROFILE_COLOURS["fast"]),
        ("others' published figures, from boards", True, "s", plots.PEER_COLOURS[0]),
    )
    for legend, published, marker, colour in series:
        shown = [choice for choice in choices() if choice.is_published == published]
        points = [(choice.pk + choice.sig, choice.costs[0].verify) for choice in shown]
        axes.plot(*zip(*points, strict=True), marker, color=colour, label=legend)
        for choice, point in zip(shown, points, strict=True):
            side, shift = ("right", -6) if _crowded_on_the_right(point, points) else ("left", 6)
            axes.annotate(
                choice.title, point, (shift, -3), textcoords="offset points", fontsize=8, ha=side
            )
    axes.set(xscale="log", yscale="log", xlim=(80, 80_000))
    axes.set(xlabel="bytes of a public key and a signature", ylabel="cycles to verify")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.yaxis.set_major_formatter("{x:,.0f}")
    axes.set_title("Signatures: time to verify against size", loc="left")
    axes.grid(color="#eeeeee")
    axes.legend(loc="upper left")
    return figure


def main() -> int:
    results.write_files(results.FOLDER, {PLOT: plots.rendered(plot)})
    results.write_files(PAGE.parent, {PAGE.name: page().encode()})
    print(f"Wrote {PLOT} there too, and the table in docs/{PAGE.name}")
    return 0


if __name__ == "__main__":
    run_main(main)
