/** Jobs taking turns on one worker, which is replaced whenever it has to be ended. */

import type { Start } from "../page.ts";
import { t } from "../words.ts";
import { Failure } from "./failure.ts";
import { Interpreter, PATIENCE_MS } from "./interpreter.ts";
import type { Launcher } from "./launcher.ts";
import { CAN_WAIT, type Question } from "./messages.ts";
import { firstPacks, type Packs } from "./packs.ts";

/** `job` is the dotted name of a Python generator, such as `explorable._jobs.session.draw`. The rest are its arguments. */
export type Request = { job: string } & Record<string, unknown>;

export type Listener<Result> = {
  result(result: Result): void;
  done?(): void;
  failed(failure: Failure): void;
  /** What the job prints, up to a limit. */
  output?(text: string): void;
  /** How a cell's outputs change. */
  shown?(change: unknown): void;
  /** The job waits for `reply`. Only a job with this can be interrupted. */
  asked?(question: Question, reply: (text: string) => void): void;
  /** Seconds for each step, in the place of the course's `timeout`. */
  limit?: number;
  /** Only its last result is wanted, so it takes all its steps in one turn, without waiting for a busy page. */
  through?: true;
  /** The job with the lowest number goes next. Among equals they take turns. */
  priority?(): number;
};

/** Whatever runs jobs. The returned function cancels; a step under way still gives its result. */
export interface Runner {
  run<Result>(request: Request, listener: Listener<Result>): () => void;
  /** What it is doing before it can run a job, if anything, and the `share` of its downloads that is here. */
  readonly delay?: string;
  readonly share?: number;
}

type Job = { number: number; request: string; listener: Listener<never>; begun?: true };

/** A worker that has grown past this is replaced when idle, since that alone frees its memory. */
const MAX_HEAP = 512 * 2 ** 20;

export class Python implements Runner {
  /** Whether the worker has started and takes jobs. */
  ready = false;
  /** A job that lacks a pack in mid-run waits for this first. */
  mayDownload?: Promise<void>;
  private interpreter?: Interpreter;
  private queue: Job[] = [];
  private count = 0;
  private working = false;
  private patience = 0;
  private further = new Set<string>();

  /** One with its `own` imports is for cells. It has state, so no job of it can start again half way. */
  constructor(
    readonly packs: Packs,
    private launcher: Launcher,
    private timeout: number,
    readonly own?: string[],
  ) {}

  /** Another Python like this one, with a worker of its own. */
  sibling(own?: string[]): Python {
    return new Python(this.packs, this.launcher, this.timeout, own);
  }

  get start(): Start {
    const { start } = this.packs;
    const notCarried = {
      file: t("file_not_carried"),
      module: t("module_not_carried", { name: "{name}" }),
      turtle: t("no_turtle"),
    };
    return { ...start, notCarried, imports: [...(this.own ?? start.imports), ...this.further] };
  }

  get share(): number {
    return this.packs.share(firstPacks(this.start));
  }

  /** How far the download has got that a job waits for in mid-run, if there is one. */
  get download(): string {
    const names = this.interpreter?.ended ? [] : (this.interpreter?.downloading ?? []);
    const share = names.length ? this.packs.share(names) : 1;
    return share < 1 ? t("loading_more", { percent: Math.floor(100 * share) }) : "";
  }

  get delay(): string {
    if (this.ready && !(this.own && this.share < 1)) return this.download;
    return this.share < 1
      ? t("loading_python", { percent: Math.floor(100 * this.share) })
      : t("starting_python");
  }

  wanted(packs: string[]): void {
    for (const name of packs) this.further.add(name);
  }

  /** Start the worker ahead of its first job. */
  warm(): Interpreter {
    if (!this.interpreter || this.interpreter.ended) {
      this.ready = false;
      this.interpreter = new Interpreter(this.packs, this.launcher, this);
    }
    return this.interpreter;
  }

  run<Result>(request: Request, listener: Listener<Result>): () => void {
    const job = { number: ++this.count, request: JSON.stringify(request), listener };
    this.queue.push(job);
    if (!this.working) this.work();
    return () => {
      if (this.remove(job)) this.interpreter?.drop(job.number);
    };
  }

  /** Raise `KeyboardInterrupt` in the job under way. End the worker if that cannot be done, or is not answered. */
  interrupt(): void {
    const [job, interpreter] = [this.queue[0], this.interpreter];
    if (!job) return;
    const heeds = this.ready && job.listener.asked && (CAN_WAIT || interpreter?.asking);
    if (!heeds) {
      this.stop();
      return;
    }
    interpreter?.interrupt(job.number);
    clearTimeout(this.patience);
    this.patience = window.setTimeout(
      () => this.queue.includes(job) && !interpreter?.asking && this.stop(),
      PATIENCE_MS,
    );
  }

  /** End the worker at once, and fail every job. The next job starts a new one. */
  stop(): void {
    const failure = new Failure("stopped", t("stopped"));
    this.interpreter?.end(failure);
    this.ready = false;
    this.failAll(failure);
  }

  /** End the worker, unless it has work. */
  rest(): void {
    if (!this.queue.length) this.stop();
  }

  private remove(job: Job): boolean {
    const queued = this.queue.includes(job);
    this.queue = this.queue.filter((other) => other !== job);
    return queued;
  }

  private failAll(failure: Failure): void {
    for (const job of this.queue.splice(0)) tell(() => job.listener.failed(failure));
  }

  private async work(): Promise<void> {
    this.working = true;
    while (this.queue.length) {
      let interpreter: Interpreter;
      try {
        interpreter = this.warm();
        await interpreter.ready;
      } catch (error) {
        const failure = error instanceof Failure ? error : new Failure("start", t("python_failed"));
        if (failure.why !== "stopped") this.failAll(failure);
        continue;
      }
      this.ready = !interpreter.ended;
      const rank = (job: Job) => job.listener.priority?.() ?? 0;
      const [next] = [...this.queue].sort((a, b) => rank(a) - rank(b));
      if (next && this.ready) await this.advance(interpreter, next);
    }
    this.working = false;
    if (!this.own && this.interpreter && this.interpreter.heap > MAX_HEAP) this.stop();
  }

  private async advance(interpreter: Interpreter, job: Job): Promise<void> {
    const { listener } = job;
    interpreter.onOutput = listener.output;
    interpreter.onShown = listener.shown;
    interpreter.onAsked =
      listener.asked && ((question) => listener.asked?.(question, (text) => interpreter.reply(text)));
    try {
      const [seconds, repeatable] = [listener.limit ?? this.timeout, !(this.own && job.begun)];
      const answer = await interpreter.step(
        job.number,
        job.request,
        seconds,
        repeatable,
        Boolean(listener.through),
      );
      const { result, done, failure } = answer;
      job.begun = true;
      if (failure) throw new Failure("python", failure.message, failure.frames);
      const wanted = this.remove(job);
      if (wanted && !done) this.queue.push(job);
      if (!wanted) interpreter.drop(job.number);
      if ("result" in answer) tell(() => listener.result(result as never));
      if (done && wanted) tell(() => listener.done?.());
    } catch (error) {
      const failure = error instanceof Failure ? error : new Failure("crashed", t("python_crashed"));
      const startsAgain = failure.why === "incomplete" && !this.own;
      if (!startsAgain && this.remove(job)) tell(() => listener.failed(failure));
    }
  }
}

/** One listener's error must not stop the others' jobs. */
function tell(call: () => void): void {
  try {
    call();
  } catch (error) {
    reportError(error);
  }
}
