"""An instructor's short lists: a roster or a question sheet. Every row counts, whatever it begins with."""

import re
import unicodedata
from collections.abc import Collection
from decimal import ROUND_HALF_UP, Decimal, localcontext
from typing import Any

import pandas as pd

from clf_course.campaign.reader.headers import named, on_list, tidy, words
from clf_course.campaign.reader.inquiry import quoted
from clf_course.campaign.reader.source import Source, load
from clf_course.campaign.reader.table import sheets_of
from clf_course.campaign.reader.workbook import padded
from clf_course.tutor.marking import COUNTED_UNITS, letter
from helpers.errors import InputError
from helpers.typed import read_number

from .learners import Student

_NAME = words("""이름 성명 학생 학생명 학생이름 수강생 수강생명 수강생이름 성명한글 이름한글 한글성명 한글이름
    전체이름 name student studentname fullname firstname givenname""")
_FAMILY = words("성 lastname surname familyname")
# The first that is filled is the student number.
_NUMBERS = ("학번", "studentid", "sisuserid", "idnumber", "id번호", "수강번호", "사번", "id")

MOST_QUESTIONS, MOST_LETTERS = 50, 12_000  # a record's line must fit a cell of the board's sheet
_LETTERS = "ABCDE"
_COLUMNS = ("문제", "정답", "단위", "힌트", "풀이", *(f"보기{each}" for each in _LETTERS))
_UNITS = ("", "비율", "%p", "원", *COUNTED_UNITS)


def _as_shown(value: float, number_format: str) -> str | None:
    """0.8 is 0.80 or 80% where its format says so: a key's last place tells how near an answer must be."""
    fixed = re.match(r"[^0]*0(?:\.(0+))?(?![-0.#E])(%?)", re.sub(r"\[.*?\]", "", number_format))
    if not fixed:
        return padded(value, number_format)
    places, percent = fixed.groups("")
    number = Decimal(f"{value:.15g}") * (100 if percent else 1)
    with localcontext(rounding=ROUND_HALF_UP):  # as Excel does
        return f"{number:.{len(places)}f}{percent}"


def _read_list(source: Source, headers: Collection[str], needed: str) -> pd.DataFrame:
    """The text under the first row that has one of `headers`, by row number."""
    file = load(source)
    found = {}
    for name, sheet in sheets_of(file, _as_shown).items():
        if tops := [y for y, *row in sheet.cells.head(20).itertuples() if on_list(row, headers)]:
            found[name] = sheet, tops[0]
    if len(found) != 1:
        cause = f"시트가 여럿입니다({quoted(found)}). 하나만 남겨 주세요" if found else "표가 없습니다"
        raise InputError(f"'{file.name}': 첫 행에 '{needed}' 열이 든 {cause}.")
    ((name, (sheet, top)),) = found.items()
    header = list(map(tidy, sheet.cells.iloc[top]))
    body = sheet.cells.iloc[top + 1 :].map(str.strip).set_axis(header, axis=1).rename(index=lambda y: y + 1)
    body = body[(body != "").any(axis=1)]
    if twice := [each for each in header if each and header.count(each) > 1]:
        raise InputError(f"'{file.name}'에 '{twice[0]}' 열이 두 번 나옵니다. 하나만 남겨 주세요.")
    if hidden := [row for row in sheet.hidden if row in body.index]:
        raise InputError(f"'{file.name}'의 {hidden[0]}행이 숨겨져 있습니다. 숨긴 행은 보이게 하거나 지워 주세요.")
    if not name and not header[-1] and len(shifted := body.index[body.iloc[:, -1] != ""]):
        raise InputError(f"'{file.name}'의 {shifted[0]}행은 열 이름보다 칸이 많습니다. 값 안의 쉼표를 확인해 주세요.")
    return body


def read_roster(source: Source) -> list[Student]:
    table = _read_list(source, _NAME, "이름")
    names, family = on_list(table.columns, _NAME), on_list(table.columns, _FAMILY)
    if len(names) != 1:
        raise InputError(f"명렬에는 '이름' 열이 하나 있어야 합니다. 있는 열: {quoted(table.columns)}")
    numbers = [name for each in _NUMBERS for name in on_list(table.columns, {each}) if (table[name] != "").any()]
    students: list[Student] = []
    for row, cells in table[table[names[0]] != "Points Possible"].iterrows():  # a row of Canvas's gradebook
        name = unicodedata.normalize("NFC", f"{cells[family[0]] if family else ''} {cells[names[0]]}".strip())
        is_joined = family and re.fullmatch("[가-힣] [가-힣]{2,}", name)
        student = Student(name.replace(" ", "") if is_joined else name, cells[numbers[0]] if numbers else "")
        if not student.name:
            raise InputError(f"명렬의 {row}행에 이름이 없습니다.")
        if student in students:
            raise InputError(f"명렬의 {row}행: '{student}'이(가) 두 번 나옵니다. '학번' 열로 구별해 주세요.")
        students.append(student)
    return students


