// All levels on one sheet, drawn only while it is open.
import { button, byId, download, make, messageOf, part, say } from "./dom";
import { type Draft, stemOf } from "./draft";
import { Job } from "./job";
import type { Workbench } from "./workbench";

export class Sheet {
  readonly #details = byId("sheet", HTMLDetailsElement);
  readonly #save = byId("save-sheet", HTMLButtonElement);
  readonly #job = new Job();
  readonly #play: (level: number) => void;
  /** What is yet to be drawn. */
  #draft: Draft | undefined;
  #drawn: { workbench: Workbench; name: string } | undefined;

  constructor(play: (level: number) => void) {
    this.#play = play;
    this.#details.addEventListener("toggle", () => this.#draw());
    this.#save.addEventListener("click", () => void this.#download().catch(fail));
  }

  show(draft: Draft): void {
    this.#draft = draft;
    this.#draw();
  }

  /** The pictures stay, as those of the last good game. */
  stop(): void {
    this.#job.cancel();
    this.#save.disabled = true;
  }

  #draw(): void {
    const draft = this.#draft;
    if (!draft || !this.#details.open) return;
    [this.#draft, this.#save.disabled] = [undefined, true];
    say(part("sheet-note"), "");
    void this.#job.run(async (workbench, tell) => {
      tell("Drawing the levels", 0);
      const levels = (await workbench.read(draft)).game?.levels ?? 0;
      const list = part("levels");
      while (list.children.length > levels) list.lastElementChild?.remove();
      for (let level = 1; level <= levels; level++) {
        const { file } = await workbench.call("shoot", { level });
        const item = list.children[level - 1] ?? list.appendChild(this.#item(level));
        const image = item.querySelector("img");
        if (image && file) showPng(image, new Blob([file], { type: "image/png" }));
        tell("Drawing the levels", level / levels);
      }
      this.#drawn = { workbench, name: `${stemOf(draft.name)}-levels.png` };
      this.#save.disabled = levels === 0;
    }, fail);
  }

  #item(level: number): HTMLElement {
    const image = make("img", "");
    image.alt = "";
    return make(
      "li",
      "",
      button("", () => this.#play(level), image, `Level ${level}`),
    );
  }

  async #download(): Promise<void> {
    if (!this.#drawn) return;
    const { file } = await this.#drawn.workbench.call("sheet", {});
    if (file) download(this.#drawn.name, file);
  }
}

function showPng(image: HTMLImageElement, png: Blob): void {
  URL.revokeObjectURL(image.src);
  image.src = URL.createObjectURL(png);
}

function fail(error: unknown): void {
  say(part("sheet-note"), messageOf(error));
}
