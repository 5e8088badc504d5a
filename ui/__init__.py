"""Everything a visitor sees. docs/architecture.md shows how the pieces fit."""
