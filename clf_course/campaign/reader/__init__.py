"""Reads what can be read in one way, and otherwise asks. How well a column predicts another settles nothing."""
