/** The Python that a page's cells share: starting and ending it, taking turns on it, and the reader's files in it. */

import type { Page } from "../page.ts";
import { Failure } from "../python/failure.ts";
import { keepIdle, putToUse } from "../python/idle.ts";
import { firstPacks } from "../python/packs.ts";
import type { Listener, Python, Request } from "../python/python.ts";
import { savingData, sharedPython } from "../python/shared.ts";
import { addUpload, removeUpload } from "../python/uploads.ts";
import { t } from "../words.ts";

const JOBS = "explorable._jobs.cells";

export const stopped = () => new Failure("stopped", t("stopped"));

/** The code whose packages may be imported early, as `_jobs/cells/ahead.py` takes it. */
export type Ahead = { sources: string[]; last: string };

/** Dispatches `change` when it starts or ends some work, `delay` when that changes, and `widgets` with news of those. */
export abstract class Session extends EventTarget {
  /** Work that was asked for at a lower count is not wanted any more. */
  protected stops = 0;
  /** The reader's own files, each with the name of its upload. */
  private files = new Map<string, string>();
  private python: Python;
  private turn: Promise<unknown> = Promise.resolve();
  private waiting = 0;
  private starting?: Promise<unknown>;
  private started = false;
  private told = "";
  private endAhead?: () => void;
  private allowDownloads?: () => void;
  /** Until it is given some work, it may have to make way for another Python. */
  private idle = { stop: () => this.restart() };

  constructor(
    private page: Page,
    private config: NonNullable<Page["config"]["cells"]>,
  ) {
    super();
    this.python = sharedPython(page).sibling(config.shell);
    // A package that is imported while the reader reads may need another, which has not come.
    this.python.mayDownload = new Promise((allow) => {
      this.allowDownloads = allow;
    });
    this.python.packs.watch(() => this.busy && this.tell(), page.signal);
    page.signal.addEventListener("abort", () => {
      this.restart();
      for (const upload of this.files.values()) removeUpload(upload);
    });
  }

  get busy(): boolean {
    return this.waiting > 0;
  }

  get folder(): string {
    return this.config.folder;
  }

  get given(): string[] {
    return [...this.files.keys()];
  }

  get used(): boolean {
    return Boolean(this.starting);
  }

  /** What it is doing before it can run any code or go on with it, if anything. */
  get delay(): string {
    return this.started ? this.python.download : this.python.delay || t("starting_python");
  }

  /** The reader has turned to a cell. */
  prepare(): void {
    if (savingData() || this.page.signal.aborted || this.used || this.busy) return;
    keepIdle(this.idle);
    this.start().catch(() => {});
    this.importAhead();
  }

  /** Start Python while the reader reads, if that needs no download. */
  async warm(): Promise<void> {
    const needed = firstPacks(this.python.start);
    const here = await this.python.packs.here([...needed, ...this.config.own]);
    if (
      this.used ||
      this.busy ||
      this.page.signal.aborted ||
      document.hidden ||
      !needed.every((name) => here.includes(name))
    )
      return;
    keepIdle(this.idle);
    this.python.wanted(here.slice(needed.length));
    this.importAhead();
  }

  /** End a Python that the reader has not turned to. */
  cool(): void {
    if (!this.used) this.python.stop();
  }

  /** A module at a time, until there is other work. */
  private importAhead(): void {
    this.endAhead?.();
    this.endAhead = this.python.run(
      { job: `${JOBS}.ahead.import_packages`, folder: this.folder, ...this.ahead },
      {
        result() {},
        failed: ({ why }) => why === "python" || why === "stopped" || this.forget(),
        limit: Number.POSITIVE_INFINITY,
        priority: () => 1,
      },
    );
  }

  /** A job that changes nothing. There is no answer unless Python is idle. */
  async inquire<Result>(request: Request): Promise<Result | null> {
    if (!this.started || this.busy) return null;
    return this.ask<Result>(request, { asked() {} }).catch(() => null);
  }

  /** Put a file of the reader's in the cells' folder, for this Python and any later one. */
  give(name: string, bytes: ArrayBuffer): void {
    removeUpload(this.files.get(name) ?? "");
    this.files.set(name, addUpload(bytes, name));
    if (this.used) this.inTurn(() => this.place(name)).catch(() => {});
  }

  /** It may have taken the place of one of the course's, which only a new Python has. */
  takeBack(name: string): void {
    removeUpload(this.files.get(name) ?? "");
    this.files.delete(name);
    this.restart();
  }

  private async place(name: string): Promise<void> {
    const request = { job: "readers_files.give", folder: this.folder, name, upload: this.files.get(name) };
    if (await this.ask<boolean>(request, {})) this.undone();
  }

  /** Interrupt what is running, and drop what waits for it. */
  stop(): void {
    this.stops += 1;
    this.python.interrupt();
  }

  /** End Python, with all that it knows. */
  restart(): void {
    this.stops += 1;
    this.python.stop();
    this.forget();
  }

  protected abstract get ahead(): Ahead;

  /** Python has gone back to before the first cell. */
  protected abstract undone(): void;

  /** Python has ended. */
  protected forget(): void {
    [this.starting, this.started] = [undefined, false];
    this.tell();
  }

  private start(): Promise<unknown> {
    const request = { job: "kernel.start", folder: this.config.folder };
    this.allowDownloads?.();
    this.python.wanted(this.config.own);
    this.starting ??= this.ask(request, { limit: Number.POSITIVE_INFINITY }).then(async () => {
      for (const name of this.given) await this.place(name);
      this.started = true;
      this.tell();
    });
    return this.starting;
  }

  protected inTurn(work: () => Promise<void>, obstacle?: () => unknown): Promise<void> {
    const { stops } = this;
    const attempt = async (): Promise<void> => {
      if (stops !== this.stops) throw stopped();
      if (obstacle?.()) throw obstacle();
      try {
        await this.start();
        await work();
      } catch (error) {
        // Python has ended half way through a cell, since it could not wait for a download.
        if ((error as Failure).why === "incomplete") return attempt();
        throw error;
      }
    };
    putToUse(this.idle);
    this.endAhead?.();
    this.waiting += 1;
    this.tell();
    const done = this.turn.then(attempt).finally(() => {
      this.waiting -= 1;
      this.tell();
    });
    // A turn later, so that whoever waits for this work hears of it before the next starts.
    this.turn = done.catch(() => {}).then(() => {});
    return done;
  }

  /** The job's last result. */
  protected ask<Result>(request: Request, listener: Partial<Listener<Result>>): Promise<Result> {
    return new Promise((resolve, reject) => {
      let last: Result;
      this.python.run<Result>(
        { ...request, job: `${JOBS}.${request.job}` },
        {
          ...listener,
          shown: (change) => {
            const { widgets: detail } = change as { widgets?: unknown };
            if (detail) this.dispatchEvent(new CustomEvent("widgets", { detail }));
            else listener.shown?.(change);
          },
          result: (result) => {
            last = result;
            listener.result?.(result);
          },
          done: () => resolve(last),
          failed: (failure) => {
            if (!(failure.why === "python" || failure.sparesPython) || !this.started) this.forget();
            reject(failure.message === "KeyboardInterrupt" ? stopped() : failure);
          },
        },
      );
    });
  }

  private tell(): void {
    this.dispatchEvent(new Event("change"));
    if (this.told === this.delay) return;
    this.told = this.delay;
    this.dispatchEvent(new Event("delay"));
  }
}
