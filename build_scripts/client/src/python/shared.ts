/** The Python that serves every demo, kept from page to page. */

import type { Page } from "../page.ts";
import { keepIdle, putToUse } from "./idle.ts";
import { Launcher } from "./launcher.ts";
import { Packs } from "./packs.ts";
import { Python } from "./python.ts";

let shared: { key: string; python: Python } | undefined;

/** A page that names other packs comes from a newer deploy, and never runs on the old ones. */
export function sharedPython({ assets, config }: Page): Python {
  const key = JSON.stringify([assets, config.packs, config.timeout]);
  if (shared?.key !== key) {
    shared?.python.stop();
    const launcher = new Launcher(new URL(config.bundles["whole-worker.js"], assets));
    shared = {
      key,
      python: new Python(new Packs(assets, config.packs, config.start), launcher, config.timeout),
    };
  }
  shared.python.packs.start = config.start;
  return shared.python;
}

const unused = { stop: () => shared?.python.rest() };

/** On a page with no demos it is only kept for a later one. */
export function keepShared(hasDemos: boolean): void {
  (hasDemos ? putToUse : keepIdle)(unused);
}

export function savingData(): boolean {
  return Boolean((navigator as { connection?: { saveData?: boolean } }).connection?.saveData);
}

/** Whether the page is a part of somebody else's. A SCORM package's frame is the reader's whole screen. */
export function framed(page: Page): boolean {
  return window.top !== window && page.config.frame !== "scorm";
}

/** Start the downloads while the page is still being read in. A frame may be far from the screen, and waits. */
export function preparePython(page: Page): void {
  const { firstRecording, startPython } = page.config;
  if (framed(page) || savingData()) return;
  if (firstRecording)
    sharedPython(page)
      .packs.get(firstRecording, true)
      .catch(() => {});
  if (startPython) sharedPython(page).warm();
}
