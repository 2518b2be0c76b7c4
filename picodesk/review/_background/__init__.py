"""The workers, and the jobs that keep an open review up to date."""
