"""`clf-course`: the learner's own copies of the lessons, and the JupyterLab that opens them."""

from .command import main
from .copies import blank_lessons

__all__ = ["blank_lessons", "main"]
