"""The jobs that keep an open review up to date, and their scheduling."""
