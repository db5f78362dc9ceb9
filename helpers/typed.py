"""사람이 적은 숫자를 읽습니다: `25%`, `50/200`, `(20,000 - 600) ÷ 20,000`, `88만 원`. 코드로 실행하지는 않습니다."""

import ast
import math
import operator
import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from .errors import InputError

LONGEST = 200  # characters
# Not NFKC, which would turn 2² into 22.
_PLAIN = {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    dict.fromkeys("×✕·xX", "*")
    | dict.fromkeys("−–—ㅡ", "-")
    | dict.fromkeys("₩￦\u200b\ufeff", "")
    | {"÷": "/", "^": "**", "＾": "**", "²": "**2", "[": "(", "]": ")"}
)
_SCALES = {"십": 10, "백": 100, "천": 1_000, "만": 10_000, "억": 100_000_000}
_SCALE = f"[{''.join(_SCALES)}]"
_AMOUNT = re.compile(rf"(?:[0-9.,]|{_SCALE})(?:[0-9.,]|\s*{_SCALE}|(?<={_SCALE})\s+(?=[0-9]))*")
_PERCENT = re.compile(r"(?:%|퍼센트|프로)\s*(?:[pP]|포인트)?")
_COUNTERS = ("원", "명", "배", "곳", "건", "개", "쌍", "번", "회", "점", "칸", "통")
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}


def _digits(text: str) -> float:
    if "," in text and not re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?", text):
        raise InputError(f"'{text}'의 쉼표는 소수점인가요? 소수점은 1.5처럼, 천 단위는 1,500처럼 적어 주세요.")
    return float(text.replace(",", ""))


def _amount(text: str) -> float:
    """'1억 2천5백만' or '1,500'. 십, 백 and 천 build a group; 만 and 억 multiply the whole group."""
    total = group = 0.0
    largest = math.inf
    for digits, word in re.findall(rf"(?=\S)([0-9.,]*)\s*({_SCALE}?)", text):
        scale, number = _SCALES.get(word, 1), _digits(digits) if digits else None
        if scale < 10_000:
            group += (1 if number is None else number) * scale
        elif scale < largest:
            total += (group + (number or 0) if group or digits else 1) * scale
            group, largest = 0.0, scale
        else:
            raise ValueError(text)
    return total + group


def _arithmetic(text: str) -> str:
    """The same sum in digits, operators and brackets."""
    text = re.sub(rf"\)\s*({_SCALE}+)", r")*\1", text)
    text = _AMOUNT.sub(lambda found: repr(_amount(found[0])), text)
    text = re.sub(r"([0-9.]+)\s*분의\s*([0-9.]+)", r"(\2/\1)", text)
    text = re.sub(r"([0-9.]+)\s*%", r"(\1/100.0)", text).replace("%", "/100.0")
    return re.sub(r"√\s*([0-9.]+)", r"√(\1)", text).replace("√", "sqrt").strip()


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=float(number)):
            return number
        case ast.UnaryOp(op, operand) if type(op) in _OPERATORS:
            return _OPERATORS[type(op)](_value(operand))
        case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
            return _OPERATORS[type(op)](_value(left), _value(right))
        case ast.Call(ast.Name("sqrt"), [inside], []):
            return math.sqrt(_value(inside))
    raise ValueError(node)


def _calculate(text: str) -> float:
    try:
        sum_ = _arithmetic(text)
        if not re.fullmatch(r"(?:[-+*/(). 0-9]|e[-+]|sqrt)+", sum_):
            raise ValueError(text)
        value = _value(ast.parse(sum_, mode="eval").body)
    except InputError:
        raise
    except ZeroDivisionError:
        raise InputError("0으로는 나눌 수 없습니다. 분모를 확인해 주세요.") from None
    except (ValueError, SyntaxError, OverflowError):
        value = math.nan
    if not math.isfinite(value):
        raise InputError("숫자로 읽지 못했습니다. 0.41, 41%, 41/100, -3만 원처럼 숫자 하나나 식 하나로 적어 주세요.")
    return value


def _as_share(value: float, text: str, unit: str) -> float:
    """What a value typed with no % sign means where a share is wanted."""
    quotient = "/" in text and "*" not in text
    if unit == "비율" and 1 < abs(value) <= 100 and not quotient:
        raise InputError(f"{value:g}%라는 뜻인가요? 그렇다면 {value:g}% 또는 {value / 100:g}처럼 적어 주세요.")
    if unit == "%p" and value != 0 and not quotient:
        if abs(value) >= 1:
            return value / 100
        numbers = [_amount(found) for found in _AMOUNT.findall(text)]
        if "/" not in text and (len(numbers) == 1 or min(numbers) >= 1):
            raise InputError(f"{value:g}%p인가요, {value * 100:g}%p인가요? 뒤에 %p를 붙여 적어 주세요.")
    return value


@lru_cache(maxsize=4_096)  # a class types the same answers
def read_number(typed: str, unit: str) -> float:
    """The value in the question's unit. Raises InputError, worded as a question, if it could mean two things."""
    if len(typed) > LONGEST:
        raise InputError(f"너무 깁니다. {LONGEST}자 안으로 적어 주세요.")
    text = " ".join(unicodedata.normalize("NFC", typed).translate(_PLAIN).split())
    text = text.strip("= ").rpartition("=")[2].strip()  # Of "50/200 = 0.25", the answer is the last part.
    text = _PERCENT.sub("%", re.sub(r"^약|(입니다|정도|쯤)?\.?$", "", text))
    words = re.compile("|".join(["%", *_COUNTERS, *([re.escape(unit)] if unit else [])]))
    written = words.findall(text)
    text = words.sub(lambda word: "%" if word[0] == "%" else " ", text).strip()
    value = _calculate(text)

    alone = len(_AMOUNT.findall(text)) == 1
    fitting = {unit, "%"} if unit in ("비율", "%p", "배") else {unit}
    if unit and alone and not fitting.issuperset(written):
        raise InputError(f"이 문제의 답은 단위가 '{unit}'입니다. '{written[-1]}'(으)로 적은 것이 맞나요?")
    if unit in ("원", "명") and re.search(r"\d\.000(?!\d)", text):
        raise InputError("점(.)은 천 단위 구분인가요? 천 단위는 20,000처럼 쉼표로 적어 주세요.")
    return value if "%" in text else _as_share(value, text, unit)
