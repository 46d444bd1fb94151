/** Keeping a demo's controls on the screen together with its picture. `styles/dock.css` does the rest. */

import { all, one } from "../dom.ts";
import { reveal } from "../scrolling.ts";

/** The theme's header, and a little air. */
const HEADER_PX = 60;

/** Scroll the first control that is cut off to the top, with its group's name. From the end, start again. */
function turnPage(fields: Element): void {
  const { top, bottom } = fields.getBoundingClientRect();
  const next = all(fields, ".ex-control").find(
    (control) => control.getBoundingClientRect().bottom > bottom + 2,
  );
  const start = (next?.matches(".ex-group-name + *") ? next.parentElement : next)?.getBoundingClientRect()
    .top;
  const step = start === undefined ? -fields.scrollTop : start - top - 6;
  fields.scrollBy(0, next && step < 20 ? fields.clientHeight : step);
}

/** Bring each new message into view. The page itself scrolls only for a reader who is at the demo. */
function showMessages(figure: HTMLElement, dock: HTMLElement, signal: AbortSignal): void {
  const observer = new MutationObserver((changes) => {
    const touched = changes.flatMap(({ target, addedNodes }) => [target, ...addedNodes]);
    for (const message of all(dock, ".ex-refusal, .ex-notice:not(:empty)")) {
      if (!touched.includes(message)) continue;
      const [fields, { top, bottom }] = [message.closest(".ex-fields"), message.getBoundingClientRect()];
      const room = fields?.getBoundingClientRect();
      if (room) fields?.scrollBy(0, Math.min(top - room.top, Math.max(0, bottom + 8 - room.bottom)));
      const stage = one(figure, ".ex-stage").getBoundingClientRect();
      if (dock.matches(":focus-within, :hover") && stage.bottom > 0 && stage.top < innerHeight)
        reveal(message);
    }
  });
  observer.observe(dock, { childList: true, subtree: true });
  signal.addEventListener("abort", () => observer.disconnect());
}

export function dockControls(figure: HTMLElement, signal: AbortSignal): void {
  const [stage, scene, dock, actions] = ["stage", "scene", "dock", "actions"].map((name) =>
    one(figure, `.ex-${name}`),
  );
  const fields = figure.querySelector<HTMLElement>(".ex-fields");
  const more = one(figure, "[data-action=more]");
  const shade = () => {
    if (!fields) return;
    more.hidden = fields.scrollHeight <= fields.clientHeight + 2;
    fields.toggleAttribute("data-more", fields.scrollTop + fields.clientHeight < fields.scrollHeight - 2);
  };
  fields?.addEventListener("scroll", shade, { passive: true });
  more.addEventListener("click", () => fields && turnPage(fields));

  showMessages(figure, dock, signal);

  let frame = 0;
  const measure = () => {
    // Each variable goes only where it is used, since all that inherits it is styled again.
    fields?.style.setProperty("--ex-taken", `${HEADER_PX + scene.offsetHeight + actions.offsetHeight + 4}px`);
    const isPinned = stage.offsetHeight > innerHeight - HEADER_PX;
    if (isPinned) scene.style.setProperty("--ex-dock-height", `${dock.offsetHeight}px`);
    figure.toggleAttribute("data-pinned", isPinned);
    shade();
  };
  // In the next frame, since this changes the sizes that are being observed.
  const resized = () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(measure);
  };
  const observer = new ResizeObserver(resized);
  for (const element of [scene, dock]) observer.observe(element);
  addEventListener("resize", resized, { signal });
  signal.addEventListener("abort", () => observer.disconnect());
}
