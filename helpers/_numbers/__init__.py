"""Numbers layer: threshold table, campaign arithmetic, intervals. Knows nothing of matplotlib or IPython."""
