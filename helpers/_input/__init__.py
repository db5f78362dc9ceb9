"""Input layer: bundled data, a user's file, array validation. Knows nothing of metrics."""
