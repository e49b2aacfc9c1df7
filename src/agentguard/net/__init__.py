"""The one HTTP layer: pooling, pacing, event streams and size limits."""
