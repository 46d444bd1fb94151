/** One worker, from the page's side. It takes one request at a time. */

import { type Remote, wrap } from "comlink";
import type { Start } from "../page.ts";
import { t } from "../words.ts";
import { read } from "./archive.ts";
import { Failure, type Frame } from "./failure.ts";
import { type Launcher, type Restriction, requireWebAssembly } from "./launcher.ts";
import type { FromWorker, Question } from "./messages.ts";
import { firstPacks, mayHaveKept, type Packs } from "./packs.ts";
import type { Started } from "./resuming.ts";
import type { Service } from "./service.ts";
import { uploads } from "./uploads.ts";
import { decode } from "./wire.ts";

export type Answer = { result?: unknown; done?: true; failure?: { message: string; frames: Frame[] } };

/** `start` has all the packs that jobs have `wanted` so far. */
type Owner = {
  readonly start: Start;
  readonly own?: string[];
  readonly mayDownload?: Promise<void>;
  wanted(packs: string[]): void;
};

/** An error may quote a whole script's address. */
const MAX_DETAIL = 200;

/** The browser's own stack may end before Python's limit, if each call passes through compiled code. */
const OVERFLOW = /Maximum call stack size|too much recursion/;

/** Storing a snapshot holds up the page's thread, which first has a result to show and the next job to send. */
const KEEP_AFTER_MS = 100;

/** How long an interrupted job has to end. It is more than `GRACE` in `_jobs/stopping.py`. */
export const PATIENCE_MS = 2_500;

/** A step under way, and the download that it has had to do without. */
type Turn = { job: number; over: Promise<unknown>; failure?: Failure };

export class Interpreter {
  readonly ready: Promise<unknown>;
  /** Why it stopped, once it has. */
  ended?: Failure;
  /** Bytes of WebAssembly memory, which never shrinks. */
  heap = 0;
  onOutput?: (text: string) => void;
  onShown?: (change: unknown) => void;
  /** Without this, a job can neither ask the reader nor be interrupted. */
  onAsked?: (question: Question) => void;
  /** Whether a question is open. */
  asking = false;
  /** The packs that a job last had to wait for. */
  downloading: string[] = [];
  private fetching = 0;
  private turn?: Turn;
  private onProgress?: () => void;
  private worker?: Worker;
  private service!: Remote<Service>;
  private started = false;
  /** While it resumes from a snapshot, what to do if that fails. */
  private startAfresh?: () => void;
  /** The snapshot that it has taken, until there is time to store it. */
  private taken?: Started;
  private installed = new Set<string>();
  private uploads: string[] = [];
  /** An ended worker answers nothing, so whoever waits for it is told with these. */
  private abandon = new Set<(failure: Failure) => void>();

  constructor(
    private packs: Packs,
    private launcher: Launcher,
    private owner: Owner,
  ) {
    this.ready = new Promise<void>((resolve, reject) => {
      this.abandon.add(reject);
      this.start(resolve);
    });
    this.ready.catch(() => {});
  }

  /**
   * The job's next answer. Python is ended if that takes more than `seconds`. A job that could not wait for a
   * pack starts again with it, unless it has gone too far to be `repeatable`. One that goes `through` gives
   * its last result, and is done.
   */
  async step(
    job: number,
    request: string,
    seconds: number,
    repeatable: boolean,
    through: boolean,
  ): Promise<Answer> {
    // The reader may have gone on to a page that imports more.
    await this.add(this.owner.start.imports);
    this.shareUploads();
    const stop = () => this.end(new Failure("timeout", t("timed_out", { seconds })));
    let timer = 0;
    this.onProgress = () => {
      clearTimeout(timer);
      if (Number.isFinite(seconds) && !this.asking && !this.fetching)
        timer = window.setTimeout(stop, 1000 * seconds);
    };
    this.onProgress();
    const answered = this.ask(this.service.step(job, request, Boolean(this.onAsked), through));
    const turn: Turn = { job, over: answered.catch(() => {}) };
    this.turn = turn;
    const reply = await answered.finally(() => {
      clearTimeout(timer);
      this.asking = false;
      this.onProgress = this.turn = undefined;
    });
    if (turn.failure && "text" in reply) {
      this.drop(job);
      throw Object.assign(new Failure("download", turn.failure.message), { sparesPython: true });
    }
    const { taken } = this;
    if (taken) setTimeout(() => this.launcher.snapshot.keep(taken), KEEP_AFTER_MS);
    this.taken = undefined;
    if ("text" in reply) {
      this.heap = reply.heap;
      return { ...decode<Answer>(reply.text, reply.buffer), ...(reply.isLast && { done: true }) };
    }
    if (!repeatable || reply.isSpoilt) throw this.lacks(reply.wanted);
    if (!(await this.add(reply.wanted))) throw new Error("The job cannot go on");
    return this.step(job, request, seconds, repeatable, through);
  }

