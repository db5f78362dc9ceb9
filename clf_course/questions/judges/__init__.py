"""What a Task's judge is written with. They look at results, never at how the code was written."""

from .charts import Chart, chart, follows, same_curve
from .findings import FINDINGS, Miss, close, number, numbers, recognise, require
from .models import learned_from, predictions, split
from .tables import aligned, column, same_table

__all__ = [
    "FINDINGS", "Chart", "Miss", "aligned", "chart", "close", "column", "follows", "learned_from", "number", "numbers",
    "predictions", "recognise", "require", "same_curve", "same_table", "split",
]  # fmt: skip
