"""Working with a second reviewer: blind copies, merging and agreement."""
