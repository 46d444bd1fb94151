/** The one Python that may be kept for work that nobody has asked for yet. Each takes much memory. */

type Idle = { stop(): void };

let idle: Idle | undefined;

/** It takes the place of the last, which ends. */
export function keepIdle(python: Idle): void {
  if (idle !== python) idle?.stop();
  idle = python;
}

export function putToUse(python: Idle): void {
  if (idle === python) idle = undefined;
}
