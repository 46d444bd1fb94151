/**
 * Handing a kept Python to its worker takes a few short turns of the page's thread. The theme's script follows the
 * content and takes a long one, so the parser pauses between the two. All scripts still run in their order.
 */

import { mayHaveKept } from "./packs.ts";

const MOST_MS = 100;

let isDone = () => true;

export function pauseUntil(handedOver: Promise<unknown>): void {
  if (!mayHaveKept()) return;
  let end = 0;
  isDone = () => {
    end ||= performance.now() + MOST_MS;
    return performance.now() > end;
  };
  handedOver.then(() => {
    isDone = () => true;
  });
}

/** From a script that the parser waits for. It can wait only for another, which comes here again. */
export function pause(): void {
  if (document.readyState === "loading" && !isDone()) {
    const address = URL.createObjectURL(new Blob(["explorable.pause()"], { type: "text/javascript" }));
    document.write(`<script src="${address}" onerror="this.remove()"></script>`);
  }
  document.currentScript?.remove();
}
