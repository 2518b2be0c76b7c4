"""The window's operations, for scripts."""

from picodesk._login import login_name

from ._app import COMMANDS, run

__all__ = ["COMMANDS", "login_name", "run"]
