"""Reading tables. Their columns tell the vendors apart, so one reader serves them all."""
