// Reads a number as people type it. The twin of helpers/typed.py: both must pass tests/spellings.py.
var clfTyped = (() => {
  class AskBack extends Error {}
  const LONGEST = 200;
  const SCALES = { 십: 10, 백: 100, 천: 1e3, 만: 1e4, 억: 1e8 };
  const AMOUNT = /[0-9.,십백천만억](?:[0-9.,]|\s*[십백천만억]|(?<=[십백천만억])\s+(?=[0-9]))*/g;
  const COUNTERS = ["원", "명", "배", "곳", "건", "개", "쌍", "번", "회", "점", "칸", "통"];
  const SIGNS = [
    [/[×✕·xX]/g, "*"], [/[−–—ㅡ]/g, "-"], [/[₩￦\u200b\ufeff]/g, ""], [/÷/g, "/"],
    [/\^/g, "**"], [/²/g, "**2"], [/\[/g, "("], [/]/g, ")"],
  ];
  const short = (value) => Number(value.toPrecision(6));

  function digits(text) {
    if (text.includes(",") && !/^[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text)) {
      throw new AskBack(`'${text}'의 쉼표는 소수점인가요? 소수점은 1.5처럼, 천 단위는 1,500처럼 적어 주세요.`);
    }
    return Number(text.replaceAll(",", ""));
  }

  // 십, 백 and 천 build a group; 만 and 억 multiply the whole group.
  function amount(text) {
    let total = 0, group = 0, largest = Infinity;
    for (const [, written, word] of text.matchAll(/(?=\S)([0-9.,]*)\s*([십백천만억]?)/g)) {
      const scale = SCALES[word] ?? 1, number = written ? digits(written) : null;
      if (scale < 1e4) {
        group += (number ?? 1) * scale;
      } else if (scale < largest) {
        total += (group || written ? group + (number ?? 0) : 1) * scale;
        [group, largest] = [0, scale];
      } else {
        return NaN;
      }
    }
    return total + group;
  }

  function arithmetic(text) {
    return text
      .replace(/\)\s*([십백천만억]+)/g, ")*$1")
      .replace(AMOUNT, (found) => String(amount(found)))
      .replace(/([0-9.]+)\s*분의\s*([0-9.]+)/g, "($2/$1)")
      .replace(/([0-9.]+)\s*%/g, "($1/100)")
      .replaceAll("%", "/100")
      .replaceAll("sqrt", "√");
  }

  // NaN for anything but numbers, + - * / **, brackets and roots.
  function calculate(sum) {
    const tokens = sum.match(/[0-9.]+(?:e[-+]\d+)?|\*\*|\S/g) ?? [];
    const take = (...wanted) => wanted.includes(tokens[0]) && tokens.shift();
    const atom = () => {
      if (take("√")) return Math.sqrt(atom());
      if (!take("(")) return Number(tokens.shift());
      const inside = terms();
      return take(")") ? inside : NaN;
    };
    const power = () => {
      const sign = take("-", "+");
      if (sign) return sign === "-" ? -power() : power();
      const base = atom();
      return take("**") ? base ** power() : base;
    };
    const factors = () => {
      let value = power();
      for (let sign; (sign = take("*", "/")); ) {
        const other = power();
        if (sign === "/" && other === 0) throw new AskBack("0으로는 나눌 수 없습니다. 분모를 확인해 주세요.");
        value = sign === "*" ? value * other : value / other;
      }
      return value;
    };
    const terms = () => {
      let value = factors();
      for (let sign; (sign = take("+", "-")); ) value += sign === "+" ? factors() : -factors();
      return value;
    };
    const value = terms();
    return tokens.length ? NaN : value;
  }

  // What a value typed with no % sign means where a share is wanted.
  function asShare(value, text, unit) {
    const quotient = text.includes("/") && !text.includes("*"), size = Math.abs(value);
    if (unit === "비율" && size > 1 && size <= 100 && !quotient) {
      throw new AskBack(`${short(value)}%라는 뜻인가요? 그렇다면 ${short(value)}% 또는 ${short(value / 100)}처럼 적어 주세요.`);
    }
    if (unit !== "%p" || value === 0 || quotient) return value;
    if (size >= 1) return value / 100;
    const numbers = text.match(AMOUNT).map(amount);
    if (!text.includes("/") && (numbers.length === 1 || Math.min(...numbers) >= 1)) {
      throw new AskBack(`${short(value)}%p인가요, ${short(value * 100)}%p인가요? 뒤에 %p를 붙여 적어 주세요.`);
    }
    return value;
  }

  function plain(typed) {
    let text = typed.normalize().replace(/[！-～]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0));
    for (const [sign, meaning] of SIGNS) text = text.replace(sign, meaning);
    const lastPart = text.replace(/\s+/g, " ").replace(/^[= ]+|[= ]+$/g, "").split("=").at(-1).trim();
    return lastPart.replace(/^약|(입니다|정도|쯤)?\.?$/g, "").replace(/(?:%|퍼센트|프로)\s*(?:[pP]|포인트)?/g, "%");
  }

  // The value in the question's unit. Throws AskBack, worded as a question, if it could mean two things.
  function read(typed, unit) {
    if (typed.length > LONGEST) throw new AskBack(`너무 깁니다. ${LONGEST}자 안으로 적어 주세요.`);
    const words = new RegExp(["%", ...COUNTERS, unit].filter(Boolean).join("|"), "g");
    const written = plain(typed).match(words) ?? [];
    const text = plain(typed).replace(words, (word) => (word === "%" ? "%" : " ")).trim();
    const value = calculate(arithmetic(text));
    if (!Number.isFinite(value)) {
      throw new AskBack("숫자로 읽지 못했습니다. 0.41, 41%, 41/100, -3만 원처럼 숫자 하나나 식 하나로 적어 주세요.");
    }
    const fitting = ["비율", "%p", "배"].includes(unit) ? [unit, "%"] : [unit];
    if (unit && text.match(AMOUNT).length === 1 && !written.every((word) => fitting.includes(word))) {
      throw new AskBack(`이 문제의 답은 단위가 '${unit}'입니다. '${written.at(-1)}'(으)로 적은 것이 맞나요?`);
    }
    if (["원", "명"].includes(unit) && /\d\.000(?!\d)/.test(text)) {
      throw new AskBack("점(.)은 천 단위 구분인가요? 천 단위는 20,000처럼 쉼표로 적어 주세요.");
    }
    return text.includes("%") ? value : asShare(value, text, unit);
  }

  return { read, AskBack };
})();
