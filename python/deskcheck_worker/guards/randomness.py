"""Seeds `random`, and the system's source behind `uuid4` and `secrets`."""

import os
import random
from typing import Any

_source = random.Random(0)


def reseed(label: str) -> None:
    _source.seed(f"system {label}")
    random.seed(label)


def install() -> None:
    seed = random.Random.seed

    def seeded(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, _source.getrandbits(64) if a is None else a, version)

    for owner, name in ((os, "urandom"), (random, "_urandom")):
        setattr(owner, name, _source.randbytes)
    setattr(random.Random, "seed", seeded)  # noqa: B010
    random.seed = vars(random)["_inst"].seed
    reseed("packages")
