"""Asks, marks and remembers: ask, check, practice and progress."""
