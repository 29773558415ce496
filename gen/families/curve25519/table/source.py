"""Writes a table of multiples of the base point as C, in any format of entry."""

from collections.abc import Callable, Sequence

from gen.core.emit import generated_notice
from gen.families.curve25519.table.window import Point, Shape, start_points, window_points

Layout = Callable[[Sequence[Point]], list[int]]  # the points of one table -> its 32-bit words

_WORDS_PER_LINE = 8


def outputs(
    folder: str, shape: Shape, layout: Layout, recipe: str, start_layout: Layout | None = None
) -> dict[str, str]:
    """`recipe` is the calling module. Start points take `layout` unless they have their own."""
    notice = f"/* {generated_notice(recipe.removesuffix('.py'))} */"
    tables = [layout(window_points(shape, table)) for table in range(shape.tables)]
    starts = (start_layout or layout)(start_points(shape))
    windows = "const uint32_t tkem_x25519_windows[X25519_TABLES][X25519_TABLE_WORDS]"
    start_array = f"const uint32_t tkem_x25519_starts[{len(starts)}]"
    header = f"""{notice}
#ifndef TKEM_X25519_TABLE_H
#define TKEM_X25519_TABLE_H

#include <stdint.h>

#define X25519_WINDOW_BITS {shape.bits}
#define X25519_TABLES {shape.tables}
#define X25519_ROUNDS {shape.rounds}
#define X25519_START_ENTRIES {shape.starts}
#define X25519_TABLE_WORDS {len(tables[0])}

/* Multiples of the base point. gen/families/curve25519/table/window.py says which,
 * and the recipe gives their format. */
extern {windows};
extern {start_array};

#endif
"""
    rows = "".join(f"    {{\n{initializer(table, 8)}    }},\n" for table in tables)
    source = f"""{notice}
#include "x25519_table.h"

/* On a line of flash, so that the time of a look-up does not vary with the link. */
{windows} __attribute__((aligned(32))) = {{
{rows}}};

{start_array} = {{
{initializer(starts, 4)}}};
"""
    return {f"{folder}/x25519_table.h": header, f"{folder}/x25519_table.c": source}


def initializer(values: Sequence[int], indent: int) -> str:
    rows = (values[at : at + _WORDS_PER_LINE] for at in range(0, len(values), _WORDS_PER_LINE))
    return "".join(" " * indent + " ".join(f"{v:#010x}," for v in row) + "\n" for row in rows)
