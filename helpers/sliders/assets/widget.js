const STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

// After Shift+Enter JupyterLab scrolls to the next cell before this output has its height.
function keepInView(explorer) {
  const cell = explorer.closest(".jp-Cell");
  const justRun = [cell, cell?.nextElementSibling].some((one) => one?.classList.contains("jp-mod-active"));
  if (justRun) requestAnimationFrame(() => explorer.scrollIntoView({ block: "nearest" }));
}

// Takes the arrow keys before the slider does.
function listenForArrows(controls, move) {
  const onKey = (event) => {
    if (!STEPS[event.key] || !event.target.matches(".noUi-handle")) return;
    event.preventDefault();
    event.stopPropagation();
    move(STEPS[event.key]);
  };
  controls?.addEventListener("keydown", onKey, { capture: true });
}

export default {
  render({ model, el }) {
    let shown;
    const draw = () => (el.innerHTML = model.get("frames")[shown]);
    const show = (index) => {
      if (index === shown) return;
      shown = index;
      draw();
    };
    const follow = () => show(model.get("position"));
    // The picture first. Moving the slider wakes the server and the kernel, which on two cores delays the paint.
    const pick = (index) => {
      if (!(index in model.get("frames"))) return;
      show(index);
      requestAnimationFrame(() => setTimeout(moveSlider));
    };
    const moveSlider = () => {
      model.set("position", shown);
      model.save_changes();
    };
    model.on("change:position", follow);
    model.on("change:frames", draw);
    follow();
    listenForDrags(el, model.get("grips"), pick);
    // Only once it has a size is the picture inside its explorer.
    const laidOut = new ResizeObserver(() => {
      if (!el.offsetHeight) return;
      laidOut.disconnect();
      const explorer = el.closest(".clf-explorer");
      listenForArrows(explorer.querySelector(".clf-controls"), (step) => pick(shown + step));
      keepInView(explorer);
    });
    laidOut.observe(el);
  },
};
