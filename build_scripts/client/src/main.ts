/** The client's entry. Each page's content starts with this script, so instant navigation runs it again. */

import { mountCells } from "./cells/mount.ts";
import { mountSources } from "./code/source.ts";
import { mountDemos } from "./demo/mount.ts";
import { mountOwnTables } from "./demo/own-tables.ts";
import { mountGuest } from "./embed/guest.ts";
import { mountSnippets } from "./embed/snippet.ts";
import { reloadIfStale } from "./freshness.ts";
import { mountGradebooks } from "./gradebook/gradebook.ts";
import { mountKeyboard } from "./keyboard.ts";
import { mountMaths } from "./maths/load.ts";
import { mountNavigation, onNavigation } from "./navigation.ts";
import { mountSaving } from "./offline/saving.ts";
import { mountSharedRecord } from "./offline/shared-record.ts";
import { mountOutputs } from "./outputs/mount.ts";
import { mountOverflow } from "./overflow.ts";
import { type Page, readPage } from "./page.ts";
import { mountPresenting } from "./present/present.ts";
import { mountScores } from "./progress/scores.ts";
import { preparePython } from "./python/shared.ts";
import { mountQuestions } from "./questions/question.ts";
import { mountReview } from "./questions/review.ts";
import { mountPackage } from "./scorm/lesson.ts";
import { mountTasks } from "./tasks/mount.ts";
import { mountTransfer } from "./transfer/controls.ts";
import { mountPersistence } from "./transfer/persistence.ts";
import { mountWidgets } from "./widgets/mount.ts";
import { useWords } from "./words.ts";
import { mountWorksheet } from "./worksheet/worksheet.ts";

declare global {
  interface Window {
    explorable?: { source: string; enter(script: HTMLScriptElement): void };
  }
}

/** Each sets up its part of a page, in this order. */
const FEATURES: ((page: Page) => void)[] = [
  mountPackage,
  mountSharedRecord,
  mountGuest,
  mountKeyboard,
  mountNavigation,
  mountOverflow,
  mountMaths,
  mountQuestions,
  mountScores,
  mountReview,
  mountTransfer,
  mountPersistence,
  mountGradebooks,
  mountWorksheet,
  mountOutputs,
  mountOwnTables,
  mountDemos,
  mountCells,
  mountWidgets,
  mountSources,
  mountTasks,
  mountPresenting,
  mountSnippets,
  mountSaving,
  reloadIfStale,
];

let leaving = new AbortController();

function enter(script: HTMLScriptElement): void {
  // A page's script may arrive after the reader has left that page, and must not end the one that they are on.
  if (!script.isConnected) return;
  leaving.abort();
  const current = new AbortController();
  leaving = current;
  const page = readPage(script, current.signal);
  useWords(page.config.words);
  preparePython(page);

  const mount = () => {
    onNavigation(page, () => script.isConnected || current.abort());
    for (const feature of FEATURES) {
      try {
        feature(page);
      } catch (error) {
        reportError(error);
      }
    }
  };
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", mount);
  else mount();
}

const script = document.currentScript as HTMLScriptElement;
window.explorable ??= { source: script.src, enter };
// A different client means that the site was deployed again, and this page may need the new one.
if (window.explorable.source !== script.src) location.reload();
// From a fresh stack. Developer tools note the stack of a new worker, and for that would parse this whole file again.
else queueMicrotask(() => window.explorable?.enter(script));
