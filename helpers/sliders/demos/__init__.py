"""Frames of the sliders that are not the threshold explorer; one idea a file."""
