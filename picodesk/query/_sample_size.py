"""The `n:` field's number. It is read a layer down, where the exports can reach it too."""

from picodesk.pico import sample_size as sample_size
