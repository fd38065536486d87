"""An exception, as the Node process is told of it."""

import sys
import traceback
from collections.abc import Iterable
from types import CodeType, FrameType

from .channel import Message
from .workspace import Workspace, is_within


class Fault(Exception):
    """A failure that the worker itself recognised. Its message continues a sentence that begins with a tool's name."""

    def __init__(self, code: str, message: str, source: CodeType | None = None) -> None:
        super().__init__(message)
        self.code = code
        # The function at fault, if it is not running.
        self.source = source


def _place(workspace: Workspace, innermost_first: Iterable[tuple[FrameType, int]]) -> Message | None:
    for frame, line in innermost_first:
        if is_within(frame.f_code.co_filename, workspace.top):
            return {"file": workspace.logical(frame.f_code.co_filename), "line": line}
    return None


def current_place(workspace: Workspace) -> Message | None:
    """The innermost line of the project's own source that is now running."""
    return _place(workspace, traceback.walk_stack(sys._getframe()))


def failure_of(error: BaseException, workspace: Workspace) -> Message:
    at = _place(workspace, reversed(list(traceback.walk_tb(error.__traceback__))))
    if isinstance(error, SyntaxError) and is_within(error.filename or "", workspace.top):
        at = {"file": workspace.logical(error.filename or ""), "line": error.lineno or 1}
    if isinstance(error, Fault):
        if error.source:
            at = {"file": workspace.logical(error.source.co_filename), "line": error.source.co_firstlineno}
        return {"code": error.code, "message": str(error), "at": at}
    if isinstance(error, SystemExit):
        return {
            "code": "tool-exited",
            "message": f"called sys.exit({'' if error.code is None else error.code})",
            "at": at,
        }
    if isinstance(error, ModuleNotFoundError) and error.name:
        return {"code": "import-missing", "message": error.name, "at": at}
    refused = getattr(error, "is_refusal", False) is True
    return {"code": "refused" if refused else "tool-threw", "message": f"{type(error).__name__}: {error}", "at": at}
