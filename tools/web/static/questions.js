// Question boxes. Python exported every key, range and sentence into clfCourse; this only looks an answer up.
var clfQuestions = (() => {
  const RIGHT = "정답", WRONG = "다시 보기", UNCLEAR = "확인 필요", BLANK = "풀기 전";
  const STORE = "clf-record";
  // A projector neither shows nor adds to anyone's record, and its instructor may open anything.
  const onSlides = Boolean(document.querySelector(".reveal"));
  let unsaved = "";

  function element(tag, properties = {}, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children);
    return node;
  }
  const button = (text, onclick) => element("button", { type: "button", onclick }, text);
  const row = (...children) => element("div", { className: "clf-row" }, ...children);
  const panel = (heading, innerHTML) =>
    element("div", { className: "clf-panel" }, element("b", {}, heading), element("div", { innerHTML }));
  function notice({ status, message }) {
    const className = `clf-notice ${{ [RIGHT]: "right", [WRONG]: "wrong" }[status] ?? ""}`;
    return element("div", { className }, element("b", {}, status ? `[${status}] ` : ""), message);
  }

  // The record, in the notebook's own format (docs/record.md).
  const line = (fields) =>
    JSON.stringify({ clf_record: clfCourse.clf_record, time: new Date().toISOString(), ...fields }) + "\n";
  function content() {
    try {
      return (onSlides ? "" : (localStorage.getItem(STORE) ?? "")) + unsaved;
    } catch {
      return unsaved;
    }
  }
  function entries() {
    return content().split("\n").flatMap((text) => {
      try {
        const entry = JSON.parse(text);
        return entry.clf_record <= clfCourse.clf_record && "answer" in entry ? [entry] : [];
      } catch {
        return [];
      }
    });
  }
  const keyOf = (item) => item.question ?? `${item.generator}:${item.seed}`;
  const answersTo = (item) => entries().filter((entry) => keyOf(entry) === keyOf(item)).map((entry) => entry.answer);

  // Returns a sentence if the browser would not keep the answer.
  function save(item, answer) {
    if (JSON.stringify(answersTo(item).at(-1)) === JSON.stringify(answer)) return "";
    unsaved += line({ ...item, via: "ask", answer });
    try {
      if (!onSlides) {
        localStorage.setItem(STORE, content());
        unsaved = "";
      }
      return "";
    } catch {
      return " (브라우저가 기록을 저장하지 못했습니다. 이 쪽을 닫기 전에 맨 아래에서 기록을 내려받으세요.)";
    } finally {
      dispatchEvent(new Event("clf-answer"));
    }
  }

  function readAll(question, texts) {
    if (!texts.every((text) => text.trim())) return { problem: { status: BLANK, message: "빈칸에 답을 적어 주세요." } };
    try {
      return { values: texts.map((text) => clfTyped.read(text, question.unit)) };
    } catch (error) {
      if (!(error instanceof clfTyped.AskBack)) throw error;
      return { problem: { status: UNCLEAR, message: error.message } };
    }
  }

  function mark(question, answer) {
    if (question.kind === "choice") return question.verdicts[answer];
    const { values, problem } = readAll(question, answer);
    const holds = (band) => band.ranges.every(([low, high], k) => low <= values[k] && values[k] <= high);
    return problem ?? question.bands.find(holds)?.verdict ?? aboveOne(question, values) ?? question.otherwise;
  }

  function aboveOne(question, values) {
    const value = question.unit === "비율" && values.find((share) => share > 1 + 1e-9);
    const message = value && clfCourse.above_one.replace("{value}", Number(value.toPrecision(4)));
    return value ? { status: UNCLEAR, message } : undefined;
  }

  // Buttons for options, or a box for each number. `show` puts an answer back into them.
  function inputs(question, submitText, submit) {
    const options = Object.entries(question.options ?? {});
    if (options.length) {
      const buttons = options.map(([letter, text]) => button(`${letter}. ${text}`, () => submit(letter)));
      const show = (answer) => buttons.forEach((one, k) => one.setAttribute("aria-pressed", options[k][0] === answer));
      return { node: element("div", { className: "clf-options" }, ...buttons), show };
    }
    const boxes = question.labels.map(() => element("input", { placeholder: question.example, autocomplete: "off" }));
    const unit = ["", "비율"].includes(question.unit) ? "" : `(${question.unit})`;
    const labelled = boxes.map((box, k) => element("label", {}, question.labels[k] + unit, box));
    const node = element("form", { className: "clf-row" }, ...labelled, element("button", {}, submitText));
    node.onsubmit = (event) => {
      event.preventDefault();
      submit(boxes.map((box) => box.value));
    };
    return { node, show: (answer) => [answer].flat().forEach((text, k) => (boxes[k].value = text)) };
  }

  function exerciseBox(item, question) {
    const verdict = element("div", { role: "status" }), help = element("div", { role: "status" });
    const headOf = (node) => node?.querySelector("b").textContent;
    const toggle = (node) => help.replaceChildren(...(headOf(help.firstChild) === headOf(node) ? [] : [node]));
    function openSolution() {
      const open = onSlides || question.needs_code || answersTo(item).length;
      toggle(open ? panel("풀이", question.solution) : notice({ message: "풀이는 한 번 답하면 열 수 있습니다. 틀려도 괜찮습니다." }));
    }
    const lines = question.lines ? [button("힌트 2", () => toggle(panel("힌트 2", question.lines)))] : [];
    const helps = row(button("힌트", () => toggle(panel("힌트", question.hint))), ...lines, button("풀이", openSolution));
    const note = element("p", { className: "clf-aside" }, "코드는 노트북에서 실행합니다. 여기서는 어떻게 적을지 생각한 뒤 풀이와 맞춰 보세요.");
    if ("starter" in question) return [element("pre", {}, question.starter), note, helps, help];

    const controls = inputs(question, "확인", (answer) => {
      const { status, message } = mark(question, answer);
      const problem = [RIGHT, WRONG].includes(status) ? save(item, answer) : "";
      controls.show(answer);
      verdict.replaceChildren(notice({ status, message: message + problem }));
      help.querySelector(".clf-notice")?.remove();
    });
    const earlier = answersTo(item).at(-1);
    if (earlier) {
      const { status, message } = mark(question, earlier);
      controls.show(earlier);
      verdict.append(notice({ status, message: `앞서 낸 답입니다. ${message}` }));
    }
    return [...(question.needs_code ? [note] : []), controls.node, verdict, helps, help];
  }

  const said = (question, answer) => (question.options[answer] ? `${answer}. ${question.options[answer]}` : answer);

  // The twins of with_unit and doubt_about_a_guess in clf_course/tutor/marking.py.
  function withUnit(typed, unit) {
    if (!/^-?\d[\d,]*(\.\d+)?$/.test(typed)) return typed;
    if (unit !== "비율") return typed + unit;
    const value = Number(typed.replaceAll(",", ""));
    return Math.abs(value) > 1 ? `${typed}%` : value === 1 ? typed : `${Number((value * 100).toPrecision(6))}%`;
  }

  function doubtAbout(guess, question) {
    const { values, problem } = readAll(question, [guess]), unread = problem ?? aboveOne(question, values);
    if (unread) return unread.message;
    if (question.unit === "비율" && /^1(\.0*)?$/.test(guess)) return "1%인가요, 100%인가요? 뒤에 %를 붙여 적어 주세요.";
    if (values[0] < 0 && ["비율", ...clfCourse.counted_units].includes(question.unit)) return "음수일 수는 없습니다. 0 이상의 수를 적어 주세요.";
    if (values[0] > (question.most ?? Infinity)) return `가장 커도 ${question.most.toLocaleString("en")}${question.unit}입니다. 그보다 크지 않은 수를 적어 주세요.`;
    return "";
  }

  function predictionBox(item, question) {
    const message = element("div", { role: "status" });
    function showCommitted(closing) {
      const [first] = answersTo(item);
      if (first === undefined) return false;
      controls.show(first);
      message.replaceChildren(notice({ message: `내 예상: ${said(question, first)} — ${closing}` }));
      return true;
    }
    const controls = inputs(question, "예상 남기기", (answer) => {
      if (showCommitted("예상은 처음 것만 남깁니다. 맞고 틀림은 따지지 않습니다.")) return;
      const isTyped = Array.isArray(answer), guess = isTyped ? withUnit(answer[0].trim(), question.unit) : answer;
      const doubt = isTyped && doubtAbout(guess, question);
      if (doubt) message.replaceChildren(notice({ status: UNCLEAR, message: doubt }));
      else showCommitted("이제 직접 확인해 보세요." + save(item, guess));
    });
    showCommitted("앞서 남긴 예상입니다.");
    return [controls.node, message];
  }

  function outcomeBox(item, question) {
    const shown = element("div", { role: "status" });
    function open() {
      const [first] = answersTo(item);
      const mine = first === undefined ? [] : [element("p", {}, element("b", {}, "내 예상 "), said(question, first))];
      const locked = notice({ message: "위의 '먼저 예상해 보세요'에 답하면 여기에 결과가 나타납니다." });
      shown.replaceChildren(...mine, mine.length || onSlides ? panel("실제로는", question.outcome) : locked);
    }
    if (onSlides) return [row(button("결과 보기", open)), shown];
    open();
    addEventListener("clf-answer", () => shown.querySelector(".clf-notice") && open());
    return [shown];
  }

  // A page has no cell to run, so the outputs between a prediction and its outcome wait for the prediction instead.
  function veil(place, item) {
    const cells = [...document.querySelectorAll(".cell")];
    const outcome = document.querySelector(`.clf-outcome[data-id="${item.question}"]`);
    const between = cells.slice(cells.indexOf(place.closest(".cell")) + 1, cells.indexOf(outcome.closest(".cell")));
    const outputs = between.filter((cell) => !cell.querySelector(".clf-ask")).flatMap((cell) => [...cell.querySelectorAll(".cell_output")]);
    const lift = (output) => output.classList.remove("clf-veiled");
    for (const output of answersTo(item).length ? [] : outputs) {
      output.classList.add("clf-veiled");
      const skip = button("예상 없이 보기", () => outputs.forEach(lift));
      output.prepend(element("div", { className: "clf-veil clf-row" }, "위에서 예상을 남기면 결과가 나타납니다.", skip));
    }
    addEventListener("clf-answer", () => answersTo(item).length && outputs.forEach(lift));
  }

  for (const place of document.querySelectorAll(".clf-question, .clf-outcome")) {
    const item = { question: place.dataset.id }, question = clfCourse.questions[item.question];
    const predicts = question.kind === "prediction";
    const box = place.matches(".clf-outcome") ? outcomeBox : predicts ? predictionBox : exerciseBox;
    place.append(...box(item, question));
    if (box === predictionBox && !onSlides) veil(place, item);
  }

  return { RIGHT, element, button, row, notice, line, content, entries, keyOf, mark, exerciseBox, withUnit, doubtAbout };
})();
