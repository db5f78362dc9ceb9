"""Columns that the user names, and the question that asks for a name."""

from helpers.errors import InputError

from .names import is_id, key, named, quoted
from .questions import Question, option

_ROLES = {"id": "고객 ID", "label": "실제 결과", "score": "점수", "group": "집단(연락, 대조군)"}


def _namesakes(name: str, count: int) -> InputError:
    return InputError(f"'{name}' 열이 {count}개 있습니다. 파일에서 열 이름을 서로 다르게 고쳐 주세요.")


def given_column(header: list[str], argument: str, wanted: object) -> int:
    found = named(header, wanted)
    if not found:
        raise InputError(
            f"{argument}={wanted!r}에 해당하는 열이 없습니다. 파일에 있는 열은 {quoted(header, 40)}입니다."
        )
    if len(found) > 1:
        raise _namesakes(header[found[0]], len(found))
    return found[0]


def given_score(header: list[str], argument: str, wanted: object) -> int:
    at = given_column(header, argument, wanted)
    if is_id(header[at]) and key(header[at]) != "no":  # "No" is also the column of the class No
        raise InputError(f"'{header[at]}' 열은 ID로 보여 점수로 쓸 수 없습니다. 점수가 맞다면 열 이름을 바꿔 주세요.")
    return at


def which(header: list[str], role: str, found: list[int]) -> Question:
    """Names no option ready to copy, unless there is only one: the first of several is as likely wrong as right."""
    what, names = _ROLES[role], [header[i] for i in found]
    if len(names) > 1 and len(set(names)) == 1:
        raise _namesakes(names[0], len(names))
    if len(names) > 1:
        doubt = f"{what}일 수 있는 열이 여럿입니다: {quoted(names)}."
        return Question(role, doubt, f'{role}="열 이름"으로 골라 주세요.')
    if names:
        doubt = f"'{names[0]}' 열이 {what} 열인지 알 수 없습니다."
        return Question(role, doubt, f"맞다면 {option(role, names[0])} 옵션을 적어 주세요.")
    doubt = f"{what} 열을 찾지 못했습니다. 열 이름으로 읽은 것은 {quoted(header, 40)}입니다."
    if role == "label":
        doubt += " 평가하려면 실제로 일어난 결과가 있어야 합니다."
    advice = f'이 가운데 있다면 {role}="열 이름"으로 알려 주세요. 열 이름이 없는 파일이라면 첫 행에 적어 주세요.'
    return Question(role, doubt, advice)
