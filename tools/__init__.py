"""Commands for maintainers and instructors; `python start.py NAME` runs them."""
