"""A PDF as continuous pages. A worker process reads it, so no file can hang or crash the window."""