  private shareUploads(): void {
    const kept = [...uploads.keys()];
    if (String(kept) === String(this.uploads)) return;
    const added = [...uploads].filter(([name]) => !this.uploads.includes(name));
    this.service.setUploads(kept, added).catch(this.broken);
    this.uploads = kept;
  }

  /** For a job that waits meanwhile. The time that this takes is not the job's. */
  private async fetch(packs: string[]): Promise<void> {
    const { turn } = this;
    this.fetching += 1;
    this.onProgress?.();
    if ((await this.packs.here(packs)).length < packs.length) await this.owner.mayDownload;
    await this.add(packs).catch((failure) => this.cutShort(turn, failure));
    this.fetching -= 1;
    this.onProgress?.();
    this.service.fetched().catch(this.broken);
  }

  /** As Stop would, so that Python keeps what earlier cells have left. Half way through a package's import it cannot. */
  private async cutShort(turn: Turn | undefined, failure: Failure): Promise<void> {
    if (!turn || turn !== this.turn) return;
    if (failure.why !== "download" || !this.onAsked) throw failure;
    turn.failure = failure;
    this.interrupt(turn.job);
    const timer = setTimeout(() => this.end(failure), PATIENCE_MS);
    await turn.over;
    clearTimeout(timer);
  }

  private lacks(packs: string[]): Failure {
    const isNew = packs.some((name) => !this.installed.has(name));
    const failure = new Failure(isNew ? "incomplete" : "crashed", t("python_crashed"));
    this.owner.wanted(packs);
    this.end(failure);
    return failure;
  }

  /** Gives whether any of these packs was new to the worker. */
  private async add(packs: string[]): Promise<boolean> {
    const names = [...new Set(packs)].filter((name) => !this.installed.has(name));
    if (!names.length) return false;
    this.downloading = names;
    await Promise.all(names.map((name) => this.deliver(name)));
    await this.ask(this.service.add(names));
    for (const name of names) this.installed.add(name);
    return true;
  }

  reply(text: string): void {
    if (!this.asking) return;
    this.setAsking(false);
    this.service.reply(text).catch(this.broken);
  }

  interrupt(job: number): void {
    this.setAsking(false);
    this.service.interrupt(job).catch(this.broken);
  }

  /** The time that a reader takes to answer is not the job's. */
  private setAsking(asking: boolean): void {
    this.asking = asking;
    this.onProgress?.();
  }

  drop(job: number): void {
    this.service?.drop(job).catch(this.broken);
  }

  end(failure: Failure): void {
    this.ended ??= failure;
    this.worker?.terminate();
    for (const reject of this.abandon) reject(this.ended);
  }

  private start(ready: () => void): void {
    this.launch(ready).catch((error) =>
      this.end(error instanceof Failure ? error : new Failure("download", t("download_failed"))),
    );
  }

