"""What a column's name suggests. A name only proposes: the values have the last word."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

Needs = Mapping[str, str | None]  # role -> the name that the user gave, if any

PURCHASE = "구매|구입|주문|전환|purchas|buy|bought|conver"
CHURN = "이탈|해지|탈퇴|churn|attrit"
_EVENT = "구매|구입|주문|결제|전환|이탈|해지|가입|클릭|반응|응답|방문|연체|감염|발병|질병|불량"
_OUTCOME = re.compile(
    rf"({_EVENT})(여부|유무|결과)|^(실제)?재?({_EVENT})(yn)?$|^(실제(값|결과|여부)?|실젯값|정답|결과|라벨|레이블|타[깃겟])$|"
    r"^(is|has|did|actual|true)?(y|ytrue|ytest|label|target|actual|outcome|(ground)?truth|class|bought|buy|"
    r"(re)?purchased?|convert(ed)?|conversion|churn(ed)?|click(ed)?|response|responded|diseased)(yn|flag)?$"
)
_SCORE = re.compile(
    r"확률|점수|스코어|가능성|로짓|등급|예측|예상|score|prob(?!lem)|propensity|logit|grade|pred|^(p|yhat)$"
)
# The rest of _SCORE (회원등급, 예상구매일) may be a score, but is not taken for one unasked.
_SURELY_SCORE = re.compile(
    r"확률|점수|스코어|가능성|로짓|score|prob|propensity|logit|예측(값|치|등급|결과)?$|^(등급|grade|p|yhat|y?pred(icted|iction)?)$"
)
_ID = re.compile(r"번호$|아이디|순번|코드$|^unnamed|^(no|index|고객|회원|customer|user)$")
_ROW_NUMBER = re.compile(r"번호|순번|일련번호|no|index|unnamed\d*")
_PERSON = re.compile(r"고객|회원|사용자|구매자|cust|user|member|client|donor")
_GROUP = re.compile(r"그룹|집단|구분|실험|대조|처치|발송여부|연락여부|group|treat|control|holdout|variant|^(군|arm)$")
_PREDICTION = re.compile(r"예측|예상|판정|pred|hat$|scored")
_NUMBER = re.compile(r"\s*[-+−]?[\d.,]*\d([eE][-+]?\d+)?\s*[%％]?\s*")


def tidy(text: object) -> str:
    return " ".join(unicodedata.normalize("NFC", str(text)).split())


def key(name: object) -> str:
    """A name without its case, spacing and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", str(name)).casefold())


def quoted(names: Iterable[str], limit: int = 12) -> str:
    listed = [f"'{name[:40]}'" for name in names if name]
    return ", ".join(listed[:limit]) + (" 등" if len(listed) > limit else "")


def _unbracketed(name: str) -> str:
    return re.sub(r"[(\[].{0,40}[)\]]", "", name)


def _bare(name: str) -> str:
    return key(_unbracketed(name))


def words(name: str) -> list[str]:
    """Split at punctuation, at capitals and where the script changes: "고객ID", "userId", "p_churn"."""
    found = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|[^\W\d_A-Za-z]+", unicodedata.normalize("NFKC", name))
    return [word.casefold() for word in found]


def is_id(name: str) -> bool:
    """In a score's name only a word of its own makes an id: score_id is one, score_hybrid is not."""
    last = "".join(words(_unbracketed(name))[-1:])
    ends_in_id = last == "id" if _SCORE.search(key(name)) else re.search("(?<!pa)(?<!val)id$", last)
    return bool(ends_in_id or _ID.search(_bare(name)) or (is_person(name) and last.endswith(("no", "key"))))


def is_row_number(name: str) -> bool:
    return bool(_ROW_NUMBER.fullmatch(_bare(name)))


def is_person(name: str) -> bool:
    return bool(_PERSON.search(key(name)))


def _is_group(name: str) -> bool:
    return bool(_GROUP.search(key(name)))


def is_score(name: str) -> bool:
    return bool(_SCORE.search(key(name))) and not is_id(name)


