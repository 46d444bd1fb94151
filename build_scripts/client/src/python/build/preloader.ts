/**
 * Giving each page a Python of its own, without starting one from nothing. A snapshot is named by the runtime and
 * the preloads that it has run. It has seen none of a course's files or code, so all courses can share it.
 */

import { createHash } from "node:crypto";
import { basename, join } from "node:path";
import process from "node:process";
import { deserialize, serialize } from "node:v8";
import { Python, type Runtime, type Saved } from "./python.ts";
import { markUsed, store, stored, trim } from "./store.ts";

const MAX_STORED_BYTES = 1e9;
/** Fewer are imported in less time than a snapshot takes to write. */
const LEAST_MODULES = 100;

/** The memory comes first, after its length, since Pyodide needs it to start at a multiple of four. */
function encode({ memory, ...rest }: Saved): Uint8Array[] {
  return [new Uint8Array(Uint32Array.of(memory.length).buffer), memory, serialize(rest)];
}

function decode(data: Buffer): Saved {
  const end = 4 + data.readUInt32LE();
  return { ...deserialize(data.subarray(end)), memory: data.subarray(4, end) };
}

export class Preloader {
  /** The last that was read or written, since the next page most often needs the same. */
  private last?: { path: string; saved: Saved };
  /** One that has run these `preloads` ahead of time. */
  private spare?: { preloads: string; python: Python };

  /** `program` names the version of this code. */
  constructor(
    private runtime: Runtime,
    private folder: string,
    private program: string,
  ) {}

  async prepare(preloads: string[]): Promise<void> {
    this.spare = { preloads: String(preloads), python: await this.preloaded(preloads) };
  }

  /** It has run as many of the `preloads` as no file of the page's would have changed. */
  async pythonFor(preloads: string[], folder: string, files: string[]): Promise<Python> {
    const python = await this.preloaded(preloads);
    const suits = python.suits(folder, files) || !preloads.length;
    return suits ? python : this.pythonFor(preloads.slice(0, -1), folder, files);
  }

  private async preloaded(preloads: string[]): Promise<Python> {
    const { spare } = this;
    this.spare = undefined;
    if (spare?.preloads === String(preloads)) return spare.python;
    let [python, done] = await this.nearest(preloads);
    for (let { modules } = python; done < preloads.length; done++) {
      if (!python.preload(preloads[done])) return this.preloaded(preloads.slice(0, done));
      if (python.modules - modules >= LEAST_MODULES) {
        this.keep(python, preloads.slice(0, done + 1));
        modules = python.modules;
      }
    }
    return python;
  }

  /** With how many of the `preloads` it has run. */
  private async nearest(preloads: string[]): Promise<[Python, number]> {
    for (let done = preloads.length; done >= 0; done--) {
      const path = this.pathOf(preloads.slice(0, done));
      const data = this.last?.path === path ? undefined : stored(path);
      if (data) this.last = { path, saved: decode(data) };
      if (this.last?.path !== path) continue;
      markUsed(path);
      // If some package cannot be linked a second time, importing it does as well.
      const copy = await Python.start(this.runtime, this.last.saved).catch(() => undefined);
      if (copy) return [copy, done];
    }
    const python = await Python.start(this.runtime);
    // IPython comes next, and has a snapshot anyway.
    if (!preloads.length) this.keep(python, []);
    return [python, 0];
  }

  private keep(python: Python, preloads: string[]): void {
    const saved = python.save();
    if (!saved) return;
    this.last = { path: this.pathOf(preloads), saved };
    store(this.last.path, ...encode(saved));
    trim(this.folder, MAX_STORED_BYTES);
  }

  private pathOf(preloads: string[]): string {
    // A pack is named by its content.
    const packs = Object.values(this.runtime.packs).map((path) => basename(path));
    const named = JSON.stringify([this.program, process.versions.v8, packs, preloads]);
    return join(this.folder, createHash("sha256").update(named).digest("hex").slice(0, 32));
  }
}
