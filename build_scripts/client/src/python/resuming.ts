/** A worker's side of the snapshot that a browser keeps: a Python that has imported the kit, and has run nothing else. */

import type { PyodideAPI } from "pyodide";
import { type Link, Linker } from "./linker.ts";
import { type Instantiate, load, type Options, type Scripts } from "./loading.ts";
import { linkedScripts, restoring, takeSnapshot } from "./snapshots.ts";

export type Started<Memory = ArrayBuffer> = { memory: Memory; links: Link[] };

/** A snapshot to resume from, or else whether to take one. */
export type Plan<Memory = ArrayBuffer> = Started<Memory> | boolean;

const RESUME = `
import sys
from explorable._jobs.generators import GENERATORS, reseed
reseed(*GENERATORS)
# Pyodide has added to the path once more.
del sys.path[0]
`;

export class Resuming {
  taken?: Started;
  private given?: ArrayBuffer;
  private takes = false;
  private linker = new Linker();

  get isResumed(): boolean {
    return Boolean(this.given);
  }

  load(plan: Plan, pack: ArrayBuffer, scripts: Scripts, options: Options, instantiate: Instantiate) {
    if (!plan) return load(pack, scripts, options, instantiate);
    const saved = plan === true ? undefined : { ...plan, memory: new Uint8Array(plan.memory) };
    [this.given, this.takes] = [saved?.memory.buffer, !saved];
    const restored = saved && restoring(saved, () => ({}));
    return load(
      pack,
      linkedScripts(scripts, this.linker, saved),
      { ...options, ...restored },
      (code, imports) => {
        this.linker.watch(imports?.env ?? {});
        return instantiate(code, imports);
      },
    );
  }

  /** Python has the kit, either way. */
  imported(pyodide: PyodideAPI): void {
    if (this.given) {
      pyodide.runPython(RESUME, { globals: pyodide.toPy({}) });
      // Pyodide would hold on to its bytes.
      structuredClone(this.given, { transfer: [this.given] });
    }
    const snapshot = this.takes && takeSnapshot(pyodide, this.linker, {}, Number.POSITIVE_INFINITY);
    if (snapshot) this.taken = { memory: snapshot.memory.buffer as ArrayBuffer, links: snapshot.links };
    this.linker.isWatching = false;
  }
}
