"""What a class's records add up to."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from clf_course.questions import bank, homework
from clf_course.questions.kinds import Exercise, Prediction
from clf_course.tutor.entries import Item, Paper, same_name
from clf_course.tutor.history import History, Tries, answer_text
from clf_course.tutor.marking import UNNAMED, Status

Class = Mapping[str, History]  # By learner's name.
_SYMBOLS = {(True, True): "O", (False, True): "X→O", (False, False): "X", (True, False): "O→X"}


@dataclass(frozen=True)
class QuizScore:
    right: int
    size: int
    doubts: list[str]


@dataclass
class Difficulty:
    """A lesson's question, or all the variants of one generator."""

    label: str
    topic: str
    tried: set[str] = field(default_factory=set)
    missed: set[str] = field(default_factory=set)
    mistakes: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # Who made each.

    def commonest(self) -> list[tuple[str, int]]:
        return Counter({mistake: len(names) for mistake, names in self.mistakes.items()}).most_common(3)


def symbol(tries: Tries | None) -> str:
    """First try and last: O, X, X→O or O→X."""
    if tries is None:
        return ""
    return _SYMBOLS[tries.first_right, tries.last_right]


def exercise_ids(class_: Class) -> list[str]:
    """The exercises of every lesson or homework in which anyone answered one."""
    answered = {item.question for history in class_.values() for item in history.tries if not item.quiz}
    sets = [list(bank.questions(lesson)) for lesson in bank.lessons()] + [it.marked_ids for it in homework.sheets()]
    exercises = ([key for key in ids if not isinstance(bank.question(key), Prediction)] for ids in sets)
    return [key for ids in exercises if answered.intersection(ids) for key in ids]


def quiz_scores(class_: Class) -> dict[str, dict[str, QuizScore]]:
    """By code, then by learner. The paper that counts is the one in their own name, set as most of the class's was."""
    sat: defaultdict[str, dict[str, Counter[Paper]]] = defaultdict(dict)
    for name, history in class_.items():
        for item, tries in history.tries.items():
            if item.quiz:
                sat[item.quiz.code].setdefault(name, Counter())[item.quiz] += tries.last_right
    scores: dict[str, dict[str, QuizScore]] = {}
    for code, learners in sorted(sat.items()):
        settings = Counter((paper.size, paper.lessons) for papers in learners.values() for paper in papers)
        usual = settings.most_common(1)[0][0]
        scores[code] = {name: _score(name, papers, usual) for name, papers in learners.items()}
    return scores


def _score(name: str, papers: Counter[Paper], usual: tuple[int, str]) -> QuizScore:
    paper = max(papers, key=lambda paper: (paper.name == same_name(name), (paper.size, paper.lessons) == usual))
    doubts = []
    if paper.name != same_name(name):
        doubts.append(f"다른 이름({paper.name})으로 받은 문제입니다.")
    if (paper.size, paper.lessons) != usual:
        doubts.append(f"문제 수({paper.size})나 범위({paper.lessons}강)가 다른 사람들과 다릅니다.")
    if len(papers) > 1:
        doubts.append(f"이름이나 범위를 바꿔 {len(papers)}번 받았습니다.")
    return QuizScore(papers[paper], paper.size, doubts)


def table(class_: Class, quizzes: Mapping[str, Mapping[str, QuizScore]]) -> pd.DataFrame:
    rows, ids = [], exercise_ids(class_)
    required = [key for key in ids if not bank.question(key).optional]
    for name, history in class_.items():
        marked = history.exercises()
        exercises = {item.question: tries for item, tries in marked.items() if item.question}
        practised = [tries for item, tries in marked.items() if item.generator]
        score = sum(exercises[key].last_right for key in required if key in exercises)
        counts = {
            "점수": score,
            "만점": len(required),
            "백분율": round(100 * score / max(len(required), 1)),
            "푼 문제": len(exercises),
            "첫 시도 정답": sum(tries.first_right for tries in exercises.values()),
            "마지막 정답": sum(tries.last_right for tries in exercises.values()),
            "남긴 예상": sum(isinstance(tries.question, Prediction) for tries in history.tries.values()),
            "새 문제 연습": len(practised),
            "연습 첫 시도 정답": sum(tries.first_right for tries in practised),
        }
        scores = {f"퀴즈 {code}": sat[name].right if name in sat else None for code, sat in quizzes.items()}
        rows.append({"이름": name} | counts | scores | {key: symbol(exercises.get(key)) for key in ids})
    return pd.DataFrame(rows).astype({f"퀴즈 {code}": "Int64" for code in quizzes})


def label(item: Item, question: Exercise) -> str:
    source = item.question or (f"퀴즈 {item.quiz.code}:" if item.quiz else "연습:")
    return f"{source} {question.title}"


def difficulties(class_: Class) -> list[Difficulty]:
    """Most learners wrong first. A quiz counts the last answer and all else the first, made before any feedback."""
    found: dict[object, Difficulty] = {}
    for name, history in class_.items():
        for item, tries in history.tries.items():
            if isinstance(tries.question, Prediction):
                continue
            key = item.question, item.generator, item.quiz and item.quiz.code
            if key not in found:
                found[key] = Difficulty(label(item, tries.question), tries.question.topic)
            difficulty = found[key]
            difficulty.tried.add(name)
            counted = -1 if item.quiz else 0
            verdict = tries.verdicts[counted]
            if verdict.status is not Status.RIGHT:
                difficulty.missed.add(name)
                unnamed = f"적은 답: {answer_text(tries.entries[counted].answer)}" if item.question else "그 밖의 오답"
                difficulty.mistakes[unnamed if verdict is UNNAMED else verdict.message].add(name)
    return sorted((each for each in found.values() if each.missed), key=lambda each: -len(each.missed))


def predictions(class_: Class) -> list[tuple[str, Prediction, Counter[str]]]:
    """What the class expected, for each prediction that anyone made."""
    found = []
    for key, question in bank.questions().items():
        if not isinstance(question, Prediction):
            continue
        item = Item(key)
        made = [history.tries[item] for history in class_.values() if item in history.tries]
        if made:
            found.append((key, question, Counter(tries.entries[0].answer for tries in made)))
    return found
