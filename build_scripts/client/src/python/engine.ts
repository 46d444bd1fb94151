/** Pyodide with the kit's `Session` in it. The browser's workers and the build both run this. */

import type { PyodideAPI } from "pyodide";
import type { PyProxy } from "pyodide/ffi";
import type { Start } from "../page.ts";
import { Files } from "./files.ts";
import type { Options } from "./loading.ts";
import type { Reader } from "./reader.ts";
import type { Resuming } from "./resuming.ts";
import { undoing } from "./undoing.ts";
import { expanded } from "./zstandard.ts";

export type Host = {
  /** Start Pyodide with these options, and with whatever this host needs to find its files. */
  load(options: Options): Promise<PyodideAPI>;
  /** An unzipped pack. */
  pack(name: string): Promise<ArrayBuffer>;
  print(bytes: Uint8Array, isError: boolean): void;
  /** A job has got on, as to another module of the library, which starts its time afresh. */
  progress(): void;
  /** A cell's outputs have changed. Without this they come at its end. */
  show?(text: string, buffer: ArrayBuffer): void;
  /** A job has opened a file that is still in this pack. Nothing that it does from here on counts. */
  lacks(pack: string): void;
  /** In a browser. */
  reader?: Reader;
  resuming?: Resuming;
  /** For the build, before the kit is imported. Python then writes its bytecode. */
  watch?(fs: PyodideAPI["FS"], files: Files): void;
};

type Step = { text: string; buffer: ArrayBuffer } | { wanted: string[]; isSpoilt: boolean };

/** As `_jobs/answers.py` yields it. */
const WAITING = '{"result":{"waiting":true}}';

/** What a browser's snapshot holds. It must give the same on every page, and may run a second time. */
const IMPORT = `
import gc, json, os, sys, warnings
sys.dont_write_bytecode = not watched
sys.pycache_prefix = "/bytecode"
os.makedirs("/course", exist_ok=True)
os.chdir("/course")
sys.path[0] = "/course"
from explorable._jobs import host, wide_code
from explorable._jobs.downloads import ImportSigns, MissingModules
from explorable._jobs.session import Session
`;

const START = `
# Further packs have come.
sys.path_importer_cache.clear()
host.progress, host.show, host.not_carried = progress, show, not_carried
host.files, host.reader = files, reader
host.wrote = lambda path: host.files.wrote(path)
wide_code.install("/course", "/docs")
with open("/library.json") as file:
    missing = MissingModules(json.load(file))
host.has_package = missing.has_package
sys.meta_path.insert(0, ImportSigns(progress, set(missing.packs)))
# Pyodide would tell readers of a call that scikit-learn's threadpoolctl makes.
warnings.filterwarnings("ignore", "JsProxy.as_object_map")
# sitecustomize has held collections back. None need ever look at what has been imported.
gc.freeze()
gc.enable()
Session("/course/", "<your"), missing
`;

export function connect(host: Host, pyodide: PyodideAPI): void {
  const stream = (isError: boolean) => ({
    write(bytes: Uint8Array) {
      host.print(bytes, isError);
      return bytes.length;
    },
    isatty: true,
  });
  pyodide.setStdout(stream(false));
  pyodide.setStderr(stream(true));
  pyodide.setStdin({ error: true });
}

/** All that Python keeps of JavaScript's. The build's copies of a Python are lent their own. */
export function lend(host: Host, fs: PyodideAPI["FS"], files: Files): Record<string, unknown> {
  const show = host.show && ((text: string, bytes: PyProxy) => host.show?.(text, bytes.toJs().buffer));
  return {
    progress: host.progress,
    show,
    files: undoing(fs, files),
    reader: host.reader,
  };
}

export class Engine {
  static async start(host: Host, start: Start): Promise<Engine> {
    let files!: Files;
    const pyodide = await host.load({
      async fsInit(fs) {
        files = new Files(fs, host.lacks);
        files.install(await host.pack(start.stdlib));
        // Its compiled modules are linked again before Python runs.
        if (host.resuming?.isResumed) files.install(await host.pack(start.numpy));
      },
    });
    connect(host, pyodide);
    if (!host.resuming?.isResumed) files.install(await host.pack(start.numpy));
    pyodide.pyimport("numpy").destroy();
    // A snapshot must not hold the memory that expanding a package takes.
    const [sooner, later] = host.resuming ? [[], start.imports] : [start.imports, []];
    for (const name of [...sooner, start.course]) files.install(await host.pack(name));
    host.watch?.(pyodide.FS, files);
    const lent = lend(host, pyodide.FS, files);
    const globals = pyodide.toPy({ watched: Boolean(host.watch), not_carried: start.notCarried ?? {} });
    pyodide.runPython(IMPORT, { globals });
    host.resuming?.imported(pyodide);
    for (const name of later) files.install(expanded(pyodide, await host.pack(name)));
    for (const [name, value] of Object.entries(lent)) globals.set(name, value);
    if (host.reader) host.reader.pyodide = pyodide;
    const [session, missing] = pyodide.runPython(START, { globals });
    return new Engine(host, pyodide, files, lent, session, missing);
  }

  constructor(
    private host: Host,
    readonly pyodide: PyodideAPI,
    readonly files: Files,
    readonly lent: Record<string, unknown>,
    readonly session: PyProxy,
    readonly missing: PyProxy,
  ) {}

  /** One step of a job, as `wire.encode` wrote it; or the packs to add before the job starts again. */
  step(job: number, request: string): Step {
    return this.outcome(job, this.session.step(job, request));
  }

  /** The same, for a job that may wait for the reader or for a download. */
  async attend(job: number, request: string): Promise<Step> {
    const { reader } = this.host;
    for (;;) {
      const step = reader?.canWait
        ? this.outcome(job, await this.session.step.callPromising(job, request))
        : this.step(job, request);
      if (!("text" in step) || step.text !== WAITING) return step;
      await new Promise<void>((answered) => reader?.wait(Number.POSITIVE_INFINITY, answered));
    }
  }

  private outcome(job: number, encoded: PyProxy): Step {
    const [text, bytes] = take(encoded);
    const wanted = take(this.missing.take_wanted());
    if (!wanted.length) return { text, buffer: bytes.buffer };
    this.drop(job);
    return { wanted, isSpoilt: this.missing.is_spoilt };
  }

  drop(job: number): void {
    this.session.drop(job);
  }

  async add(names: string[]): Promise<void> {
    for (const name of names) {
      this.files.install(expanded(this.pyodide, await this.host.pack(name)));
      this.missing.arrived(name);
    }
  }
}

function take(proxy: PyProxy) {
  const value = proxy.toJs();
  proxy.destroy();
  return value;
}
