// Runs jobs on workbenches, one at a time of each kind, and shows what they are doing.
import { byId, part } from "./dom";
import { Ended, Workbench } from "./workbench";

/** Says what a job is about to do, and what share of it is done. */
export type Tell = (doing: string, done: number) => void;

export class Job {
  static readonly #busy = new Map<Job, Parameters<Tell>>();
  #workbench: Workbench | undefined;

  static cancelAll(): void {
    for (const job of Job.#busy.keys()) job.cancel();
    part("doing").textContent = "Cancelled";
    part("again").hidden = false;
  }

  static #show(): void {
    const [doing, done] = [...Job.#busy.values()].at(-1) ?? ["Ready", 1];
    part("doing").textContent = doing;
    byId("progress", HTMLProgressElement).value = done;
    part("again").hidden = true;
    part("work").classList.toggle("busy", Job.#busy.size > 0);
  }

  /** Cancels the last run. The workbench lives until the next, unless it is given away. */
  async run(
    work: (workbench: Workbench, tell: Tell) => Promise<void>,
    fail: (error: unknown) => void,
  ): Promise<void> {
    this.cancel();
    const workbench = (this.#workbench = Workbench.take());
    const tell: Tell = (...state) => {
      Job.#busy.set(this, state);
      Job.#show();
    };
    try {
      await work(workbench, tell);
    } catch (error) {
      if (!(error instanceof Ended)) fail(error);
    }
    if (this.#workbench === workbench) this.#rest();
    Workbench.prepare();
  }

  /** Ends the run, and leaves its workbench to another owner. */
  handOver(): void {
    this.#workbench = undefined;
    this.#rest();
  }

  cancel(): void {
    this.#workbench?.end();
    this.handOver();
  }

  #rest(): void {
    Job.#busy.delete(this);
    Job.#show();
  }
}
