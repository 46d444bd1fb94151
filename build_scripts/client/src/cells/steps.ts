/** A cell, as the kernel knows it. */

import { Failure } from "../python/failure.ts";
import type { Question } from "../python/messages.ts";
import { t } from "../words.ts";
import type { Change } from "./outputs.ts";

/** A file that a cell has written, as `_jobs/cells/readers_files.py` lists it. */
export type Written = { path: string; name: string; size: number };
export type Outcome = { failed: boolean; interrupted?: boolean; loaded?: string; files?: Written[] };

export type Step = {
  readonly id: string;
  readonly source: string;
  readonly original: string;
  /** The code that its outputs are from. */
  readonly shownFor: string;
  readonly mayRaise: boolean;
  /** The reader has added it. It stands in no later cell's way. */
  readonly added: boolean;
  /** The build has not run all of it. */
  readonly unproven: boolean;
  /** At build it changed something that a later import may depend on. */
  readonly setsUp: boolean;
  /** Those that its outputs are from. */
  answers: string[];
  asked(question: Question, reply: (text: string) => void): void;
  /** It is `asked` for, or else runs for the sake of a later one. */
  began(source: string, asked: boolean): void;
  shown(change: Change): void;
  ended(outcome: Outcome | Failure): void;
  /** A cell above it has run since it did. */
  outdate(): void;
};

/** A cell has failed, so those below it cannot run. */
export class Blocked extends Failure {
  constructor(readonly step: Step) {
    super("stopped", t("cell_blocked"));
  }
}

/** A cell that the reader has added counts only once it has some code. */
export const isBlank = (step: Step, sourceOf = (one: Step) => one.source) =>
  step.added && !sourceOf(step).trim();
