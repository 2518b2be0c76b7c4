"""Processes that work apart from the window, and how their failures are told."""
