/** Undoing a dense pack's Zstandard, which browsers do not offer, with the library that Python has for it. */

import type { PyodideAPI } from "pyodide";

const MAGIC = 0xfd2fb528;

type Library = {
  HEAPU8: Uint8Array<ArrayBuffer>;
  _malloc(bytes: number): number;
  _free(address: number): void;
  _ZSTD_getFrameContentSize(from: number, bytes: number): bigint;
  _ZSTD_decompress(to: number, room: number, from: number, bytes: number): number;
};

/** The archive in an unzipped pack. Python's imports go on to use the memory that this takes. */
export function expanded(pyodide: PyodideAPI, pack: ArrayBuffer): ArrayBuffer {
  if (new DataView(pack).getUint32(0, true) !== MAGIC) return pack;
  const library = (pyodide as unknown as { _module: Library })._module;
  const allocate = (bytes: number) => {
    const address = library._malloc(bytes);
    if (!address) throw new RangeError("Out of memory");
    return address;
  };
  const from = allocate(pack.byteLength);
  library.HEAPU8.set(new Uint8Array(pack), from);
  const size = Number(library._ZSTD_getFrameContentSize(from, pack.byteLength));
  const to = allocate(size);
  if (library._ZSTD_decompress(to, size, from, pack.byteLength) !== size)
    throw new Error("A pack is damaged");
  const archive = library.HEAPU8.slice(to, to + size);
  library._free(to);
  library._free(from);
  return archive.buffer;
}
