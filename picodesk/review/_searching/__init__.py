"""Finding references by their words, spans and properties."""