  private async launch(ready: () => void): Promise<void> {
    requireWebAssembly();
    const { restriction } = this.launcher;
    const given = this.launcher.address();
    const address = typeof given === "string" ? given : await given;
    if (this.ended) return;
    const giveUp = () => {
      this.worker?.terminate();
      [this.worker, this.startAfresh] = [undefined, undefined];
    };
    const refused = (found: Restriction) => {
      giveUp();
      if (restriction === "workers") return void this.launcher.refusal().then((failure) => this.end(failure));
      this.launcher.restriction = found;
      this.start(ready);
    };
    try {
      this.worker = new Worker(address, { type: "module" });
    } catch {
      return refused("workers");
    }
    const [worker, { start }] = [this.worker, this.owner];
    this.listen(worker, refused);
    this.service = wrap(worker);
    this.service.start(start).then(
      // Only this answer is trusted with a snapshot, since it comes before any of the reader's code has run.
      (taken) => {
        [this.started, this.taken, this.startAfresh] = [true, taken, undefined];
        ready();
      },
      (error) => worker === this.worker && this.broken(error),
    );
    this.installed = new Set(firstPacks(start));
    const delivered = [...this.installed].map((name) => this.deliver(name));
    const planned = this.plan(() => {
      giveUp();
      this.launcher.snapshot.distrust();
      this.start(ready);
    });
    await Promise.all([...delivered, planned]);
  }

  private async plan(startAfresh: () => void): Promise<void> {
    const { service } = this;
    const { interpreter, stdlib, numpy, course } = this.owner.start;
    const packs = [interpreter, stdlib, numpy, course].map((name) => this.packs.list[name].file);
    // Nothing hides a reader's first wait for a cell, so the snapshot is left to a later start.
    const mayTake = !this.owner.own || mayHaveKept();
    const plan = await this.launcher.snapshot.plan([this.launcher.whole.href, ...packs], () => {
      if (service === this.service && !this.ended) this.broken("");
    });
    if (service !== this.service) return;
    if (typeof plan === "boolean") return service.plan(plan && mayTake);
    this.startAfresh = startAfresh;
    await service
      .plan(plan)
      .catch(async () => service.plan({ ...plan, memory: await read(plan.memory) }))
      .catch(this.broken);
  }

  private broken = (cause: unknown) =>
    this.startAfresh
      ? this.startAfresh()
      : this.end(
          this.started
            ? new Failure("crashed", t(OVERFLOW.test(String(cause)) ? "python_too_deep" : "python_crashed"))
            : new Failure("start", `${t("python_failed")} ${String(cause).slice(0, MAX_DETAIL)}`.trim()),
        );

  private listen(worker: Worker, refused: (found: Restriction) => void): void {
    let alive = false;
    worker.onerror = (event) => {
      event.preventDefault();
      if (worker !== this.worker) return;
      if (alive) this.broken(event.message ?? "");
      else refused("workers");
    };
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (data.type === "output") return this.onOutput?.(data.text);
      if (this.ended || worker !== this.worker) return;
      alive = true;
      if (data.type === "progress") this.onProgress?.();
      if (data.type === "shown") this.onShown?.(decode(data.text, data.buffer));
      if (data.type === "asks") {
        this.setAsking(true);
        this.onAsked?.(data.question);
      }
      if (data.type === "wants") this.fetch(data.packs).catch((failure) => this.end(failure));
      if (data.type === "lacks") this.lacks([data.pack]);
      if (data.type === "forbidden") refused("scripts");
      if (data.type === "damaged") this.end(this.packs.discard());
      if (data.type === "broken") this.broken(data.message);
    };
  }

  private ask<Asked extends Promise<unknown>>(asked: Asked): Promise<Awaited<Asked>> {
    return new Promise((resolve, reject) => {
      this.abandon.add(reject);
      asked.then((result) => {
        if (this.ended) return;
        this.abandon.delete(reject);
        resolve(result as Awaited<Asked>);
      }, this.broken);
      if (this.ended) reject(this.ended);
    });
  }

  private async deliver(name: string): Promise<void> {
    const { service } = this;
    // In WebKit a worker with no origin cannot read a Blob.
    await service
      .deliver(name, await this.packs.unread(name))
      .catch(async () => service.deliver(name, await this.packs.get(name)));
  }
}
