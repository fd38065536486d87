"""What the worker is told once. Every path is absolute, and is in the user's own tree."""

from dataclasses import dataclass
from typing import Any


@dataclass
class Settings:
    framework: str
    root: str
    scratch: str
    tool_files: list[str]
    # The names of the framework's own folders, which no tool needs a copy of.
    left_out: list[str]
    now: float
    # A file or a package's name, and the file to run in its place.
    mocks: dict[str, str]
    # Each function that an outlet names, as `module#name`, with its file or package.
    taps: dict[str, str]
    # How a file of environment variables is told. See `harness/guess/env-file.ts`.
    env_file: dict[str, Any]
    max_nesting: int
    max_values: int
