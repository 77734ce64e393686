"""The lean library's `numpy.random`, which links the other generators only if they are used."""

import importlib
from typing import Any

from numpy.random._generator import Generator
from numpy.random._generator import default_rng as from_any_seed
from numpy.random._pcg64 import PCG64


def default_rng(seed: Any = None) -> Generator:
    # Given a bare number, NumPy would load the legacy generator to see whether it is one.
    return from_any_seed(PCG64(seed) if isinstance(seed, int) else seed)


def __getattr__(name: str) -> Any:
    return getattr(importlib.import_module("numpy.random._whole"), name)
