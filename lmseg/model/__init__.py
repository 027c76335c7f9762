"""The stored model, and the bundled ones."""
