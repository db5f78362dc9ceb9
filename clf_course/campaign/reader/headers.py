"""The closed lists of headers that settle a role. A header is on a list whole or not at all."""

import re
import unicodedata
from collections.abc import Collection, Iterable


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _paired(firsts: str, seconds: str) -> frozenset[str]:
    """Two words in either order: churn_prob, prob_churn."""
    return frozenset(name for a in words(firsts) for b in words(seconds) for name in (a + b, b + a))


_LEAVING, _BUYING = "이탈 해지 탈퇴 churn churned", "구매 재구매 전환 purchase purchased conversion converted"
_REALLY = "실제 actual true"
ID = words("""id 아이디 고객id 고객번호 고객코드 회원id 회원번호 회원코드 사용자id
    customerid customerno custid userid memberid""")
CHURN = words("이탈여부 해지여부 탈퇴여부 churn churned ischurn ischurned attrition") | _paired(_LEAVING, _REALLY)
DID_BUY = words("구매여부 전환여부 실구매 실제구매여부 converted purchased bought") | _paired(_BUYING, _REALLY)
OUTCOME = CHURN | DID_BUY | words("반응여부 response 실제값 실젯값 정답 y ytrue ytest actual truth outcome")
# A model's own answer where it has two values, and its score where it has more.
PREDICTED = words(
    "예측 예측값 예측결과 예측라벨 pred ypred predict predicted prediction predlabel predclass predictionlabel"
)
SCORE = PREDICTED | words("점수 확률 score prob proba probability logit")
SCORE |= _paired(f"{_LEAVING} {_BUYING} 예측 y pred predicted prediction", "점수 확률 score prob proba probability")
# Scales on which the smallest number is often the best.
FALLING = words("등급 예측등급 순위 분위 십분위 미구매확률 grade rank decile")
GROUP = words("집단 그룹 실험집단 실험그룹 group testgroup variant arm")
TREATED = words("발송여부 연락여부 처치 처치여부 실험군 실험군여부 treat treatment treated istreated")
HELD_OUT = words("대조군 대조군여부 홀드아웃 control iscontrol holdout isholdout")
# Values, not headers: what a control group is called.
CONTROL = words("""대조 대조군 대조집단 대조그룹 통제군 통제집단 컨트롤 홀드아웃 미발송 미발송군 발송안함 미연락
    연락안함 미노출 control controlgroup ctrl holdout noemail nomail notreatment untreated""")
# They describe a customer or an order, and say nothing of whether anyone bought.
BYSTANDERS = words("""성별 수신동의 수신동의여부 마케팅동의 마케팅수신동의 지역 국가 회원등급
    채널 결제수단 상품명 카테고리 수량 첫구매여부 가입일 생년월일 쿠폰사용여부
    sex gender consent region country channel paymentmethod category quantity""")
# Only ever a reason to ask, or a choice of words.
ABOUT_CHURN = re.compile("(?<![미비])(이탈|해지|해약|탈퇴|휴면|중단)|churn|attrit|cancel|unsubscrib|^(left|exited)$")
ABOUT_FALLING = re.compile(
    r"[미비]구매|등급|순위|분위|상위|낮|rank|grade|decile|predno|(?<![a-z\d])(no|not|false|neg)(?![a-z\d~-])|(?<!\d)0(?![\d~.-])",
    re.I,
)
ABOUT_A_DATE = re.compile("((?<![메파])일|일시|일자|날짜|시각|date|datetime|time|timestamp)$")
ABOUT_A_CODE = re.compile("(번호|코드|id|no|code)$")
ABOUT_CANCELLING = re.compile("취소|반품|환불|cancel|refund|return", re.I)


def tidy(text: object) -> str:
    return " ".join(unicodedata.normalize("NFC", str(text)).split())


def key(name: object) -> str:
    """A name without its case, spacing and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", str(name)).casefold())


def is_on(name: str, headers: Collection[str]) -> bool:
    """A unit in brackets is no part of a header: 구매확률(%), 구매여부(Y/N). Any other remark is."""
    return key(re.sub(r"(?<=\S)\s*[(\[]([%점원2-9]|\w+\s*[/~]\s*\w+)[)\]]$", "", name)) in headers


def on_list(names: Iterable[str], headers: Collection[str]) -> list[str]:
    return [name for name in names if is_on(name, headers)]


def named(names: Collection[str], wanted: object) -> list[str]:
    exact = [name for name in names if tidy(name) == tidy(wanted)]
    return exact or [name for name in names if key(name) and key(name) == key(wanted)]
