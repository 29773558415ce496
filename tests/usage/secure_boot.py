"""Makes the scripts of the secure boot example importable: their folder's name is no module's."""

import importlib
import sys

from harness.host.paths import ROOT

FOLDER = ROOT / "examples/secure-boot"
sys.path.insert(0, str(FOLDER))

device, emulate, image_format, measure, sign, signing_keys = map(
    importlib.import_module,
    ("device", "emulate", "image_format", "measure", "sign", "signing_keys"),
)
