"""Reading and deciding, at either stage: lists, verdicts, notes and undo."""
