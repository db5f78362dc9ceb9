"""A Korean line beside Python's own error, which says what to change."""

import difflib
import re
from collections.abc import Iterable

_DOTS = (
    "점 세 개(...)가 남아 있습니다. 점을 지우고 그 자리에 코드를 적어 주세요. 앞 단계의 셀에 남아 있을 수도 있습니다."
)
_EQUALS = "같은지 비교할 때는 =가 아니라 ==를 씁니다. y == 1처럼 고쳐 주세요."

# A pattern in the line at fault, or else in Python's message, and what to say. The first that fits is used.
_IN_THE_LINE = {
    r"\.\.\.": _DOTS,
    "[÷×−]": "코드에서는 나누기를 /, 곱하기를 *, 빼기를 -로 적습니다.",
    "[“”‘’]": '둥근 따옴표는 읽지 못합니다. 키보드의 곧은 따옴표(")로 다시 적어 주세요.',
    "=>|=<|[≥≤]": "'이상'은 >=, '이하'는 <=입니다. 부등호를 먼저, 등호를 나중에 적어 주세요.",
    r"\d\s*%\s*($|[),\]])": "코드에서 %는 퍼센트가 아닙니다. 94.9%라면 0.949처럼 비율로 적어 주세요.",
    r"(?<!\w)\d[\d.]*\s*[가-힣]": "숫자 뒤의 단위를 지워 주세요. 4명은 4, 3만 원은 30000으로 적습니다.",
}
_SYNTAX = {
    "was never closed|unexpected EOF|incomplete input": "연 괄호를 닫지 않았습니다. 여는 괄호와 닫는 괄호의 수를 세어 보세요.",
    "unmatched|does not match": "괄호의 짝이 맞지 않습니다. (는 )로, [는 ]로 닫았는지, 남는 괄호가 없는지 보세요.",
    "'return' outside|expected an indented": "def, for, if에 딸린 줄은 안으로 들여 씁니다. return 같은 그 줄의 앞에 빈칸 네 개를 넣어 주세요.",
    "unexpected indent|unindent|tabs": "줄 앞의 빈칸 수가 맞지 않습니다. 나란한 줄끼리 시작하는 자리를 맞춰 주세요.",
    "'=='|cannot contain assignment": _EQUALS,
    "expected ':'": "def, for, if로 시작하는 줄은 끝에 콜론(:)을 붙입니다.",
    "unterminated": "따옴표를 닫지 않았습니다. 글자의 앞뒤에 같은 따옴표를 적어 주세요.",
    "forgot a comma": "값과 값 사이에 쉼표가 빠졌거나, 그 앞의 괄호를 닫지 않았습니다.",
    "leading zeros": "숫자에는 천 단위 쉼표를 넣지 않습니다. 1,000은 1000으로 적어 주세요.",
    "invalid.*character": "코드에 쓸 수 없는 글자가 있습니다. 영문 자판으로 다시 적어 주세요.",
    "": "파이썬이 읽지 못하는 곳이 있습니다. 위의 오류에서 ^가 가리키는 곳과 그 바로 앞을 보세요.",
}
_RUNNING = {
    "ellipsis|Ellipsis": _DOTS,
    "truth value of": "배열의 조건은 and나 if 대신 (조건) & (조건)처럼 괄호와 &로 묶어 주세요.",
    "could not convert string to float": "글자가 든 열은 모델에 그대로 넣을 수 없습니다. 빼거나 pd.get_dummies로 0과 1의 열로 바꿔 주세요.",
    "contains NaN": "빈칸(NaN)이 있습니다. isna().sum()으로 어느 열인지 찾아 채우거나 그 행을 빼 주세요.",
    "inconsistent numbers of samples": "짝이 되어야 할 둘의 길이가 다릅니다. 학습용과 검증용, 테스트용을 섞어 넣지 않았는지 보세요.",
    "mix of .*continuous|continuous.* is not supported": "0과 1이 들어갈 자리에 점수를 넣었습니다. 실젯값을 먼저 넣고, 예측값은 score >= 임곗값으로 만들어 주세요.",
    "should be a 1d array": "열이 둘인 값을 넣었습니다. predict_proba의 결과에서 양성의 열만 [:, 1]로 골라 주세요.",
    "Expected (a )?2": 'X는 열이 하나여도 표여야 합니다. table[["열"]]처럼 대괄호를 두 겹으로 적어 주세요.',
    "is not fitted": "아직 학습하지 않은 모델입니다. 먼저 .fit(X, y)를 불러 주세요.",
    "feature names should match": "학습할 때와 열이 다릅니다. fit에 넣은 것과 같은 열을 같은 순서로 넣어 주세요.",
    "values to unpack": "= 왼쪽의 이름 수와 오른쪽이 돌려주는 값의 수가 다릅니다.",
    "unexpected keyword argument|takes (no keyword|at least 1 positional)": f"괄호 안에서 = 앞에 적은 이름의 철자를 확인해 주세요. {_EQUALS}",
    "has no attribute": "점(.) 뒤에 적은 이름이 그 값에는 없습니다. 철자와, 그 앞의 괄호가 빠지지 않았는지 보세요.",
    "No such file": "그 이름의 파일이 없습니다. 노트북과 같은 폴더에 있는지, 확장자까지 맞는지 보세요.",
}


def _first_fit(rules: dict[str, str], text: str) -> str:
    return next((sentence for pattern, sentence in rules.items() if re.search(pattern, text)), "")


def _about_syntax(error: SyntaxError) -> str:
    bare_line = re.sub(r"""".*?"|'.*?'|#.*""", "", error.text or "").strip()
    where = f"{error.lineno}번째 줄: " if error.lineno else ""
    in_the_line = "" if isinstance(error, IndentationError) else _first_fit(_IN_THE_LINE, bare_line)
    return where + (in_the_line or _first_fit(_SYNTAX, error.msg))


def _about_a_name(name: str, known: Iterable[str]) -> str:
    spellings = {other.casefold(): other for other in known if not other.startswith("_")}
    if near := difflib.get_close_matches(name.casefold(), spellings, 1, cutoff=0.8):
        return f"{name}(이)라는 이름은 없고 {spellings[near[0]]}은(는) 있습니다. 철자와 대소문자를 확인해 주세요."
    return (
        f"{name}(이)라는 이름을 아직 만들지 않았습니다. 그 이름을 만들거나 import하는 위쪽 셀을 먼저 실행해 주세요. "
        f'열 이름 같은 글자라면 "{name}"처럼 따옴표로 감쌉니다.'
    )


def _about_a_key(key: object) -> str:
    if isinstance(key, tuple):
        return '열을 여럿 고를 때는 table[["열1", "열2"]]처럼 대괄호를 두 겹으로 적어 주세요.'
    return "대괄호 안에 적은 이름의 열이나 행이 없습니다. 표 이름 뒤에 .columns를 붙여 실행해 보고 철자를 맞춰 주세요."


def advice(error: BaseException, known: Iterable[str] = ()) -> str:
    """Nothing, for an error that we have nothing to add to. `known` are the notebook's names."""
    if isinstance(error, SyntaxError):
        return _about_syntax(error)
    if isinstance(error, NameError) and error.name:
        return _about_a_name(error.name, known)
    if isinstance(error, KeyError) and "Ellipsis" not in str(error):
        return _about_a_key(error.args[0] if error.args else None)
    return _first_fit(_RUNNING, str(error))
