// From a draft to all that the page shows of it: first the game to play, then its file and figures.
import type { Desk } from "./desk";
import { messageOf } from "./dom";
import type { Draft } from "./draft";
import { showFit, showPace } from "./fit";
import { Job } from "./job";
import { MACHINES, formatOf } from "./machines";
import type { Player } from "./player";
import { plainError } from "./problems";
import type { Sheet } from "./sheet";
import type { Takeaway } from "./takeaway";
import { Ended } from "./workbench";

/** The first key builds at once. Those that follow within so many milliseconds wait for a pause. */
const TYPING = 300;
const HAS_ERRORS = "The game has errors.";

export interface Panes {
  desk: Desk;
  player: Player;
  sheet: Sheet;
  takeaway: Takeaway;
}

export class Builder {
  readonly #panes: Panes;
  readonly #job = new Job();
  #lastEdit = -Infinity;
  #pause: ReturnType<typeof setTimeout> | undefined;
  /** The player has the present draft, if it can be played at all. */
  #isPlayed = false;

  constructor(panes: Panes) {
    this.#panes = panes;
  }

  build(draft: Draft): void {
    const isTyping = performance.now() - this.#lastEdit < TYPING;
    this.#lastEdit = performance.now();
    this.#isPlayed = false;
    this.#panes.sheet.stop();
    this.#panes.takeaway.expect(draft);
    clearTimeout(this.#pause);
    void this.#play(draft, isTyping);
  }

  /** For a draft in which only the format has changed. */
  repack(draft: Draft): void {
    if (!this.#isPlayed) return this.build(draft);
    this.#panes.takeaway.expect(draft);
    void this.#pack(draft);
  }

  cancel(): void {
    clearTimeout(this.#pause);
    Job.cancelAll();
    if (!this.#isPlayed) this.#panes.player.noteStale("The build was cancelled.");
  }

  #play(draft: Draft, waits: boolean): Promise<void> {
    const { desk, player, sheet } = this.#panes;
    const machine = MACHINES[draft.machine];
    return this.#job.run(
      async (workbench, tell) => {
        tell("Reading the game", 0.05);
        if (waits) await new Promise((resolve) => (this.#pause = setTimeout(resolve, TYPING)));
        // All are asked for at once, so that the worker never waits for the page.
        const { bookmark } = player;
        const [read, load] = [workbench.read(draft), workbench.call("load", {})];
        const arrival = workbench.call("goTo", { bookmark });
        void Promise.allSettled([load, arrival]);
        const reading = await read;
        desk.report(reading);
        if (!reading.game) return this.#refuse(draft);
        tell(`Building for the ${machine.label}`, 0.25);
        const loaded = (await load).value;
        if (loaded) {
          tell("Making your moves", 0.5);
          // The author may have played on meanwhile.
          const first = await (player.bookmark === bookmark
            ? arrival
            : workbench.call("goTo", { bookmark: player.bookmark }));
          this.#job.handOver();
          player.adopt({ ...reading.game, ...loaded, workbench, machine }, first);
          performance.mark("playing");
          sheet.show(draft);
        } else {
          player.noteStale(`The game cannot be built for the ${machine.label}.`);
        }
        this.#isPlayed = true;
        void this.#pack(draft);
      },
      (error) => {
        desk.report({ problems: [plainError(messageOf(error))], couldPlay: false });
        this.#refuse(draft);
      },
    );
  }

  #refuse(draft: Draft): void {
    this.#panes.player.noteStale(HAS_ERRORS);
    this.#panes.takeaway.offer(HAS_ERRORS);
    showFit({ gauges: [], problems: [] }, MACHINES[draft.machine]);
  }

  #pack(draft: Draft): Promise<void> {
    const { desk, takeaway } = this.#panes;
    const [machine, format] = [MACHINES[draft.machine], formatOf(draft)];
    const noFile = "It cannot be built; see below.";
    return this.#job.run(
      async (workbench, tell) => {
        tell(`Making the .${format.extension}`, 0.65);
        await workbench.read(draft);
        const { value, file } = await workbench.call("build", { format: format.id });
        showFit(value, machine);
        takeaway.offer(file ?? noFile);
        if (!file || machine.id !== "c64") return;
        tell("Timing a press", 0.85);
        const pace = await workbench.call("time", {}).then(
          (answer) => answer.value,
          (error: unknown) => (error instanceof Ended ? Promise.reject(error) : messageOf(error)),
        );
        showPace(pace, (line) => desk.goTo({ isInSkin: false, line, columns: null }));
      },
      (error) => {
        showFit({ gauges: [], problems: [plainError(messageOf(error))] }, machine);
        takeaway.offer(noFile);
      },
    );
  }
}