def is_surely_score(name: str) -> bool:
    return bool(_SURELY_SCORE.search(key(name)) or _SURELY_SCORE.search(_bare(name)))


def says_score(name: str) -> bool:
    return bool(re.search("확률|점수|score|prob", key(name)))


def is_rank(name: str) -> bool:
    """A scale on which 1 is often the best."""
    return bool(re.search("등급|순위|분위|grade|rank|decile", key(name)))


def is_p(name: str) -> bool:
    """A probability as statisticians and tools abbreviate it: p1, p_churn, P(yes), confidence."""
    return words(name)[:1] in (["p"], ["phat"], ["confidence"], ["확신도"])


def is_prediction(name: str) -> bool:
    return bool(_PREDICTION.search(key(name)))


def may_be_prediction(name: str) -> bool:
    """Names that some tools give to the outcome, and others to their own answer."""
    return _bare(name) in ("label", "class", "결과", "라벨", "레이블")


def is_truth(name: str) -> bool:
    return bool(re.search("^y$|ytest|true|truth|actual|^실제|^실젯값|정답", _bare(name)))


def event(name: str) -> str:
    """What an outcome's name says happened: 구매 for 구매여부, churn for is_churned."""
    return re.sub("^(is|has|did|실제)(?=..)|(?<=..)(여부|유무|결과|yn|flag|ed)$|(?<=...)e$", "", _bare(name))


def is_qualified(name: str, score_name: str) -> bool:
    """Whether an outcome's name says more than the bare event (전월구매여부), or another event than the score's."""
    happened = event(name)
    if re.search(_EVENT, happened) and not re.fullmatch(f"재?({_EVENT})", happened):
        return True
    return bool(re.search(_EVENT, happened) and re.search(_EVENT, score_name) and happened not in key(score_name))


def stem(name: str) -> str:
    """What a score's name says it is a score of: 구매 for 구매확률, churn for p_churn, yes for .pred_Yes."""
    rest = _SCORE.sub("", re.sub("probability|proba|prediction|predicted", "", key(name)))
    return re.sub("(?<=...)e$", "", rest[1:] if words(name)[:1] == ["p"] else rest)


def named(names: list[str], wanted: object) -> list[int]:
    exact = [i for i, name in enumerate(names) if tidy(name) == tidy(wanted)]
    return exact or [i for i, name in enumerate(names) if key(name) and key(name) == key(wanted)]


def _outcomes(header: list[str]) -> list[int]:
    # Any word will do when it comes as a pair, such as 환불여부 and 환불확률.
    stems = {stem(_unbracketed(name)) for name in header if is_score(name)} - {""}
    return [
        i
        for i, name in enumerate(map(_bare, header))
        if not is_score(header[i])
        and (_OUTCOME.search(name) or (name.endswith(("여부", "유무")) and name[:-2] in stems))
    ]


def proposed(header: list[str], role: str, wanted: str | None = None) -> list[int]:
    """The columns whose names fit a role: "id", "label", "score" or "group"."""
    if wanted is not None:
        return named(header, wanted)
    if role == "label":
        return _outcomes(header)
    fits = {"id": is_id, "score": is_score, "group": _is_group}[role]
    return [i for i, name in enumerate(header) if fits(name)]


def likeliest_id(header: list[str]) -> int | None:
    return max(proposed(header, "id"), key=lambda i: is_person(header[i]), default=None)


def has_all(header: list[str], needs: Needs) -> bool:
    return all(proposed(header, role, wanted) for role, wanted in needs.items())


def find_header(rows: list[list[str]], needs: Needs) -> int:
    """The first row with the most words, preferring one that names all that is needed."""

    def rank(row: list[str]) -> tuple[bool, int, bool]:
        names = [cell for cell in row if cell.strip() and not _NUMBER.fullmatch(cell)]
        return bool(names) and has_all(names, needs), len(names), any(map(str.strip, row))

    return max(range(len(rows)), key=lambda i: rank(rows[i]))