def _slack(typed: str, value: float, unit: str) -> float:
    """Half of the key's last written place: 66.7% stands for 66.65% to 66.75%. A sum, a count, 0 and 1 are exact."""
    is_count = unit in COUNTED_UNITS and unit != "배" and value.is_integer()
    written = re.fullmatch(r"[-+]?([\d,]*\.?(\d*))\s*[^\d십백천만억]*", typed)
    if not written or not value or typed == "1" or is_count:
        return 0.0
    digits = written[1].replace(",", "")
    return 0.5 / 10.0 ** len(written[2]) * abs(value) / float(digits)


def _unit_in(key: str) -> str:
    key = re.sub(r"(%|퍼센트) ?([pP]|포인트)$", "%p", key)
    return next((unit for unit in ("%", *_UNITS) if unit and key.endswith(unit)), "")


def _number(row: dict[str, str]) -> dict[str, Any]:
    unit = row["단위"] or _unit_in(row["정답"])
    unit = "비율" if unit == "%" else unit
    if unit not in _UNITS:
        raise InputError(f"단위는 {quoted(_UNITS)} 가운데 하나이거나 빈칸이어야 합니다. 적힌 값: '{unit}'")
    typed = f"{row['정답']}%" if row["단위"] == "%" and "%" not in row["정답"] else row["정답"]
    value = read_number(typed, unit)
    if unit == "비율" and not 0 <= value <= 1:
        raise InputError(f"비율의 정답은 0%부터 100%까지여야 합니다. 적힌 값: '{row['정답']}'")
    return {"answer": value, "unit": unit, "slack": _slack(typed, value, unit)}


def _choice(row: dict[str, str], options: list[str]) -> str:
    if len(options) < 2 or options != [row[f"보기{each}"] for each in _LETTERS[: len(options)]]:
        raise InputError("보기는 A부터 빈칸 없이 둘 이상 적어 주세요.")
    if len(set(options)) < len(options):
        raise InputError("같은 보기가 두 번 나옵니다.")
    answer, letters = letter(row["정답"]), list(_LETTERS[: len(options)])
    if answer not in letters:
        raise InputError(f"정답에는 보기의 글자({', '.join(letters)}) 하나를 적어 주세요. 적힌 값: '{row['정답']}'")
    return answer


def _question(row: dict[str, str]) -> dict[str, Any]:
    if empty := next((name for name in ("문제", "정답") if not row[name]), None):
        raise InputError(f"{empty} 칸이 비어 있습니다.")
    options = [row[f"보기{each}"] for each in _LETTERS if row[f"보기{each}"]]
    key = {"answer": _choice(row, options), "unit": ""} if options else _number(row)
    return {"text": row["문제"], "options": options, **key, "hint": row["힌트"], "solution": row["풀이"]}


def read_questions(source: Source) -> list[dict[str, Any]]:
    """Every fault is named at once, by its row. Other columns are remarks. See docs/questions_template.csv."""
    table = _read_list(source, {"문제"}, "문제")
    found = {name: at[0] for name in _COLUMNS if (at := named(list(table.columns), name))}
    strange = [name for name in table.columns if name.startswith("보기") and name not in found.values()]
    if strange or "정답" not in found:
        cause = f"모르는 보기가 있습니다({quoted(strange)})" if strange else "'정답' 열이 없습니다"
        raise InputError(f"문제 파일에 {cause}. 쓸 수 있는 열은 {quoted(_COLUMNS)}입니다.")
    cells = table[list(found.values())].set_axis(list(found), axis=1).reindex(columns=_COLUMNS, fill_value="")
    cells = cells[(cells != "").any(axis=1)]
    if not 0 < len(cells) <= MOST_QUESTIONS or cells.map(len).sum().sum() > MOST_LETTERS:
        raise InputError(f"문제 파일의 문제는 1개부터 {MOST_QUESTIONS}개, 글자는 모두 {MOST_LETTERS:,}자까지입니다.")
    questions, faults = [], []
    for number, row in cells.iterrows():
        try:
            questions.append(_question({name: row[name] for name in _COLUMNS} | {"정답": tidy(row["정답"])}))
        except InputError as error:
            faults.append(f"{number}행: {error}")
    if faults:
        raise InputError("\n".join(["문제 파일을 고쳐 주세요.", *faults]))
    return questions
