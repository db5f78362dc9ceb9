"""The rule that keeps prose honest: every number in it is shown by the code nearby, checked, or declared invented.

Nearby is the three code cells above and the one below: their outputs, and the number literals in their code.
A cell's metadata declares the rest. `clf.invented` lists the numbers of an invented situation, and `clf.checked` gives
an expression for a number read from data or a slider. Once accounted for, a number may be repeated later on.
"""

import re
from collections import Counter

from clf_course.questions import bank

# Anything with a decimal point, a percent sign or two digits; not a lesson (03강), a date, a duration or a name (F1).
NUMBER = re.compile(r"(?<![A-Za-z_\d.])(\d+(?:,\d{3})*(?:\.\d+)?)(%|만|)(?!\d|[.,]\d|강|년|월|분)")
ALWAYS = {"0.5", "100%"}
NOT_PROSE = re.compile(r"```.*?```|\[[^]\n]*\]\([^)]*\)|^#+ [^\n]*?\d+\.|(?:문제|사례) \d+|doi:\S+", re.S | re.M)
STRINGS_AND_COMMENTS = re.compile(r'"[^"\n]*"|#.*')
ASK = re.compile(r'ask\("([^"]+?)(-result)?"\)')


def output_text(cell):
    return "\n".join(out.get("text") or out.get("data", {}).get("text/plain", "") for out in cell.get("outputs", []))


def own(cell):
    """The project's metadata of a cell."""
    return cell.metadata.get("clf", {})


def asked(cell):
    return ASK.fullmatch(cell.source) if cell.cell_type == "code" else None


def prose(cell):
    """All that a reader of this cell reads, in any medium, other than code and its output."""
    slide = own(cell).get("slide", {})
    texts = [own(cell).get("web", ""), slide.get("title", ""), slide.get("text", "")]
    if cell.cell_type == "markdown":
        texts.append(cell.source)
    elif found := asked(cell):
        question = bank.question(found[1])
        fields = ("outcome",) if found[2] else ("title", "text", "hint", "solution", "right")
        texts += [getattr(question, name, "") for name in fields]
        for name in () if found[2] else ("options", "feedback"):
            texts += getattr(question, name, {}).values()
    return NOT_PROSE.sub(" ", "\n".join(texts).replace("{,}", ","))


def numbers(text):
    """(as written, value, half of its last digit)"""
    for digits, suffix in NUMBER.findall(text):
        scale = {"%": 0.01, "만": 10_000, "": 1}[suffix]
        last_digit = scale / 10 ** len(digits.partition(".")[2])
        yield digits + suffix, float(digits.replace(",", "")) * scale, last_digit * 0.5000005


def _shown_near(cells, index):
    def runs(cell):
        return cell.cell_type == "code" and not asked(cell) and "exercise" not in cell.metadata.get("tags", [])

    above = list(filter(runs, cells[:index]))[-3:]
    below = list(filter(runs, cells[index:]))[:1]
    literals = [STRINGS_AND_COMMENTS.sub("", c.source).replace(",", " ") for c in above + below]
    text = "\n".join([*map(output_text, above + below), re.sub(r"(?<=\d)_(?=\d{3})", "", "\n".join(literals))])
    return [value for _, value, _ in numbers(text)]


def account(cells):
    """How many numbers were shown, checked and invented; and what is wrong, as "cell id: number"."""
    counts, stale, known = Counter(), [], dict.fromkeys(ALWAYS, "shown")
    for index, cell in enumerate(cells):
        found = list(numbers(prose(cell)))
        written_here = {written for written, _, _ in found}
        invented, checked = own(cell).get("invented", []), own(cell).get("checked", {})
        if invented is True and asked(cell):
            counts["invented"] += sum(len(written) > 1 for written, _, _ in found)
            continue
        if invented is True:
            stale.append(f"{cell.id}: list the invented numbers one by one")
            continue
        stale += [f"{cell.id}: {w} is declared but not written" for w in [*invented, *checked] if w not in written_here]
        known |= dict.fromkeys(invented, "invented") | dict.fromkeys(checked, "checked")
        shown = _shown_near(cells, index)
        for written, value, slack in found:
            if written not in checked and any(abs(value - other) <= slack for other in shown):
                known[written] = "shown"
            if written in known:
                counts[known[written]] += len(written) > 1
            elif len(written) > 1:
                stale.append(f"{cell.id}: {written}")
    return counts, stale


def failed_checks(cells, names):
    """Each `clf.checked` number that its expression, evaluated with the lesson's variables, does not round to."""
    for cell in cells:
        for written, expression in own(cell).get("checked", {}).items():
            ((_, value, slack),) = numbers(written)
            actual = float(eval(expression, names))
            if not re.search("[A-Za-z]", expression) or not abs(abs(actual) - value) <= slack:
                yield f"{cell.id}: {written} against {expression} = {actual}"
