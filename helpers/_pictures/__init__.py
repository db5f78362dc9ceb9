"""Pictures layer: style, static plots, slider panels and frames. Knows nothing of widgets or users' files."""
