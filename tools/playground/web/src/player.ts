// The pane in which the game is played. The machine runs in a workbench; this keeps its time.
import { listenToKeyboard, listenToPad, nameButtons } from "./controls";
import { byId, count, messageOf, part, say } from "./dom";
import type { Machine } from "./machines";
import {
  type Bookmark,
  FRAME_MILLISECONDS,
  type Frames,
  type GameFacts,
  type Status,
  type Stroke,
} from "./protocol";
import { Screen } from "./screen";
import { Speaker } from "./speaker";
import { type Answer, Ended, type Workbench } from "./workbench";

/** A machine that falls further behind than this loses the time. */
const MOST_FRAMES = 5;

export interface Running extends GameFacts {
  workbench: Workbench;
  machine: Machine;
  /** It plays on without input, so it waits while the author is elsewhere. */
  hasClock: boolean;
}

export class Player {
  readonly #pane = part("player");
  readonly #frame = part("screen");
  readonly #level = byId("level", HTMLSelectElement);
  readonly #sound = byId("sound", HTMLInputElement);
  readonly #screen = new Screen(byId("canvas", HTMLCanvasElement));
  readonly #speaker = new Speaker();
  readonly #strokes: Stroke[] = [];
  #running: Running | undefined;
  /** Where the next version of the game goes on. */
  bookmark: Bookmark | null = null;
  /** The game on the screen is no version of the one being written. */
  #isForeign = false;

  constructor() {
    const strike = (stroke: Stroke): void => {
      this.#speaker.wake();
      if (this.#running) this.#strokes.push(stroke);
    };
    listenToKeyboard(this.#frame, strike);
    listenToPad(part("pad"), this.#frame, strike);
    this.#frame.addEventListener("click", () => this.#speaker.wake());
    this.#level.addEventListener("change", () => this.jump(this.#level.selectedIndex));
  }

  /** Goes on with a machine that has shown its `first` frame, and ends the one before. */
  adopt(running: Running, first: Answer<Frames>): void {
    this.#running?.workbench.end();
    [this.#running, this.#isForeign] = [running, false];
    if (this.#level.length !== running.levels + 1) {
      this.#level.replaceChildren(new Option("Title page"));
      for (let level = 1; level <= running.levels; level++) {
        this.#level.add(new Option(`Level ${level}`));
      }
    }
    this.#frame.ariaLabel = `${running.title} on the ${running.machine.label}`;
    nameButtons(this.#pane, running.machine.buttons ?? {});
    this.note("");
    this.#present(first, running);
    this.#keepTime(running).catch((error: unknown) => this.#fail(error));
  }

  /** Has the next game start at its title. */
  forgetPlace(): void {
    [this.bookmark, this.#isForeign] = [null, true];
  }

  /** Says why the screen does not show the present text. */
  noteStale(why: string): void {
    const last = this.#running;
    this.note(last ? `${why} This is the last good game, on the ${last.machine.label}.` : why);
  }

  note(text: string): void {
    say(part("player-note"), text);
  }

  /** Goes to a level, or for 0 to the title. */
  jump(level: number): void {
    const running = this.#running;
    const bookmark = level === 0 ? null : { level, map: null, moves: "" };
    running?.workbench.call("goTo", { bookmark }).then(
      (answer) => this.#present(answer, running),
      (error: unknown) => this.#fail(error),
    );
  }

  focus(): void {
    this.#frame.focus();
  }

  async #keepTime(running: Running): Promise<never> {
    let played = performance.now();
    for (;;) {
      const now = await new Promise<number>(requestAnimationFrame);
      const due = Math.floor((now - played) / FRAME_MILLISECONDS);
      if (due <= 0) continue;
      played += due * FRAME_MILLISECONDS;
      const hasFocus = document.hasFocus() && this.#pane.matches(":focus-within");
      const frames = hasFocus || !running.hasClock ? Math.min(due, MOST_FRAMES) : 0;
      const strokes = running === this.#running ? this.#strokes.splice(0) : [];
      const answer = await running.workbench.call("run", { strokes, frames });
      if (hasFocus && this.#sound.checked) this.#speaker.play(answer.value.tones);
      this.#present(answer, running);
    }
  }

  #present({ value: { status, width }, file }: Answer<Frames>, running: Running): void {
    if (file && width) this.#screen.show(file, width);
    if (!status) return;
    if (!this.#isForeign) this.bookmark = status.bookmark;
    this.#level.selectedIndex = Math.min(status.bookmark?.level ?? 0, running.levels);
    part("place").textContent = describe(status, running.levels);
  }

  #fail(error: unknown): void {
    if (!(error instanceof Ended)) this.note(`The machine has stopped: ${messageOf(error)}.`);
  }
}

function describe({ showing, bookmark }: Status, levels: number): string {
  if (!bookmark) return "Title page";
  if (showing === "text") return "Message";
  if (bookmark.level > levels) return "The last level is won";
  const presses = bookmark.moves.replaceAll("T", "").length;
  return `Level ${bookmark.level} of ${levels}, ${count(presses, "move")}`;
}
