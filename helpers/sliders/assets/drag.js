// Calls pick with the nearest position as a pointer presses or drags in one of the view's panels.
// grips[k] says where each position is in panel k, as a share of its width, so any scaling of the page cancels out.
function listenForDrags(view, grips, pick) {
  let press = null;
  const follow = (event) => {
    // Looked up each time, because every pick replaces the frame.
    const box = view.querySelector(`[data-grip="${press.panel}"]`).getBoundingClientRect();
    const distances = grips[press.panel].map((place) => Math.abs(place - (event.clientX - box.left) / box.width));
    pick(distances.indexOf(Math.min(...distances)));
  };
  view.classList.add("clf-draggable");
  view.addEventListener("pointerdown", (event) => {
    const panel = event.target.closest("[data-grip]")?.dataset.grip;
    if (panel === undefined || event.button !== 0 || !event.isPrimary) return;
    // A finger may be starting to scroll: wait until it goes sideways or lifts.
    press = { panel, x: event.clientX, y: event.clientY, dragging: event.pointerType === "mouse" };
    view.setPointerCapture(event.pointerId);
    if (press.dragging) follow(event);
  });
  view.addEventListener("pointermove", (event) => {
    if (!press || !event.isPrimary) return;
    press.dragging ||= Math.abs(event.clientX - press.x) > Math.abs(event.clientY - press.y) + 3;
    if (press.dragging) follow(event);
  });
  view.addEventListener("pointerup", (event) => {
    if (press && event.isPrimary) follow(event);
    press = null;
  });
  view.addEventListener("pointercancel", () => (press = null));
}
