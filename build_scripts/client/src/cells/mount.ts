/** Bringing a page's cells to life. No Python is fetched until the reader turns to one. */

import { link } from "../code/report.ts";
import { all, one, setText } from "../dom.ts";
import type { Page } from "../page.ts";
import type { Failure } from "../python/failure.ts";
import { framed, savingData } from "../python/shared.ts";
import { t } from "../words.ts";
import { AddedCells } from "./added.ts";
import { Cell } from "./cell.ts";
import { mountGiving } from "./files.ts";
import { type Kernel, kernelOf } from "./kernel.ts";
import { offerNotebook } from "./notebook.ts";
import { Blocked, isBlank } from "./steps.ts";
import { rehomeEdits } from "./strays.ts";

export function mountCells(page: Page): void {
  const [kernel, bar] = [kernelOf(page), page.content.querySelector<HTMLElement>("ex-cells")];
  if (!kernel) return;
  const cells = all(page.content, "[data-cell], [data-unseen-cell]").map(
    (root) => new Cell(page, root, kernel),
  );
  kernel.steps.push(...cells);
  rehomeEdits(
    page,
    cells.filter((cell) => cell.editable),
  );
  warmWhileRead(page, kernel);
  if (!bar) return;
  mountBar(page, bar, kernel);
  const status = one(bar, ".ex-cell-status");
  mountGiving(kernel, bar, status);
  if (page.content.querySelector("[data-cell]")) new AddedCells(page, kernel, cells, status);
  offerNotebook(page, one(bar, ":scope > a"), () => kernel.steps as Cell[]);
}

/** Only for the tab that shows. Its demos come first, and a frame may be one of many, far from the screen. */
function warmWhileRead(page: Page, kernel: Kernel): void {
  if (savingData() || framed(page)) return;
  const { signal } = page;
  const begin = () => {
    document.addEventListener("visibilitychange", () => (document.hidden ? kernel.cool() : kernel.warm()), {
      signal,
    });
    kernel.warm();
  };
  if (page.config.startPython) addEventListener("ex-answered", begin, { once: true, signal });
  else begin();
}

function told(failure: Failure): (string | Node)[] {
  if (!(failure instanceof Blocked)) return [failure.message];
  return [`${t("cells_failed")} `, link(t("cell_show_error"), () => (failure.step as Cell).visit())];
}

function mountBar(page: Page, bar: HTMLElement, kernel: Kernel): void {
  const [run, stop, restart] = ["run", "stop", "restart"].map((name) => one(bar, `[data-action=${name}]`));
  const status = one(bar, ".ex-cell-status");
  let [running, said] = [false, [] as (string | Node)[]];
  const show = () => {
    if (!kernel.busy && stop === document.activeElement) run.focus();
    stop.hidden = !kernel.busy;
    page.content.toggleAttribute("data-ex-running-all", running);
    restart.setAttribute("aria-disabled", String(!kernel.used));
    if (running) setText(status, kernel.delay || t("code_running"));
    else status.replaceChildren(...said);
  };
  kernel.addEventListener("change", () => {
    if (kernel.busy) said = [];
    if (!kernel.used) for (const cell of kernel.steps as Cell[]) cell.forget();
    show();
  });

  run.addEventListener("click", async () => {
    if (running) return;
    running = true;
    const cells = (kernel.steps as Cell[]).filter((cell) => !isBlank(cell));
    const works = kernel.runEach(cells);
    for (const [index, cell] of cells.entries()) cell.await(works[index]);
    const failure = (await Promise.allSettled(works)).find((one) => one.status === "rejected")?.reason;
    said = failure ? told(failure) : [t("cells_done")];
    running = false;
    show();
  });
  stop.addEventListener("click", () => kernel.stop());
  restart.addEventListener("click", () => {
    if (!kernel.used) return;
    kernel.restart();
    said = [t("cells_restarted")];
    show();
    kernel.prepare();
  });
}
