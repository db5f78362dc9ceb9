"""Surfaces layer: slider widget, exercise checks, report, command. They know nothing of each other."""
