"""The rule that keeps prose honest: a number in a markdown cell must appear in a code cell near it.

Near is the two code cells above and the one below: their outputs, and the number literals in their code.
A cell tagged `example` states an invented situation and is exempt.
"""

import re

# Anything with a decimal point, a percent sign or two digits; not a lesson (03강), a date, a duration or a name (F1).
NUMBER = re.compile(r"(?<![A-Za-z_\d.])(\d+(?:,\d{3})*(?:\.\d+)?)(%|만|)(?!\d|[.,]\d|강|년|월|분[쯤에이 ])")
ALWAYS = {"0.5", "100%"}
NOT_PROSE = re.compile(r"```.*?```|\[[^]\n]*\]\([^)]*\)|^#+ [^\n]*?\d+\.", re.S | re.M)
STRINGS_AND_COMMENTS = re.compile(r'"[^"\n]*"|#.*')


def output_text(cell):
    return "\n".join(out.get("text") or out.get("data", {}).get("text/plain", "") for out in cell.get("outputs", []))


def _values(text):
    """(as written, value, half of its last digit)"""
    for digits, suffix in NUMBER.findall(text):
        scale = {"%": 0.01, "만": 10_000, "": 1}[suffix]
        yield digits + suffix, float(digits.replace(",", "")) * scale, 0.5 * scale / 10 ** len(digits.partition(".")[2])


def stale_numbers(cells):
    stale = []
    for index, cell in enumerate(cells):
        if cell.cell_type != "markdown" or "example" in cell.metadata.get("tags", []):
            continue
        above, below = ([c for c in side if c.cell_type == "code"] for side in (cells[:index], cells[index:]))
        near = "\n".join(
            output_text(c) + "\n" + STRINGS_AND_COMMENTS.sub("", c.source).replace(",", " ").replace("_000", "000")
            for c in above[-2:] + below[:1]
        )
        shown = [value for _, value, _ in _values(near)]
        for written, value, slack in _values(NOT_PROSE.sub(" ", cell.source)):
            if (
                len(written) > 1
                and written not in ALWAYS
                and not any(abs(value - v) <= slack * 1.000001 for v in shown)
            ):
                stale.append(f"{cell.id}: {written}")
    return stale
