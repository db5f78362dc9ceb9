"""Which columns of an export say who, which order, when and how much."""

from dataclasses import dataclass

from clf_course.campaign.reader import headers
from clf_course.campaign.reader.dates import date_columns
from clf_course.campaign.reader.headers import is_on, key, named, on_list, words
from clf_course.campaign.reader.inquiry import Doubt, Inquiry
from clf_course.campaign.reader.people import could_be_ids
from clf_course.campaign.reader.roles import settle, settle_id
from clf_course.campaign.reader.table import Table
from helpers.errors import InputError

from .cells import amounts_in

ORDER = words("주문번호 주문id 주문코드 거래번호 orderid orderno ordernumber invoice invoiceno invoiceid transactionid")
ORDERED_AT = words("주문일 주문일시 주문일자 주문날짜 orderedat orderdate invoicedate")
PAID = words("결제금액 실결제금액 총결제금액 최종결제금액 결제액 paidamount amountpaid")
AMOUNT = words(
    "금액 주문금액 총주문금액 구매금액 판매금액 매출 매출액 amount orderamount ordertotal revenue sales spend total"
)
_BUYER = words("주문자id 구매자id 주문자아이디 구매자아이디 회원아이디 buyerid customeruniqueid")
HEADERS = _BUYER | ORDER | ORDERED_AT | PAID | AMOUNT


@dataclass(frozen=True)
class Columns:
    id: str | None  # with none, each row is a person
    order: str | None  # with none, each row is an order
    date: str | None
    amount: tuple[str, ...]  # one column, or a price and a quantity to multiply


def not_of_cancelling(names: list[str]) -> list[str]:
    """취소일 is not the day of an order, nor 환불금액 its amount."""
    return [name for name in names if not headers.ABOUT_CANCELLING.search(name)]


def id_column(table: Table, inquiry: Inquiry, as_on_the_list: str = "") -> str | None:
    known = on_list(table.header, headers.ID | _BUYER)
    if list(map(key, known)) == ["id"] and date_columns(table):  # in a log, that may be the order's
        known = []
    return settle_id(table, table.header, inquiry, named(table.header, as_on_the_list)[:1] or known)


def date_column(table: Table, dates: list[str], inquiry: Inquiry) -> str | None:
    question = f"'{table.name}'에서 어느 열이 주문한 날인지 알 수 없습니다."
    return settle("date", question, table, inquiry, on_list(dates, ORDERED_AT) or dates, table.header)


def listed_amounts(free: list[str]) -> list[str]:
    return on_list(free, PAID) or on_list(free, AMOUNT)


def _could_be_amounts(table: Table, name: str) -> bool:
    cells = table.sample(name)[lambda sample: sample != ""]
    if headers.ABOUT_A_CODE.search(key(name)) or is_on(name, headers.BYSTANDERS) or cells.str.match(r"0\d").any():
        return False
    amounts = amounts_in(cells)
    is_a_flag = amounts.abs().max() <= 1
    return bool(len(cells) and amounts.notna().mean() > 0.9 and not is_a_flag)


def amount_columns(table: Table, free: list[str], inquiry: Inquiry, *, is_wanted: bool = True) -> tuple[str, ...]:
    """Even where no money is wanted a listed column is read, since its negative rows undo purchases."""
    given = inquiry["amount"]
    if given is True or (isinstance(given, dict) and not set(given.values()) <= {"once", "sum"}):
        raise InputError('amount에는 "결제금액"처럼 열의 이름을 적어 주세요.')
    if given:
        return tuple(map(table.column, given if isinstance(given, list | tuple | dict) else [given]))
    listed = listed_amounts(free)
    if len(listed) == 1:
        return (listed[0],)
    candidates = listed or [name for name in not_of_cancelling(free) if _could_be_amounts(table, name)]
    if candidates and is_wanted and given is not False:
        doubt = f"'{table.name}'에서 어느 열이 고객이 낸 금액인지 알 수 없습니다."
        how = '단가와 수량을 곱해야 하면 amount=["단가 열", "수량 열"]처럼 적습니다.'
        inquiry.ask(Doubt("amount", doubt, {"금액은 보지 않기": False}, table.describe(candidates), how))
    return ()


def order_column(table: Table, free: list[str], inquiry: Inquiry, *, matters: bool = True) -> str | None:
    known, maybe = on_list(free, ORDER), []
    if matters:
        others = [name for name in not_of_cancelling(free) if not is_on(name, headers.BYSTANDERS | PAID | AMOUNT)]
        varied = [name for name in others if table.sample(name).nunique() > len(table.sample(name)) / 5]
        maybe = could_be_ids(table, varied)
    elif len(known) > 1:  # so that nothing is asked
        known = []
    question = f"'{table.name}'에서 어느 열이 주문 번호인지 알 수 없습니다."
    return settle("order", question, table, inquiry, known, maybe, none="없음(한 행이 주문 하나)")
