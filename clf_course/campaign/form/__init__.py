"""One box that leads from a file to its report."""
