/** Taking the reader's touches to Python. Those that come while it is busy go together. */

import type { Kernel } from "../cells/kernel.ts";
import type { Step } from "../cells/steps.ts";
import type { Message, Touch } from "./touches.ts";

type Batch = { last: Step; touches: Touch[]; work: Promise<void> };

export class Sender {
  private waiting?: Batch;

  constructor(readonly kernel: Kernel) {}

  hasRun(cell: string): boolean {
    return this.kernel.haveRun.some(({ id }) => id === cell);
  }

  /** After the `needed` cells have run. */
  send(message: Message, needed: string[]): Promise<void> | undefined {
    const { steps, touches } = this.kernel;
    const last = steps.findLast(({ id }) => needed.includes(id));
    if (!last) return undefined;
    if (this.waiting?.last !== last) this.waiting = this.submit(last);
    this.waiting.touches.push(touches.add(message, last));
    return this.waiting.work;
  }

  private submit(last: Step): Batch {
    const { kernel } = this;
    let sent: Touch[] = [];
    // Python may end to fetch more. It then goes back to where it was, which is where the touches now belong.
    let reached = last;
    const close = () => {
      if (this.waiting === batch) this.waiting = undefined;
    };
    const request = () => {
      close();
      const after = kernel.haveRun.at(-1);
      reached = after ?? last;
      sent = kernel.touches.take(after);
      return { job: "widgets.touches.apply", folder: kernel.folder, after: after?.id, touches: sent };
    };
    const work = new Promise<void>((done, failed) =>
      kernel.submit(
        () => reached.id,
        request,
        { result() {}, done, failed, limit: Number.POSITIVE_INFINITY },
        true,
      ),
    );
    const batch: Batch = { last, touches: [], work };
    work.catch(() => {
      close();
      // A click that could not be made must not come as a surprise later. A value stays, as the page shows it.
      kernel.touches.drop((one) => sent.includes(one) || (batch.touches.includes(one) && !one.data.state));
    });
    return batch;
  }
}
