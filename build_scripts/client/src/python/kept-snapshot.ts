/** The page's side of `resuming.ts`. An origin keeps one snapshot, the latest, since each takes about 30 MB. */

import { CAN_WAIT } from "./messages.ts";
import { mayHaveKept } from "./packs.ts";
import type { Plan, Started } from "./resuming.ts";

const CACHE = "explorable-snapshot";
const LINKS = "explorable-links";

export class KeptSnapshot {
  private key = "";
  private isSuspect = false;
  private isRefused = false;

  /** For the next worker, which is made from these `files`, each named by its content. */
  async plan(files: string[]): Promise<Plan<Blob>> {
    // Python's memory also has what it has found out about the browser.
    this.key = `/snapshot?${encodeURIComponent(String([...files, navigator.userAgent, CAN_WAIT]))}`;
    try {
      const kept = !this.isSuspect && mayHaveKept() && (await caches.match(this.key, { cacheName: CACHE }));
      if (kept) return { links: JSON.parse(kept.headers.get(LINKS) ?? ""), memory: await kept.blob() };
    } catch {
      // Python starts afresh.
    }
    return !this.isRefused;
  }

  async keep({ memory, links }: Started): Promise<void> {
    try {
      await caches.delete(CACHE);
      const store = await caches.open(CACHE);
      await store.put(this.key, new Response(memory, { headers: { [LINKS]: JSON.stringify(links) } }));
      this.isSuspect = false;
    } catch {
      this.isRefused = true;
    }
  }

  distrust(): void {
    this.isSuspect = true;
  }
}
