/**
 * Starting a worker in the most isolated way that the host's Content-Security-Policy allows.
 *
 * One from a `data:` address has no origin, and so no access to the site's storage. It is also the one kind
 * that works on `file://` pages and in sandboxed frames. A page cannot read its policy, so each way is tried.
 */

import { t } from "../words.ts";
import { Failure } from "./failure.ts";
import { KeptSnapshot } from "./kept-snapshot.ts";

declare const WORKER_SOURCE: string;

/** What the policy forbids to come from `data:` addresses. */
export type Restriction = "none" | "scripts" | "workers";

const EMPTY_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);

const isolated = (source: string) => `data:text/javascript,${encodeURIComponent(source)}`;

/** Throws a failure that names the cause, before anything is downloaded in vain. */
export function requireWebAssembly(): void {
  if (typeof WebAssembly === "undefined") throw new Failure("forbidden", t("wasm_missing"));
  try {
    new WebAssembly.Instance(new WebAssembly.Module(EMPTY_MODULE));
  } catch {
    throw new Failure("forbidden", t("wasm_forbidden"));
  }
}

export class Launcher {
  /** What has been found out so far, which holds for the page's later workers too. */
  restriction: Restriction = "none";
  readonly snapshot = new KeptSnapshot();

  /** `whole` is the worker that has Pyodide's scripts built in. */
  constructor(readonly whole: URL) {}

  /** The next worker's address. It is a promise only where it has to be, since a busy page is slow to resume. */
  address(): string | Promise<string> {
    if (this.restriction === "none") return isolated(WORKER_SOURCE);
    if (this.restriction === "workers") return this.whole.href;
    return fetch(this.whole).then(async (response) => {
      if (!response.ok) throw new Error(response.statusText);
      return isolated(await response.text());
    });
  }

  /** Why the last way has failed too. The next try starts with it again, since the file may just not have come. */
  async refusal(): Promise<Failure> {
    const there = await fetch(this.whole, { cache: "reload" }).then(
      (response) => response.ok,
      // A sandboxed frame may not even ask.
      () => origin === "null",
    );
    return there
      ? new Failure("forbidden", t("worker_forbidden"))
      : new Failure("download", t("download_failed"));
  }
}
