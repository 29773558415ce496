"""The manual's reference page of kernels."""

from itertools import groupby

from gen.core import describe
from gen.core.catalog import families
from gen.core.contracts import Kernel
from gen.core.emit import generated_notice

_INTRODUCTION = """\
# Kernels and their contracts

Buffers must not overlap unless a line allows it. Public kernels are in
`thumbkem_kernels.h`, with one convention in every profile; the others are private and may change.
Each `tkem_x` has a plain C twin, `tkem_ref_x`. A budget is code bytes, with every routine that the
kernel calls and without tables. Measured cycles, bytes and stack are in
[results/](../../results/)."""


def outputs() -> dict[str, str]:
    blocks = [f"<!-- {generated_notice(__name__)} -->\n{_INTRODUCTION}"]
    for family, kernels in families().items():
        blocks.append(f"## gen/families/{family}")
        for _, variants in groupby(sorted(kernels, key=_order), _order):
            blocks.append(_entry(list(variants)))
    return {"docs/internals/kernels.md": "\n\n".join(blocks) + "\n"}


def _order(kernel: Kernel) -> tuple[bool, str, list[str]]:
    return not kernel.public, kernel.name, describe.lines(kernel)


def _entry(variants: list[Kernel]) -> str:
    kernel = variants[0]
    budgets = ", ".join(f"{k.budget:,} B in {' and '.join(k.profiles)}" for k in variants)
    return "\n".join(
        [
            f"### `{kernel.symbol}`{' (public)' * kernel.public}\n",
            f"`{kernel.prototype()}`\n",
            f"{describe.summary(kernel)} {describe.timing(kernel)} Its budget is {budgets}.\n",
            *(f"- `{arg.name}`: {describe.argument(arg, kernel)}" for arg in kernel.args),
        ]
    )
