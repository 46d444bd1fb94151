/** What a worker that runs Python does. It fetches nothing: the page hands it the packs. */

import { expose, transfer } from "comlink";
import type { Start } from "../page.ts";
import { type Bytes, read, readArchive, unzip } from "./archive.ts";
import { Engine, type Host } from "./engine.ts";
import type { Options, Scripts } from "./loading.ts";
import type { FromWorker } from "./messages.ts";
import { Reader } from "./reader.ts";
import { type Plan, Resuming } from "./resuming.ts";

/** A job's printing stops being sent on at either limit. */
const MAX_CHARACTERS = 20_000;
const MAX_WRITES = 1_000;

/** As `_jobs/session.py` writes its answers. */
const [RESULT, DONE] = ['{"result"', '{"done":true}'];

/** Imports make hundreds of signs of progress a second, and each message wakes the page. */
const PROGRESS_EVERY_MS = 50;
/** The real one, which a `Tape` may replace. */
const now = performance.now.bind(performance);
let progressDue = 0;

const send = (message: FromWorker, moved: Transferable[] = []) => postMessage(message, { transfer: moved });
const told: Pick<Host, "progress" | "show" | "lacks"> = {
  progress() {
    if (now() < progressDue) return;
    progressDue = now() + PROGRESS_EVERY_MS;
    send({ type: "progress" });
  },
  show: (text, buffer) => send({ type: "shown", text, buffer }, [buffer]),
  lacks: (pack) => send({ type: "lacks", pack }),
};
const broken = (error: unknown) => send({ type: "broken", message: String(error) });

type Delivery = {
  pack: Promise<ArrayBuffer>;
  deliver(pack: ArrayBuffer): void;
  unzipped?: Promise<ArrayBuffer>;
};

const deliveries = new Map<string, Delivery>();
function delivery(name: string): Delivery {
  let deliver = (_: ArrayBuffer) => {};
  const pack = new Promise<ArrayBuffer>((resolve) => {
    deliver = resolve;
  });
  const known = deliveries.get(name) ?? { pack, deliver };
  deliveries.set(name, known);
  return known;
}

function pack(name: string): Promise<ArrayBuffer> {
  const known = delivery(name);
  known.unzipped ??= known.pack.then(unzip).catch((error) => {
    send({ type: "damaged" });
    throw error;
  });
  return known.unzipped;
}

const decoder = new TextDecoder();
let memory: WebAssembly.Memory | undefined;
let printed = { job: -1, characters: 0, writes: 0 };

function print(bytes: Uint8Array): void {
  const room = MAX_CHARACTERS - printed.characters;
  if (room <= 0 || printed.writes >= MAX_WRITES) return;
  const text = decoder.decode(bytes.slice(0, room), { stream: true });
  printed.characters += Math.min(bytes.length, room);
  printed.writes += 1;
  const full = bytes.length >= room || printed.writes >= MAX_WRITES;
  send({ type: "output", text: full ? `${text}\n…\n` : text });
}

const resuming = new Resuming();
let follow: (plan: Plan) => void;
const planned = new Promise<Plan>((resolve) => {
  follow = resolve;
});

async function begin(scripts: Scripts, start: Start, options: Options): ReturnType<Host["load"]> {
  const interpreter = await pack(start.interpreter);
  deliveries.delete(start.interpreter);
  // The browser compiles it on other threads, while this one reads Pyodide's scripts.
  const compiled = WebAssembly.compile(readArchive(interpreter).get("pyodide.asm.wasm") as BufferSource);
  const allowed: Scripts = (text) =>
    scripts(text).catch((error) => {
      send({ type: "forbidden" });
      throw error;
    });
  return resuming.load(await planned, interpreter, allowed, options, (_, imports) => {
    const instance = compiled.then(async (module) => ({
      module,
      instance: await WebAssembly.instantiate(module, imports),
    }));
    // This thread is idle while the browser compiles it, so it unzips the other packs then.
    Promise.allSettled([start.stdlib, start.numpy, ...start.imports, start.course].map(pack));
    // Pyodide only logs this failure, such as a phone's lack of memory, and would then wait for ever.
    instance.then(({ instance }) => {
      memory = Object.values(instance.exports).find((item) => item instanceof WebAssembly.Memory);
    }, broken);
    return instance;
  });
}

export type Service = ReturnType<typeof serve>;

export function serve(scripts: Scripts) {
  let engine: Engine;
  const reader = new Reader(
    (question) => send({ type: "asks", question }),
    (packs) => send({ type: "wants", packs }),
  );
  const service = {
    deliver: async (name: string, given: Bytes) => delivery(name).deliver(await read(given)),
    plan: async (plan: Plan<Bytes>) =>
      follow(typeof plan === "boolean" ? plan : { ...plan, memory: await read(plan.memory) }),
    async start(start: Start) {
      const host: Host = {
        pack,
        print,
        reader,
        resuming,
        ...told,
        load: (options) => begin(scripts, start, options),
      };
      engine = await Engine.start(host, start);
      const { taken } = resuming;
      return taken && transfer(taken, [taken.memory]);
    },
    add: (names: string[]) => engine.add(names),
    setUploads: (kept: string[], added: [string, ArrayBuffer][]) => engine.files.setUploads(kept, added),
    // A job may be dropped before Python has started.
    drop: (job: number) => engine?.drop(job),
    fetched: () => reader.fetched(),
    reply: (text: string) => reader.reply(text),
    interrupt: (job: number) => reader.stop(job),
    /** To go `through` is to take all of the job's steps, and give its last result. */
    async step(job: number, request: string, attended: boolean, through: boolean) {
      // A job that starts over after each answer prints it all again.
      if (printed.job !== job || attended) printed = { job, characters: 0, writes: 0 };
      reader.job = job;
      let answer = await engine.attend(job, request);
      let last: { text: string; buffer: ArrayBuffer } | undefined;
      while (through && "text" in answer && answer.text.startsWith(RESULT))
        [last, answer] = [answer, await engine.attend(job, request)];
      if ("wanted" in answer) return { wanted: answer.wanted, isSpoilt: answer.isSpoilt || Boolean(last) };
      const given = last && answer.text === DONE ? { ...last, isLast: true } : { ...answer, isLast: false };
      return transfer({ ...given, heap: memory?.buffer.byteLength ?? 0 }, [given.buffer]);
    },
  };
  expose(service);
  send({ type: "alive" });
  return service;
}
