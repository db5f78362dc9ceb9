"""An instructor's table, made fit for a beginner's first model or refused by row and cause."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from clf_course.campaign.reader import headers
from clf_course.campaign.reader.headers import on_list, tidy
from clf_course.campaign.reader.inquiry import Inquiry, UnclearInputError, listed, quoted, refuse
from clf_course.campaign.reader.outcomes import read_outcomes, require_both, spelling, unknown_rows
from clf_course.campaign.reader.source import Source
from clf_course.campaign.reader.table import Table, read_table
from helpers.errors import InputError
from helpers.intervals import auc_with_interval

MOST_ROWS, MOST_COLUMNS, MOST_FEATURES = 20_000, 50, 200  # so that a step is marked in seconds on a laptop
MOST_KINDS = 20  # of a text column: with more, it is a name, a date or a memo
FEWEST_CASES = 30  # of each outcome: six in a fifth
REPEATS = "중복행"  # stands for a column in --drop and --keep
_NUMBER = re.compile(r"([-+]?)[₩$€£¥]?(-?(?:0|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d\d?)?)\s*[원%]?")
_CODE = r"0\d+|[<>≤≥]=? ?\d+|\d+ ?\w? ?(\+|이상|이하|초과|미만)"  # 007 and 3+ make their column one of kinds

# What an instructor is asked about before a column is handed to a whole class. One question too many is cheap.
_PERSONAL_HEADER = re.compile(
    "번호|사번|학번|주민|여권|계좌|아이디|이름|성명|성함|닉네임|담당|주소|메일|전화|휴대|핸드폰|연락처|뒷자리|생년|생일|출생"
    "|(고객|회원|사원|직원|학생|환자|상담원|자) ?(명|코드)|ID|Id|No(?![a-z])"
    r"|(?i:phone|mobile|birth|name|addr|mail|number|zip|(?<![a-z])(id|no|h\.?p|tel|dob|ssn)(?![a-z]))"
)
_FAMILY_NAME = (
    "남궁|황보|제갈|선우|독고"
    "|[김이박최정강조윤장임한오서신권황안송류전홍고문양손배백허유남심노하곽성차주우구민나진지엄채원천방공현함변염여추도소석선설마길연위표명기반왕금옥육인맹제모탁국어은편용]"
)
_PERSONAL_CELL = {  # one cell is enough, whatever stands for a missing value in the others
    "메일 주소": r"\w@\w+\.\w",
    "전화번호, 주민등록번호, 생년월일": r"\d\d[-. )]+\d{2,}[-. ]\d\d|\d{6}-\d|(?<![\d.])\d{9}|\d[eE]\+1\d",
    # An amount ends in 0, or has a comma, a unit or decimals.
    "사번이나 생년월일": r"(?<![\d.])\d{4,}[1-9](\.0+)?(?![\d.원])",
    "주소": r"[가-힣][\d번]*[로길동리] ?\d|\d(호|번지)",
    "사람 이름": rf"(?<![가-힣])({_FAMILY_NAME})[가-힣*]{{2}}[님씨]?(?![가-힣])|^[A-Z][a-z]+,? [A-Z][a-z]+$",
}
_TOO_GOOD = 0.95  # an AUC


@dataclass(frozen=True)
class HomeworkTable:
    frame: pd.DataFrame
    label: str
    positive: Any
    left_out: list[str]  # each column, with why
    doubtful: list[str]  # the columns that were asked about and kept


def _outcomes(column: pd.Series, positive: str | None) -> tuple[pd.Series, Any]:
    """The column with one spelling for each outcome, and the positive one."""
    refuse(column, unknown_rows(column), "값을 채우거나 그 행을 지워 주세요.")
    found = read_outcomes(column, Inquiry("", positive=positive))
    if found is None:
        options = " 또는 ".join(f'--positive "{value}"' for value in dict.fromkeys(map(tidy, column)))
        raise InputError(f"'{column.name}' 열에서 찾으려는 쪽을 알 수 없습니다. 명령에 덧붙여 주세요: {options}")
    flags = found.is_positive
    require_both(flags, column)
    if (fewer := min(flags.sum(), (~flags).sum())) < FEWEST_CASES:
        raise InputError(
            f"'{column.name}' 열에서 드문 쪽이 {fewer}행뿐입니다. 셋으로 나누려면 {FEWEST_CASES}행은 있어야 합니다."
        )
    yes, no = (tidy(column[rows].iloc[0]) for rows in (flags, ~flags))
    values: list[Any] = [int(yes), int(no)] if {yes, no} == {"0", "1"} else [yes, no]
    return pd.Series(flags, column.index).map({True: values[0], False: values[1]}), values[0]


def _feature(column: pd.Series) -> pd.Series:
    """Numbers, or else text. A blank stays blank."""
    texts = {cell: tidy(cell) for cell in column.unique() if spelling(cell)}
    matches = {cell: found for cell, text in texts.items() if (found := _NUMBER.fullmatch(text))}
    words = column.index[column.isin(texts.keys() - matches.keys())]
    is_of_words = len(words) > column.isin(matches).sum() / 10
    if is_of_words or (len(words) and column[words].str.fullmatch(_CODE).all()):
        return column.map(texts)
    refuse(column, words, "숫자 열인데 숫자가 아닙니다. 고치거나, 빈칸으로 두거나, --drop으로 열을 빼세요.")
    if len({re.sub(r"[^%$€£¥]", "", cell) for cell in matches}) > 1:
        raise InputError(f"'{column.name}' 열에 %나 통화 기호가 다른 값이 섞여 있습니다. 한쪽으로 맞춰 주세요.")
    return pd.to_numeric(column.map({cell: (found[1] + found[2]).replace(",", "") for cell, found in matches.items()}))


def _as_flag_if_ticked(values: pd.Series) -> pd.Series:
    """One value and blanks, as in Y or nothing, are 1 and 0."""
    return values.notna().astype(int) if values.nunique() == 1 else values


def _why_useless(values: pd.Series) -> str:
    if values.nunique() < 2:
        return "값이 한 가지뿐"
    is_text = not pd.api.types.is_numeric_dtype(values)
    return f"글자 값이 {MOST_KINDS}가지를 넘음" if is_text and values.nunique() > MOST_KINDS else ""


def _why_personal(cells: pd.Series) -> str:
    counts = cells[cells != ""].map(tidy).value_counts()
    for what, pattern in _PERSONAL_CELL.items():
        if example := next(filter(re.compile(pattern).search, counts.index), None):
            return f"{what}일 수 있는 값이 있습니다('{example[:30]}')."
    rest = counts.iloc[1:]  # the commonest value may stand for a missing one
    if len(rest) > 1 and len(rest) >= 0.98 * rest.sum() and rest.index.str.fullmatch(r"\d+(\.0)?").all():
        return "사람마다 다른 번호 같습니다."
    return "열 이름으로 보아 누구인지 알려 줄 수 있습니다." if _PERSONAL_HEADER.search(tidy(cells.name)) else ""


def _auc_alone(values: pd.Series, y: pd.Series) -> float:
    """Each row is scored by the share of positives in its group: its kind, its twentieth of the numbers, or blank."""
    groups = values if values.nunique() <= 20 else (values.rank(pct=True) * 20).round()
    shares = y.groupby(groups, dropna=False).transform("mean")
    return auc_with_interval(y.to_numpy(bool), shares.to_numpy(float)).value


def _doubt_about(cells: pd.Series, values: pd.Series, y: pd.Series) -> str:
    """`cells` are a column as written, and `values` as it would go into the notebook."""
    leak = "이 열 하나로 정답을 거의 다 맞힙니다. 결과가 난 뒤에 적힌 값이라면 빼야 합니다."
    return f"{_why_personal(cells)} {leak if _auc_alone(values, y) >= _TOO_GOOD else ''}".strip()


def _require_usable(features: pd.DataFrame) -> None:
    if not len(features.columns):
        raise InputError("특성으로 쓸 열이 없습니다. 숫자 열이나, 값이 몇 가지뿐인 글자 열이 있어야 합니다.")
    counts = pd.get_dummies(features).count()
    if len(counts) > MOST_FEATURES:
        raise InputError(f"글자를 숫자로 바꾸면 열이 {MOST_FEATURES}개를 넘습니다. --drop으로 글자 열을 줄여 주세요.")
    if counts.min() < FEWEST_CASES:
        raise InputError(f"'{counts.idxmin()}' 열은 {counts.min()}행에만 값이 있습니다. 채우거나 --drop으로 빼 주세요.")


def _require_answers(doubts: dict[str, str], answered: set[str]) -> None:
    if asked := [name for name in doubts if name not in answered]:
        lines = [f"- {name}: {doubts[name]}" for name in asked]
        dropping = " ".join(f'--drop "{name}"' for name in asked)
        opening = "표가 노트북에 들어가 학습자 모두에게 갑니다. 먼저 확인해 주세요."
        closing = "빼려면 명령에 아래를 덧붙이고, 넣어도 되는 것만 --drop을 --keep으로 바꾸세요."
        raise InputError("\n".join([opening, *lines, closing, dropping]))


def _read(source: Source, label: str) -> Table:
    """A command has no options for a sheet or a filter, so such a file is to be mended."""
    try:
        table = read_table(source, inquiry := Inquiry(""), [label])
        inquiry.require_answers()
    except UnclearInputError as error:
        doubts = " ".join(doubt.text for doubt in error.doubts)
        raise InputError(f"{doubts} 쓸 시트와 행만 남긴 파일을 넣어 주세요.") from None
    return table


def _require_one_row_each(ids: pd.DataFrame) -> None:
    if len(ids.columns) and len(again := ids.index[ids.duplicated() & (ids != "").all(axis=1)]):
        same = f"{quoted(ids.columns)} 열이 앞의 행과 같은 행이 {listed(again)} 있습니다."
        raise InputError(f"{same} 한 사람은 한 행이어야 합니다.")


def read_homework_table(
    source: Source, label: str, positive: str | None, drop: Sequence[str] = (), keep: Sequence[str] = ()
) -> HomeworkTable:
    table = _read(source, label)
    label = table.column(label)
    dropped, wanted = ({name if name == REPEATS else table.column(name) for name in names} for names in (drop, keep))
    if clash := dropped & {label, *wanted}:
        raise InputError(f"정답 열이나 --keep에 적은 것은 --drop으로 뺄 수 없습니다: {quoted(clash)}")
    repeats = table.frame.index[table.frame.duplicated()]
    cells = table.frame.drop(index=repeats if REPEATS in dropped else [])
    names = [name for name in table.header if name not in (label, *dropped)]
    if len(cells) > MOST_ROWS or len(names) >= MOST_COLUMNS:
        raise InputError(
            f"표가 {len(cells):,}행 {len(names) + 1}열입니다. {MOST_ROWS:,}행 {MOST_COLUMNS}열까지 넣습니다."
        )
    outcomes, yes = _outcomes(cells[label], positive)
    distinct = table.frame.drop(index=repeats)
    ids = [name for name in on_list(table.header, headers.ID) if name != label]
    _require_one_row_each(distinct[ids])
    features = {name: _as_flag_if_ticked(_feature(cells[name])) for name in names if name not in ids}
    useless = dict.fromkeys(ids, "ID") | {name: why for name, each in features.items() if (why := _why_useless(each))}
    kept = pd.DataFrame({name: values for name, values in features.items() if name not in useless})
    doubts = {name: why for name in kept.columns if (why := _doubt_about(distinct[name], kept[name], outcomes == yes))}
    repeating = f"앞의 행과 똑같은 행이 {listed(repeats)} 있습니다. 훈련과 테스트에 함께 들어가면 성적이 부풀려집니다."
    _require_answers(doubts | ({REPEATS: repeating} if len(repeats) else {}), dropped | wanted)
    _require_usable(kept)
    left_out = [f"{name}({why})" for name, why in (useless | dict.fromkeys(sorted(dropped), "--drop")).items()]
    return HomeworkTable(kept.join(outcomes.rename(label)).reset_index(drop=True), label, yes, left_out, list(doubts))
