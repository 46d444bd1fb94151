/** Bringing a page's demos to life, those on the screen first. */

import { all, button, one } from "../dom.ts";
import type { Page } from "../page.ts";
import { firstPacks } from "../python/packs.ts";
import { framed, keepShared, savingData, sharedPython } from "../python/shared.ts";
import { t } from "../words.ts";
import { Demo } from "./demo.ts";
import { dockControls } from "./dock.ts";
import { resumeOwnTables } from "./own-tables.ts";
import { share } from "./sharing.ts";
import { guardSliders } from "./touch.ts";

const mounted = new WeakMap<Page, Demo[]>();

export const demosOf = (page: Page) => mounted.get(page) ?? [];

function watch(figure: Element, margin: number, signal: AbortSignal, seen: (near: boolean) => void): void {
  const observer = new IntersectionObserver((entries) => seen(entries[entries.length - 1].isIntersecting), {
    rootMargin: `${margin}px`,
  });
  observer.observe(figure);
  signal.addEventListener("abort", () => observer.disconnect());
}

/** What every demo gets, whatever runs it. */
export function equip(demo: Demo, signal: AbortSignal): void {
  dockControls(demo.figure, signal);
  guardSliders(one(demo.figure, "form"));
  watch(demo.figure, 1200, signal, (near) => near && demo.fetchRecording());
}

export function mountDemos(page: Page): void {
  // Those among a cell's outputs are that cell's to run, if it can run.
  const figures = all(page.content, "figure[data-demo]:not([data-cell]:not([data-build-only]) *)");
  keepShared(figures.length > 0);
  if (!figures.length) return;
  const python = sharedPython(page);
  const demos = figures.map((figure) => new Demo(figure, python, python.packs, page.signal));
  mounted.set(page, demos);

  const startAll = () => {
    for (const demo of demos) demo.start();
  };
  let begun = false;
  const begin = async () => {
    begun = true;
    if (!savingData() || (await python.packs.stored())) return startAll();
    const label = t("start_python", {
      megabytes: Math.ceil(python.packs.size(firstPacks(python.start)) / 1e6),
    });
    for (const demo of demos) if (demo.dormant) demo.status.say(button(label, startAll, "ex-primary"));
  };

  for (const demo of demos) {
    // Where data is to be saved, only a setting that needs Python fetches it.
    demo.addEventListener("change", () => savingData() || demo.state === "recorded" || startAll());
    demo.addEventListener("retry", () => {
      for (const other of demos) if (other.state === "error" && !other.dormant) other.run();
      startAll();
    });
    // With Python here, the line is free for the recordings that will spare it.
    demo.addEventListener("ran", () => {
      // For `rendering/html/tags.html`.
      dispatchEvent(new Event("ex-answered"));
      startAll();
      for (const other of demos) if (other.state === "static") other.fetchRecording();
    });
    resumeOwnTables(demo.id, demo.form, page);
    demo.form.adoptEarlyChanges();
    demo.form.show({});
    if (demo.shared) share(demo, page);
    if (!demo.form.pristine) demo.run();
    equip(demo, page.signal);
    watch(demo.figure, 100, page.signal, (near) => {
      demo.onScreen = near;
      if (!begun && (near || !framed(page))) begin();
    });
  }
}
