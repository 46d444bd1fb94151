/** One Python at build, which tells what its jobs look at. It starts from nothing, or as a copy of another. */

import { readFileSync, statSync, writeSync } from "node:fs";
import type { PyodideAPI } from "pyodide";
import type { PyProxy } from "pyodide/ffi";
import type { Start } from "../../page.ts";
import { connect, Engine, type Host, lend } from "../engine.ts";
import { type FileNode, Files } from "../files.ts";
import { Linker } from "../linker.ts";
import { type Instantiate, load, packedScripts, type Scripts } from "../loading.ts";
import {
  linkedScripts,
  nextFile,
  restoreFiles,
  restoring,
  type Snapshot,
  takeSnapshot,
} from "../snapshots.ts";
import { seedEntropy } from "./entropy.ts";
import { gunzip } from "./store.ts";
import { watchLibrary } from "./watching.ts";

/** The paths of the `packs`, and the folder of stored `bytecode`. */
export type Runtime = { packs: Record<string, string>; start: Start; bytecode: string };
/** A snapshot, with what its Python had looked at. */
export type Saved = Snapshot & { touched: Record<string, number> };

const MAX_PRINTED = 2_000;
const WALL_CLOCK = 0;
const PRELOADING = "explorable._jobs.build.preloading";

let scripts: ReturnType<Scripts> | undefined;
let interpreter: Promise<WebAssembly.Module> | undefined;
/** Every Python's files are views of these. */
const unzipped = new Map<string, ArrayBuffer>();

function unpacked(path: string): ArrayBuffer {
  const content = unzipped.get(path) ?? (gunzip(path).buffer as ArrayBuffer);
  unzipped.set(path, content);
  return content;
}

/** So that no page changes the library of the next. */
function copyOnWrite(fs: PyodideAPI["FS"]): void {
  const { open } = fs;
  fs.open = (path, flags, ...rest) => {
    const stream = open(path, flags, ...rest);
    const { node, isWrite } = stream as unknown as { node: FileNode; isWrite: boolean };
    if (isWrite && [...unzipped.values()].includes(node.contents?.buffer as ArrayBuffer))
      node.contents = node.contents.slice();
    return stream;
  };
}

/** Python holds the thread, so a stream might not send this in time. */
function progress(): void {
  try {
    writeSync(1, '"progress"\n');
  } catch {
    // The pipe is full, so the build has yet to read a sign of progress.
  }
}

export class Python {
  private engine!: Engine;
  private preloading!: PyProxy;
  private watcher!: PyProxy;
  private linker = new Linker();
  private read = new Set<string>();
  private touched: Record<string, number> = {};
  private said = { printed: "", warned: "" };
  /** Files with lower numbers come from the packs. */
  private firstFile = 0;
  /** What its preloads have looked for, as if they had run beside the page. */
  private assumed: string[] = [];

  static async start(runtime: Runtime, saved?: Saved): Promise<Python> {
    const python = new Python();
    const { packs, start } = runtime;
    const all = {
      ...start,
      imports: Object.keys(packs).filter((name) => !Object.values(start).includes(name)),
    };
    const host = python.host(runtime, saved);
    seedEntropy("start");
    python.engine = saved ? await python.resume(host, all, saved) : await Engine.start(host, all);
    python.preloading = python.engine.pyodide.pyimport(PRELOADING);
    if (!saved) python.preloading.begin(python.engine.session, python.engine.missing);
    python.watcher = python.preloading.watcher;
    return python;
  }

  private host({ packs, start, bytecode }: Runtime, saved?: Saved): Host {
    const instantiate: Instantiate = async (code, imports = {}) => {
      this.watchClock(imports);
      this.linker.watch(imports.env);
      interpreter ??= WebAssembly.compile(code);
      const module = await interpreter;
      return { module, instance: await WebAssembly.instantiate(module, imports) };
    };
    const linked = linkedScripts((text) => (scripts ??= packedScripts(text)), this.linker, saved);
    return {
      pack: async (name) => unpacked(packs[name]),
      load: (options) => load(unpacked(packs[start.interpreter]), linked, options, instantiate),
      print: (bytes, isError) => {
        const stream = isError ? "warned" : "printed";
        this.said[stream] = (this.said[stream] + Buffer.from(bytes)).slice(0, MAX_PRINTED);
      },
      progress,
      lacks() {},
      watch: (fs, files) => {
        this.firstFile = nextFile(fs);
        copyOnWrite(fs);
        watchLibrary(fs, files, bytecode, this.touched);
      },
    };
  }

