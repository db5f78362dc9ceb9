"""강의에서 쓰는 그림입니다. 셀의 마지막 줄에 두면 나타납니다."""

from ._pictures.cases import cases, matrix, pairs, steps
from ._pictures.charts import bars, intervals, lines
from ._pictures.curves import pr, roc, scores

__all__ = ["bars", "cases", "intervals", "lines", "matrix", "pairs", "pr", "roc", "scores", "steps"]
