"""The tables that `make bench` prints and writes to results/README.md."""

from collections.abc import Mapping

from gen.core.catalog import schemes
from harness.bench.peers import Peers
from harness.bench.results import Results
from harness.bench.table import Cell, Table

Profiles = Mapping[str, Results]

_CYCLES_PER_MS = 168_000

_PREFACE = """# Results

Written by `make bench` from the JSON files here. Cycles are **modelled** for a Cortex-M4 at zero
wait states; [docs/benchmarks.md](../docs/benchmarks.md) gives the method and its error. Sizes are
in bytes. `make report` draws [cycles against the peers](cycles.svg),
[where the time goes](time.svg) and [stack against flash](memory.svg).
"""


def terminal(profiles: Profiles, shown: list[str], peers: Peers) -> str:
    """Ends with the overview, which is what stays on the screen."""
    chosen = {name: profiles[name] for name in shown}
    detailed = [name for name in shown if name != "ref"] or shown
    tables = [
        *(_kernels(profiles[name], peers) for name in detailed),
        *(_operations(profiles[name], profiles.get("ref")) for name in detailed),
        _structs(chosen),
        _memory(chosen, peers),
        _hybrids(chosen),
        _other_peers(chosen, peers),
        _overview(chosen, peers),
    ]
    return "\n".join(table.text() for table in tables if table.rows)


def markdown(profiles: Profiles, peers: Peers) -> str:
    fastest_first = list(reversed(list(profiles.values())))
    tables = [
        _overview(profiles, peers),
        _other_peers(profiles, peers),
        _memory(profiles, peers),
        _hybrids(profiles),
        _structs(profiles),
        *(_operations(results, profiles.get("ref")) for results in fastest_first),
        *(_kernels(results, peers) for results in fastest_first),
        _provenance(profiles, peers),
    ]
    return "\n".join([_PREFACE, *(table.markdown() for table in tables if table.rows)])


def label(name: str) -> str:
    return name.replace("/", " ")


def _ratio(theirs: int | None, ours: int | None) -> str | None:
    return f"{theirs / ours:.2f}x" if theirs and ours else None


def _across(profiles: Profiles, figure: str) -> list[int | None]:
    return [results.figures().get(figure) for results in profiles.values()]


def _last(profiles: Profiles) -> Results:
    return list(profiles.values())[-1]


def _overview(profiles: Profiles, peers: Peers) -> Table:
    rows: list[list[Cell]] = []
    for name in [
        *_last(profiles).operations(),
        *(each.name for each in _last(profiles).increments()),
    ]:
        ours = _across(profiles, f"{name}/cycles")
        peer, theirs = peers.rival(f"{name}/cycles")
        rows.append([label(name), *ours, _ratio(theirs, ours[-1]), theirs, peer])
    header = ["operation", *profiles, "speed-up", "peer cycles", "peer"]
    subject = _last(profiles).profile
    note = f"The speed-up is that of {subject} over the peer, under the same timing rules.\n"
    note += (
        "A figure is the median over the seeds, or the mean where a scheme's time varies widely."
    )
    return Table("Modelled cycles", note, header, rows, (0, len(header) - 1))


def _other_peers(profiles: Profiles, peers: Peers) -> Table:
    """Every peer's figure, for the operations that several have."""
    rows: list[list[Cell]] = []
    for name, operation in _last(profiles).operations().items():
        theirs = peers.having(f"{name}/cycles")
        rows += [
            [
                label(name),
                peer,
                cycles,
                _ratio(cycles, operation.cycles.figure),
                peers.peers[peer].method,
            ]
            for peer, cycles in theirs.items()
            if len(theirs) > 1
        ]
    header = ["operation", "peer", "cycles", f"speed-up of {_last(profiles).profile}", "method"]
    return Table("Every peer", "", header, rows, (0, 1, 4))


def _memory(profiles: Profiles, peers: Peers) -> Table:
    titles = list(_last(profiles).schemes)
    rivals = {name: None for title in titles for name in peers.having(f"{title}/flash")}
    columns = [r.figures() for r in profiles.values()] + [peers.peers[p].figures for p in rivals]

    def pair(figures: dict[str, int], title: str) -> Cell:
        stack, flash = figures.get(f"{title}/stack"), figures.get(f"{title}/flash")
        return None if stack is None or flash is None else f"{stack:,} / {flash:6,}"

    rows = [[title, *(pair(figures, title) for figures in columns)] for title in titles]
    note = "Flash is an image of only that scheme's operations, with Keccak and tables."
    return Table("Peak stack / flash", note, ["scheme", *profiles, *rivals], rows)


def _hybrids(profiles: Profiles) -> Table:
    hybrids = [each.title for s in schemes().values() if s.is_hybrid for each in s.sets]
    rows: list[list[Cell]] = [
        [
            label(name),
            *(c and f"{c / _CYCLES_PER_MS:.2f}" for c in _across(profiles, f"{name}/cycles")),
        ]
        for name in _last(profiles).operations()
        if name.partition("/")[0] in hybrids
    ]
    note = "Assuming no wait states. Flash at that clock has some, so a board takes longer."
    return Table("Hybrids in milliseconds at 168 MHz", note, ["operation", *profiles], rows)


def _structs(profiles: Profiles) -> Table:
    rows: list[list[Cell]] = [[*entry] for entry in _last(profiles).struct_bytes.items()]
    return Table("Expanded keys and states", "", ["struct", "bytes"], rows)


def _operations(results: Results, ref: Results | None) -> Table:
    baseline = ref.figures() if ref else {}
    rows: list[list[Cell]] = [
        [
            label(name),
            *(op.cycles.median, op.cycles.min, op.cycles.max, op.cycles.seeds),
            _ratio(baseline.get(f"{name}/cycles"), op.cycles.figure),
            *(op.stack_bytes, op.flash_bytes, f"{op.hashing_share:.0%}"),
        ]
        for name, op in results.operations().items()
    ]
    header = ["operation", "median", "min", "max", "seeds", "over ref", "stack", "flash", "hashing"]
    return Table(f"Operations of {results.profile}, in modelled cycles", "", header, rows)


def _kernels(results: Results, peers: Peers) -> Table:
    rows: list[list[Cell]] = []
    for symbol, kernel in results.kernels.items():
        ours, twin = kernel.assembly, kernel.twin
        spread = f"{ours.cycles.min:,}-{ours.cycles.max:,}"
        rows.append(
            [
                *(
                    symbol,
                    ours.cycles.median,
                    spread if ours.cycles.min < ours.cycles.max else None,
                ),
                *(ours.code_bytes, ours.stack_bytes),
                *(twin.cycles.median, twin.code_bytes, twin.stack_bytes),
                _ratio(twin.cycles.median, ours.cycles.median),
                peers.rival(f"{symbol}/cycles")[1],
            ]
        )
    header = ["kernel", "cycles", "range", "code", "stack"]
    header += ["C cycles", "C code", "C stack", "over C", "peer"]
    note = "Code includes helpers and no tables. A range stands where the seeds differ."
    return Table(f"Kernels of {results.profile} beside their C twins", note, header, rows)


def _provenance(profiles: Profiles, peers: Peers) -> Table:
    rows: list[list[Cell]] = [
        [name, results.provenance.compiler, f"modelled; `{results.provenance.flags}`"]
        for name, results in profiles.items()
    ]
    rows += [[name, peer.source, peer.method] for name, peer in peers.peers.items()]
    return Table("Provenance", "", ["figures of", "from", "method"], rows, (0, 1, 2))
