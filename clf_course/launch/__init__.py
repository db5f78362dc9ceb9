"""`clf-course`: the learner's own copies of the lessons, and the JupyterLab that opens them."""

from .command import main as main
