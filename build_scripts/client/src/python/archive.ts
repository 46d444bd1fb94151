/** A Blob passes to a worker without the page's thread reading it. */
export type Bytes = Blob | ArrayBuffer;

export const read = async (bytes: Bytes) => (bytes instanceof Blob ? bytes.arrayBuffer() : bytes);

/** Into a buffer of the size that a gzip ends with, which is a quarter quicker than through a `Response`. */
export async function unzip(pack: ArrayBuffer): Promise<ArrayBuffer> {
  const content = new Uint8Array(new DataView(pack).getUint32(pack.byteLength - 4, true));
  const chunks = new Response(pack).body?.pipeThrough(new DecompressionStream("gzip"));
  let filled = 0;
  const write = (chunk: Uint8Array) => {
    content.set(chunk, filled);
    filled += chunk.length;
  };
  await chunks?.pipeTo(new WritableStream({ write }));
  return content.buffer;
}

/** The files in an unzipped pack. `runtime/packs.py` describes the format. */
export function readArchive(buffer: ArrayBuffer): Map<string, Uint8Array<ArrayBuffer>> {
  const length = new DataView(buffer).getUint32(0, true);
  const index: [string, number][] = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, length)));
  const files = new Map<string, Uint8Array<ArrayBuffer>>();
  let start = 4 + length;
  for (const [path, size] of index) {
    files.set(path, new Uint8Array(buffer, start, size));
    start += size;
  }
  return files;
}
