// Progress, the record to hand in, and fresh practice, all from the answers kept in this browser.
(() => {
  const { RIGHT, element, button, row, notice, line, content, entries, keyOf, mark, exerciseBox } = clfQuestions;
  const { lessons, topics, questions, practice } = clfCourse;
  const pick = (list) => list[Math.floor(Math.random() * list.length)];
  const link = (text, lesson, section) =>
    element("a", { href: lessons[lesson].page + (section ? `#${section.replace(/[`*]/g, "").replaceAll(" ", "-")}` : "") }, text);

  // Each answered question, in the order of first tries, with whether each try was right.
  function history() {
    const tried = new Map();
    for (const entry of entries()) {
      const question = entry.generator ? practice[entry.generator]?.variants[entry.seed] : questions[entry.question];
      if (!question) continue;
      if (!tried.has(keyOf(entry))) tried.set(keyOf(entry), { question, fresh: Boolean(entry.generator), right: [] });
      if (question.kind !== "prediction") tried.get(keyOf(entry)).right.push(mark(question, entry.answer).status === RIGHT);
    }
    return tried;
  }

  // The topics of the lessons' questions whose last answer is wrong.
  function stillWrong() {
    const wrong = [...history().values()].filter(({ fresh, right }) => !fresh && right.at(-1) === false);
    return [...new Set(wrong.map(({ question }) => question.topic))];
  }

  function standing() {
    const tried = history();
    if (!tried.size) return [element("p", {}, "아직 기록된 답이 없습니다. 문제에 답하면 강의별 진도와 다시 볼 곳이 여기에 나옵니다.")];
    const states = Object.keys(lessons).map((lesson) => {
      const ids = Object.keys(questions).filter((id) => questions[id].lesson === Number(lesson));
      const marked = ids.filter((id) => questions[id].kind !== "prediction" && !questions[id].needs_code && !questions[id].optional);
      const solved = marked.filter((id) => tried.get(id)?.right.at(-1)).length;
      return { lesson, solved, total: marked.length, begun: ids.some((id) => tried.has(id)) };
    });
    const list = (items) => element("ul", {}, ...items.map((parts) => element("li", {}, ...parts)));
    const begun = states.filter((state) => state.begun);
    const parts = [list(begun.map(({ lesson, solved, total }) => [link(lessons[lesson].title, lesson), `: 맞힌 문제 ${solved}/${total}`]))];
    const review = stillWrong().map((id) => topics[id]).map(({ name, lesson, section }) => [link(name, lesson, section)]);
    if (review.length) parts.push(element("b", {}, "아직 못 맞힌 주제"), list(review));
    const onward = [...states.slice(states.indexOf(begun.at(-1) ?? states[0])), ...states];
    const next = onward.find(({ solved, total }) => solved < total);
    if (next) parts.push(element("p", {}, element("b", {}, "이어서 할 곳: "), link(lessons[next.lesson].title, next.lesson)));
    return parts;
  }

  function handInForm() {
    const name = element("input", { placeholder: "예: 김하나" }), message = element("div", { role: "status" });
    const form = element("form", { className: "clf-row" }, element("label", {}, "이름", name), element("button", {}, "제출할 기록 내려받기"));
    form.onsubmit = (event) => {
      event.preventDefault();
      const typed = name.value.trim();
      const problem = !entries().length ? "아직 기록된 답이 없습니다." : typed ? "" : "이름을 적어 주세요.";
      message.replaceChildren(notice({ message: problem || "내려받은 파일을 강사에게 내면 됩니다." }));
      if (problem) return;
      const href = URL.createObjectURL(new Blob([content() + line({ name: typed })], { type: "application/octet-stream" }));
      element("a", { href, download: `record_${typed.replace(/[^\p{L}\p{N}]+/gu, "_").slice(0, 30)}_web.jsonl` }).click();
    };
    return [form, message];
  }

  // Firefox treats each local file as a site of its own, with its own storage.
  function storageWarning() {
    if (location.protocol !== "file:" || !navigator.userAgent.includes("Firefox")) return [];
    return [notice({ message: "Firefox는 파일로 연 강의마다 답을 따로 저장합니다. 아래 진도와 기록에는 이 강의에서 낸 답만 들어가니, 제출하려면 강의마다 내려받으세요." })];
  }

  function fillProgress(place) {
    const summary = element("div", {}, ...standing());
    const kept = element("p", { className: "clf-aside" }, "답은 이 브라우저에만 저장됩니다. 코드 문제는 노트북에서 채점하므로 세지 않습니다.");
    place.append(element("b", {}, "내 진도"), ...storageWarning(), summary, ...handInForm(), kept);
    addEventListener("clf-answer", () => summary.replaceChildren(...standing()));
  }

  // One question a generator, by lot, with numbers not yet met where there are any.
  function draw(wanted, count) {
    const tried = history();
    const names = Object.keys(practice).filter((name) => wanted(practice[name].lesson));
    return names.map((name) => [Math.random(), name]).sort(([a], [b]) => a - b).slice(0, count).map(([, generator]) => {
      const all = practice[generator].variants.map((_, seed) => ({ generator, seed }));
      return pick(all.filter((item) => !tried.has(keyOf(item)))) ?? pick(all);
    });
  }

  // The questions last dealt here, so that they are still there after a reload.
  function dealt(name, items) {
    try {
      if (items) localStorage.setItem(name, JSON.stringify(items));
      return JSON.parse(localStorage.getItem(name)).filter((item) => practice[item.generator]?.variants[item.seed]);
    } catch {
      return items ?? [];
    }
  }

  function drill(item, at) {
    const question = practice[item.generator].variants[item.seed];
    const wording = [element("b", {}, `연습 ${at + 1}. ${question.title}`), element("div", { innerHTML: question.text })];
    const node = element("div", { className: "clf-drill" }, ...wording, ...exerciseBox(item, question));
    node.dataset.item = keyOf(item);
    return node;
  }

  function fillPractice(place, at) {
    const name = `clf-practice ${location.pathname} ${at}`, sheet = element("div", {}, ...dealt(name).map(drill));
    const deal = (wanted) => () => sheet.replaceChildren(...dealt(name, draw(wanted, Number(place.dataset.n))).map(drill));
    const named = place.dataset.lessons.split(",").filter(Boolean).map(Number);
    const buttons = named.length
      ? [button("새 문제 받기", deal((lesson) => named.includes(lesson)))]
      : [button("기본 과정에서 새 문제 받기", deal((lesson) => lesson <= 5)), button("전체에서 새 문제 받기", deal(() => true))];
    place.append(row(...buttons), sheet);
  }

  document.querySelectorAll(".clf-progress").forEach(fillProgress);
  document.querySelectorAll(".clf-practice").forEach(fillPractice);
})();
