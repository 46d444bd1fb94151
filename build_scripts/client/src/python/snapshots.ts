/**
 * A Python as plain data, from which any number of copies can be made. Pyodide saves its memory, through options
 * that it keeps private. The rest is what JavaScript holds: files, compiled modules, and objects lent to Python.
 */

import type { PyodideAPI } from "pyodide";
import type { Emscripten, Link, Linker } from "./linker.ts";
import type { Options, Scripts } from "./loading.ts";

type FS = PyodideAPI["FS"];
type Node = { id: number; mode: number; contents: Record<string, Node> };
type Lent = Record<string, unknown>;
/** A path that ends in a slash is a folder. */
type Written = [path: string, data: Uint8Array];

type Linked = { memory: Uint8Array; links: Link[] };
export type Snapshot = Linked & { written: Written[]; folder: string };

const STANDARD_STREAMS = 3;
/** Stands for `undefined`, which Pyodide does not save. */
const NOTHING = {};

/** The number that the next file will get. */
export const nextFile = (fs: FS): number => Reflect.get(fs, "nextInode");

function* writtenSince(fs: FS, first: number, path: string, node: Node): Generator<Written> {
  for (const [name, child] of Object.entries(node.contents)) {
    const inner = `${path}/${name}`;
    if (["/bytecode", "/dev", "/proc"].includes(inner)) continue;
    const isFolder = fs.isDir(child.mode);
    if (child.id >= first) yield isFolder ? [`${inner}/`, new Uint8Array()] : [inner, fs.readFile(inner)];
    if (isFolder) yield* writtenSince(fs, first, inner, child);
  }
}

/** Pyodide takes it that Python also holds the parts of an event loop, which `runtime/sitecustomize.py` puts off. */
function expectLess({ API }: Emscripten): void {
  API.getExpectedKeys = () => [null, API.config.jsglobals, API.public_api];
}

/** Each of these objects and their members, with the names that lead to it. */
function named(lent: Lent): Map<unknown, string[]> {
  const found = new Map<unknown, string[]>([[NOTHING, [""]]]);
  for (const [name, owner] of Object.entries(lent)) {
    found.set(owner, [name]);
    for (const [key, member] of Object.entries(owner ?? {})) found.set(member, [name, key]);
  }
  return found;
}

/**
 * It has the files from the number `first` on. There is none of a Python that holds what no copy could be given: an
 * open file, an object of JavaScript's that is not `lent`, or a function that the linker has not made.
 */
export function takeSnapshot(
  pyodide: PyodideAPI,
  linker: Linker,
  lent: Lent,
  first: number,
): Snapshot | undefined {
  const { FS } = pyodide;
  const streams: unknown[] = Reflect.get(FS, "streams");
  if (streams.slice(STANDARD_STREAMS).some(Boolean) || !linker.isComplete) return undefined;
  const names = named(lent);
  const serializer = (value: unknown) => {
    if (!names.has(value)) throw new RangeError("This object was not lent");
    return names.get(value);
  };
  const { module } = linker;
  const held = module.__hiwire_get;
  expectLess(module);
  module.API.config._makeSnapshot = true;
  module.__hiwire_get = (place) => (held(place) === undefined ? NOTHING : held(place));
  try {
    const root = FS.lookupPath("/", {}).node as unknown as Node;
    const written = [...writtenSince(FS, first, "", root)];
    return {
      memory: pyodide.makeMemorySnapshot({ serializer }),
      links: [...linker.links],
      written,
      folder: FS.cwd(),
    };
  } catch {
    return undefined;
  } finally {
    module.__hiwire_get = held;
  }
}

/** The options with which Pyodide starts as that Python. Its files must be there by the end of `fsInit`. */
export function restoring({ memory }: Linked, lent: () => Lent): Options {
  const lookUp = (names: string[]) => names.reduce((owner, name) => owner[name] as Lent, lent());
  return { _loadSnapshot: memory, _snapshotDeserializer: lookUp };
}

export function restoreFiles({ written, folder }: Snapshot, fs: FS): void {
  for (const [path, data] of written) {
    if (path.endsWith("/")) fs.mkdirTree(path);
    else fs.writeFile(path, data);
  }
  fs.chdir(folder);
}

/** Before Pyodide puts the memory back, and runs Python in it. */
function restoreLinks({ memory, links }: Linked, linker: Linker): void {
  // After a header, whose second number is its length.
  const heap = memory.subarray(new DataView(memory.buffer, memory.byteOffset).getUint32(4, true));
  expectLess(linker.module);
  if (heap.length > linker.module.HEAPU8.length) linker.module.growMemory(heap.length);
  linker.module.HEAPU8.set(heap);
  linker.repeat(links);
}

/** These scripts, which give the linker their module, and link into it what was `saved`. */
export function linkedScripts(scripts: Scripts, linker: Linker, saved?: Linked): Scripts {
  return async (text) => {
    const { loadPyodide, createPyodideModule } = await scripts(text);
    const create: Options["createPyodideModule"] = async (settings) => {
      // The settings become the module, which Python links with as it starts.
      linker.module = settings as unknown as Emscripten;
      const module = await createPyodideModule?.(settings);
      if (saved) restoreLinks(saved, linker);
      return module as NonNullable<typeof module>;
    };
    return { loadPyodide, createPyodideModule: create };
  };
}
