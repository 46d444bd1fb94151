/** Files in the shared cache, which several processes read and write at once. */

import { createHash, randomUUID } from "node:crypto";
import { appendFileSync, readdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

const CHECKSUM_BYTES = 20;

const checksum = (parts: Uint8Array[]) =>
  parts.reduce((sum, part) => sum.update(part), createHash("sha1")).digest();

/** These `parts` end to end, and then their checksum, so that a damaged entry is made again. */
export function store(path: string, ...parts: Uint8Array[]): void {
  const scratch = `${path}.${randomUUID()}`;
  try {
    for (const part of [...parts, checksum(parts)]) appendFileSync(scratch, part);
    renameSync(scratch, path);
  } catch {
    // Another Python has stored the same, and Windows will not replace it while it is read.
    rmSync(scratch, { force: true });
  }
}

/** Into the start of a buffer of its own. A gzip ends with its content's size. */
export function gunzip(path: string): Buffer {
  const zipped = readFileSync(path);
  return gunzipSync(zipped, {
    chunkSize: Math.min(zipped.readUInt32LE(zipped.length - 4), 2 ** 30) + Buffer.poolSize,
  });
}

export function stored(path: string): Buffer | undefined {
  try {
    const entry = readFileSync(path);
    const data = entry.subarray(0, -CHECKSUM_BYTES);
    return checksum([data]).equals(entry.subarray(-CHECKSUM_BYTES)) ? data : undefined;
  } catch {
    return undefined;
  }
}

export function markUsed(path: string): void {
  try {
    utimesSync(path, new Date(), new Date());
  } catch {
    // Another process has removed it.
  }
}

/** Removes the files that were used longest ago, until the rest fit. */
export function trim(folder: string, bytes: number): void {
  const files = readdirSync(folder).flatMap((name) => {
    const found = statSync(join(folder, name), { throwIfNoEntry: false });
    return found ? [{ path: join(folder, name), size: found.size, used: found.mtimeMs }] : [];
  });
  let room = bytes;
  for (const { path, size } of files.sort((one, other) => other.used - one.used)) {
    room -= size;
    try {
      if (room < 0) rmSync(path);
    } catch {
      // Another process is reading it, or has removed it.
    }
  }
}
