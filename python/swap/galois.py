"""With this folder on `PYTHONPATH`, `import galois` gives `carryless.galois`."""

import sys

import carryless.galois

sys.modules[__name__] = carryless.galois
sys.modules[f"{__name__}.typing"] = carryless.galois.typing