  private async resume(host: Host, start: Start, saved: Saved): Promise<Engine> {
    let files!: Files;
    let lent!: Engine["lent"];
    this.touched = { ...saved.touched };
    const pyodide = await host.load({
      ...restoring(saved, () => lent),
      async fsInit(fs) {
        files = new Files(fs, host.lacks);
        const names = [start.stdlib, start.numpy, ...start.imports, start.course];
        for (const name of names) files.install(await host.pack(name));
        host.watch?.(fs, files);
        restoreFiles(saved, fs);
        lent = lend(host, fs, files);
      },
    });
    connect(host, pyodide);
    const [session, missing] = pyodide.pyimport(PRELOADING).resume();
    return new Engine(host, pyodide, files, lent, session, missing);
  }

  private watchClock(imports: WebAssembly.Imports): void {
    const asked = () => {
      try {
        if (!this.read.has("date:") && this.watcher?.is_in_course()) this.read.add("date:");
      } catch {
        // Compiled code has asked, at a moment when Python cannot be.
        this.read.add("date:");
      }
    };
    for (const functions of new Set(Object.values(imports))) {
      for (const name of ["clock_time_get", "emscripten_date_now"].filter((name) => name in functions)) {
        const original = functions[name] as (...given: number[]) => number;
        const watched = (...given: number[]) => {
          if ((given[0] ?? WALL_CLOCK) === WALL_CLOCK) asked();
          return original(...given);
        };
        functions[name] = Object.assign(watched, original);
      }
    }
  }

  get modules(): number {
    return this.preloading.count_modules();
  }

  /** Gives whether it has gone as it would have in a cell, unseen. Otherwise this Python is of no further use. */
  preload(statement: string): boolean {
    seedEntropy(statement);
    try {
      return this.preloading.preload(statement) && !this.said.printed && !this.said.warned;
    } catch {
      return false;
    }
  }

  save(): Saved | undefined {
    const snapshot = takeSnapshot(this.engine.pyodide, this.linker, this.engine.lent, this.firstFile);
    return snapshot && { ...snapshot, touched: { ...this.touched } };
  }

  /** Whether its preloads would have gone the same for a page in this `folder`, with these files. */
  suits(folder: string, files: string[]): boolean {
    const assumed: string | undefined = this.preloading.assumed(folder, JSON.stringify(files));
    this.assumed = JSON.parse(assumed ?? "[]");
    return assumed !== undefined;
  }

  /** A file's bytes come in only when it is opened, and what is written stays in memory. */
  mount(files: Record<string, string>, seed: string | null): void {
    for (const [path, real] of Object.entries(files)) {
      this.engine.files.standIn(path, statSync(real).size, (node, reads) => {
        if (!node.contents?.length) {
          node.contents = new Uint8Array(readFileSync(real));
          node.usedBytes = node.contents.length;
        }
        if (reads) this.read.add(`file:${path}`);
      });
    }
    seedEntropy(seed);
    this.preloading.end();
  }

  /** The job's steps, the last with its notes. That is undefined if it lacks a pack. */
  *run(request: string, afresh: boolean): Generator<object | undefined> {
    if (afresh) {
      this.watcher.forget();
      this.read.clear();
    }
    for (;;) {
      const answer = this.engine.step(0, request);
      if (!("text" in answer)) return yield undefined;
      const step = { text: answer.text, buffer: Buffer.from(answer.buffer).toString("base64") };
      if (!step.text.startsWith('{"result"')) return yield { ...step, ...this.notes() };
      yield step;
    }
  }

  private notes(): object {
    const [notes, { said, touched }] = [JSON.parse(this.watcher.notes()), this];
    this.said = { printed: "", warned: "" };
    return { ...notes, ...said, inputs: [...notes.inputs, ...this.assumed, ...this.read], touched };
  }
}
