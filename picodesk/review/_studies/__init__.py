"""Studies: linking their reports, and the evidence table."""
