"""An instructor's three commands. Each loads only its own code, and its options are its function's arguments."""

import argparse
import sys
from collections.abc import Callable

from helpers.errors import InputError

Command = Callable[..., object]


def _summary(add: Command) -> Command:
    from .summary import class_summary

    add("folder", metavar="폴더", help="학습자들이 낸 파일을 모아 둔 폴더, 또는 LMS에서 받은 zip 파일")
    add("--roster", metavar="명렬", help="'이름' 열이 든 CSV나 엑셀 파일")
    add("--lessons", metavar="1-3", help="점수를 낼 강의. 1-3이나 1,2,15처럼 적습니다")
    add("--homework", metavar="제목", help="점수를 낼 숙제의 제목이나 퀴즈 코드")
    return class_summary


def _homework(add: Command) -> Command:
    from .homework import make_homework
    from .homework_table import REPEATS

    add("data", metavar="데이터", help="한 행에 한 사람씩 든 CSV나 엑셀 파일")
    add("--label", required=True, metavar="열", help="두 가지 값이 든 정답 열")
    add("--positive", metavar="값", help="찾으려는 쪽의 값. 1/0이나 예/아니오라면 생략합니다")
    add("--drop", action="append", default=[], metavar="열", help=f"뺄 열, 또는 {REPEATS}")
    add("--keep", action="append", default=[], metavar="열", help=f"물음을 받고도 넣을 열, 또는 {REPEATS}")
    add("--questions", metavar="문제", help="docs/questions_template.csv 모양의 파일")
    add("--quiz", action="store_true", help="그 문제를 정답을 알려 주지 않는 퀴즈로 냅니다")
    add("--out", required=True, metavar="파일.ipynb")
    return make_homework


def _board(add: Command) -> Command:
    from .board.page import show_board

    add("address", metavar="주소", help="Apps Script 웹 앱의 주소, 또는 학습 기록이 쌓이는 폴더")
    add("--no-browser", action="store_true", help="브라우저를 열지 않고 주소만 적습니다")
    return show_board


def main() -> None:
    name, *arguments = sys.argv[1:]
    parser = argparse.ArgumentParser(f"python start.py {name}")
    run = {"summary": _summary, "homework": _homework, "board": _board}[name](parser.add_argument)
    parser.description = str(run.__doc__).split("\n")[0]
    try:
        print(run(**vars(parser.parse_args(arguments))))
    except InputError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
