/** Which of a page's cells have run, and running those that have to. */

import { refusals } from "../code/sandbox.ts";
import type { Page } from "../page.ts";
import { Failure } from "../python/failure.ts";
import type { Listener, Request } from "../python/python.ts";
import { type Touch, Touches } from "../widgets/touches.ts";
import type { Change } from "./outputs.ts";
import { type Ahead, Session, stopped } from "./session.ts";
import { Blocked, isBlank, type Outcome, type Step } from "./steps.ts";

export class Kernel extends Session {
  steps: Step[] = [];
  readonly touches = new Touches(() => this.steps);
  /** Whether it is running a cell only for the sake of something else. */
  isCatchingUp = false;
  /** The first cells, each with the source that it has run with. */
  private ran: [Step, string][] = [];
  /** The cell whose Run was pressed last, and its code then, until any other runs. */
  private pressed?: [Step, string];

  /** The cell under way when Python last ended to fetch more, whose answers are not asked for again. */
  private resumed?: Step;

  get haveRun(): Step[] {
    return this.ran.map(([step]) => step);
  }

  protected get ahead(): Ahead {
    const steps = this.steps.filter((step) => !isBlank(step));
    const at = steps.findIndex(
      (step) => step.added || step.setsUp || step.unproven || step.source !== step.original,
    );
    const sources = steps.map(({ source }) => source);
    return at < 0 ? { sources, last: "" } : { sources: sources.slice(0, at), last: sources[at] };
  }

  /** Cells have come or gone. Those below one that had run are out of date. */
  arrange(steps: Step[]): void {
    const gone = this.ran.findIndex(([step]) => !steps.includes(step));
    for (const [later] of gone < 0 ? [] : this.ran.splice(gone)) later.outdate();
    this.steps = steps;
  }

  /** The cell with this id, or the last that the reader has added below it. */
  lastAt(id: string): Step | undefined {
    let at = this.steps.findIndex((step) => step.id === id);
    while (at >= 0 && this.steps[at + 1]?.added && !isBlank(this.steps[at + 1])) at += 1;
    return this.steps[at];
  }

  /** Start Python, and run the cells up to this one as they are shown, unless it is at work. */
  async catchUp(last?: Step): Promise<void> {
    if (!this.busy) await this.inTurn(async () => last && this.reach(last, "as shown")).catch(() => {});
  }

  /** Run a cell, after whichever above it have not run as they now stand. */
  run(step: Step): Promise<void> {
    return this.inTurn(() => this.reach(step, "pressed"));
  }

  /** Run each in turn, up to the first that fails. */
  runEach(steps: Step[]): Promise<void>[] {
    let failure: unknown;
    return steps.map((step) => {
      const work = this.inTurn(
        () => this.reach(step, "asked"),
        () => failure,
      );
      work.catch((error) => {
        failure = error;
      });
      return work;
    });
  }

  /** Run a job of the kit's, such as `kernel.attempt`, once the cell `after` and those above it have run.
   * `asShown` runs no edit that the reader has not run. */
  submit<Result>(
    after: string | (() => string),
    request: Request | (() => Request),
    listener: Listener<Result>,
    asShown = false,
  ): () => void {
    let wanted = true;
    const work = async () => {
      const last = this.steps.find(({ id }) => id === (typeof after === "function" ? after() : after));
      if (last && wanted) await this.reach(last, asShown ? "as shown" : "needed");
      if (!wanted) return;
      await this.ask(
        { ...(typeof request === "function" ? request() : request), words: refusals() },
        { asked() {}, ...listener },
      );
    };
    this.inTurn(work).then(
      () => wanted && listener.done?.(),
      (failure) => wanted && listener.failed(failure),
    );
    return () => {
      wanted = false;
    };
  }

  override restart(): void {
    this.touches.drop(() => true);
    super.restart();
  }

  protected undone(): void {
    for (const [step] of this.ran.splice(0)) step.outdate();
    this.pressed = undefined;
  }

  protected override forget(): void {
    this.touches.forgotten();
    [this.ran, this.pressed] = [[], undefined];
    super.forget();
  }

  /** Each run starts from what the cells above left. Only Run pressed again on an unchanged cell goes on from there. */
  private async reach(last: Step, why: "pressed" | "asked" | "needed" | "as shown"): Promise<void> {
    const { stops } = this;
    const sourceOf = (step: Step) => (why === "as shown" ? step.shownFor : step.source);
    const steps = this.steps.filter((step) => step === last || !isBlank(step, sourceOf));
    for (const [index, step] of steps.slice(0, steps.indexOf(last) + 1).entries()) {
      if (stops !== this.stops) throw stopped();
      const source = sourceOf(step);
      const [edited, asked] = [
        source !== step.original,
        step === last && (why === "pressed" || why === "asked"),
      ];
      if (this.ran[index]?.[0] === step && this.ran[index][1] === source && !asked) continue;
      if (asked || edited || index < this.ran.length) {
        for (const later of steps.slice(index + 1)) later.outdate();
      }
      const pressed = asked && why === "pressed";
      const goesOn = pressed && this.pressed?.[0] === step && this.pressed[1] === source;
      const after = goesOn ? step.id : (steps[index - 1]?.id ?? "");
      this.pressed = pressed ? [step, source] : undefined;
      const touches = this.touches.take(
        this.steps.find(({ id }) => id === after),
        asked,
      );
      this.ran.length = index;
      this.isCatchingUp = !asked;
      const outcome = await this.execute(step, source, { after, touches }, asked);
      this.isCatchingUp = false;
      if (outcome instanceof Failure) {
        this.pressed = undefined;
        throw outcome;
      }
      if (outcome.failed && !outcome.interrupted && !step.mayRaise && !step.added) throw new Blocked(step);
      // As in Jupyter, later cells see what a stopped one had done, if it was that one that the reader ran.
      if (asked || !outcome.interrupted) this.ran.push([step, source]);
      if (outcome.interrupted) throw stopped();
    }
  }

  /** A cell that only runs for the sake of a later one takes the answers that its outputs show. */
  private async execute(
    step: Step,
    source: string,
    from: { after: string; touches: Touch[] },
    asked: boolean,
  ): Promise<Outcome | Failure> {
    if ((asked || source !== step.shownFor) && this.resumed !== step) step.answers = [];
    step.began(source, asked);
    const edited = source !== step.original;
    const request = {
      ...{ job: "kernel.run", folder: this.folder, cell: step.id, source, ...from, words: refusals() },
      ...{ edited: edited || step.unproven, expected: step.mayRaise && !edited, answers: step.answers },
    };
    const outcome = await this.ask<Outcome>(request, {
      shown: (change) => step.shown(change as Change),
      asked: (question, reply) =>
        step.asked(question, (text) => {
          step.answers.push(text);
          reply(text);
        }),
      limit: Number.POSITIVE_INFINITY,
      through: true,
    }).catch((failure: Failure) => failure);
    // It was a cell above, which Python was running again unseen. Next time the reader sees which.
    if (outcome instanceof Failure && outcome.why === "stopped") this.ran = [];
    this.resumed = outcome instanceof Failure && outcome.why === "incomplete" ? step : undefined;
    step.ended(outcome);
    return outcome;
  }
}

const kernels = new WeakMap<Page, Kernel>();

/** The page's kernel, if it has any cell that can run, or an exercise that runs as one. */
export function kernelOf(page: Page): Kernel | undefined {
  if (page.config.cells && !kernels.has(page)) kernels.set(page, new Kernel(page, page.config.cells));
  return kernels.get(page);
}
