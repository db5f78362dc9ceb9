// A step is a slide with its first few fragments shown. The address keeps the step, so a reload stays in place.
const stage = document.querySelector("main");
const slides = [...stage.querySelectorAll("section")];
const steps = slides.flatMap((slide) =>
  Array.from({ length: slide.querySelectorAll(".fragment").length + 1 }, (_, shown) => ({ slide, shown })),
);
let at = 0;

function show(step) {
  at = Math.max(0, Math.min(step, steps.length - 1));
  const { slide, shown } = steps[at];
  slides.forEach((other) => (other.hidden = other !== slide));
  slide.querySelectorAll(".fragment").forEach((fragment, k) => fragment.classList.toggle("shown", k < shown));
  stage.querySelector("footer output").textContent = `${slides.indexOf(slide) + 1} / ${slides.length}`;
  history.replaceState(null, "", `#${at}`);

  // Fonts differ between computers: shrink a slide until it fits, then scale the stage to the window.
  const content = slide.firstElementChild;
  stage.style.zoom = content.style.zoom = 1;
  for (let percent = 98; percent > 30 && content.getBoundingClientRect().height > 640; percent -= 2) {
    content.style.zoom = percent / 100;
  }
  stage.style.zoom = Math.min(innerWidth / 1280, innerHeight / 720);
}

addEventListener("keydown", (event) => {
  const arrows = event.target.matches("input") ? {} : { ArrowRight: 1, ArrowLeft: -1 };
  const move = { " ": 1, PageDown: 1, PageUp: -1, ...arrows }[event.key];
  if (!move || event.altKey || event.metaKey) return;
  event.preventDefault();
  document.activeElement.blur();
  show(at + move);
});
document.getElementById("next").onclick = () => show(at + 1);
document.getElementById("back").onclick = () => show(at - 1);
for (const name of ["resize", "load"]) addEventListener(name, () => show(at));
show(Number(location.hash.slice(1)) || 0);
