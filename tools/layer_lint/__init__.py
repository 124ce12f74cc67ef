"""The layer check behind tools/lint-includes."""
