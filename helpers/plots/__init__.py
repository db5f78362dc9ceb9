"""강의에서 쓰는 그림입니다. 셀의 마지막 줄에 두면 나타납니다."""

from .charts import bars, intervals, lines
from .curves import pr, roc, scores
from .diagrams import cases, matrix, pairs, steps
from .style import Picture as Picture
from .tables import table

__all__ = ["bars", "cases", "intervals", "lines", "matrix", "pairs", "pr", "roc", "scores", "steps", "table"]
