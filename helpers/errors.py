"""입력이 잘못되었을 때 나는 오류입니다."""

from collections.abc import Collection


class InputError(ValueError):
    """입력이 잘못되었을 때 나는 오류입니다. 무엇이 어디서 잘못되었고 어떻게 고치는지 알려 줍니다."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in place of a traceback through our source."""
        return f"InputError: {self}".splitlines()


def require_choice(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{name}에는 {', '.join(map(repr, choices))} 가운데 하나를 넣어 주세요. 받은 값: {value!r}")
