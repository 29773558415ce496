"""A symbol that the assembly defines and the C requires, so that their tunings cannot differ."""

from gen.core.emit import generated_notice
from gen.core.preamble import SEVERAL_TUNINGS, SEVERAL_TUNINGS_ERROR, with_preamble
from gen.core.profiles import TUNINGS, tuning_condition, tuning_macro

ASSEMBLY = "asm/common/tuning_mark.S"


def outputs() -> dict[str, str]:
    assembly = ["", "// The C requires this symbol, so a link fails if the two differ in tuning."]
    header = [
        f"/* {generated_notice(__name__)} */",
        f"/* The symbol that {ASSEMBLY} defines when it is built with our tuning. */",
        "#ifndef TKEM_TUNING_MARK",
        "",
        f"#if {SEVERAL_TUNINGS}",
        SEVERAL_TUNINGS_ERROR,
    ]
    for tuning in TUNINGS:
        condition = tuning_condition((tuning,))
        mark = f"tkem_assembly_built_with_{tuning_macro(tuning) or 'no_TKEM_TUNE_macro'}"
        assembly += [f"#if {condition}", f"    .global {mark}", f"    .set    {mark}, 0", "#endif"]
        header += [f"#elif {condition}", f'#define TKEM_TUNING_MARK "{mark}"']
    header += ["#endif", "", "#endif"]
    assembly = [f"// {generated_notice(__name__)}", *with_preamble(assembly)]
    return {ASSEMBLY: "\n".join(assembly) + "\n", "c/kernels/tuning.h": "\n".join(header) + "\n"}
