// The pane in which the author writes: two editors, the game's name and files, and its problems.
import { StreamLanguage } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { placeholder } from "@codemirror/view";
import { button, byId, count, make, part } from "./dom";
import { EXAMPLE, type Game, type Text, plainGame } from "./draft";
import { Editor } from "./editor";
import { problemItem } from "./problems";
import type { Problem, Reading } from "./protocol";
import { puzzlescript } from "./puzzlescript";

export interface DeskOwner {
  game(): Game;
  edit(change: Partial<Game>): void;
  /** Another game was pasted in the example's place. */
  replace(game: Game): void;
  download(text: Text): void;
}

const TEXTS: Text[] = ["source", "skin"];
const NO_SKIN = "A skin is optional. It gives a game better art, words and music.";

export class Desk {
  readonly #owner: DeskOwner;
  readonly #editors: Record<Text, Editor>;
  readonly #name = byId("name", HTMLInputElement);
  readonly #despite = byId("despite", HTMLInputElement);
  #shown: Text = "source";

  constructor(owner: DeskOwner) {
    this.#owner = owner;
    const editor = (text: Text, label: string, language: ConstructorParameters<typeof Editor>[2]) =>
      new Editor(part(`${text}-editor`), label, language, (written, isPastedWhole) =>
        this.#take(text, written, isPastedWhole),
      );
    this.#editors = {
      source: editor("source", "Source", [puzzlescript, placeholder("Paste a game here.")]),
      skin: editor("skin", "Skin", [StreamLanguage.define(toml), placeholder(NO_SKIN)]),
    };
    for (const text of TEXTS) {
      part(`show-${text}`).addEventListener("change", () => this.#turnTo(text));
    }
    this.#name.addEventListener("change", () =>
      owner.edit({ name: this.#name.value.trim() || "game.txt" }),
    );
    this.#despite.addEventListener("change", () =>
      owner.edit({ despiteErrors: this.#despite.checked }),
    );
    part("save").addEventListener("click", () => owner.download(this.#shown));
  }

  show(game: Game): void {
    for (const text of TEXTS) this.#editors[text].show(game[text]);
    this.#name.value = game.name;
    this.#despite.checked = game.despiteErrors;
    const chips = game.assets.map(({ name }) => {
      const others = game.assets.filter((it) => it.name !== name);
      const remove = button("", () => this.#owner.edit({ assets: others }), "×");
      remove.ariaLabel = `Remove ${name}`;
      return make("li", "", name, remove);
    });
    part("assets").replaceChildren(...chips);
  }

  report({ problems, couldPlay }: Pick<Reading, "problems" | "couldPlay">): void {
    this.#editors.source.mark(problems.filter((it) => !it.isInSkin));
    this.#editors.skin.mark(problems.filter((it) => it.isInSkin));
    const errors = problems.filter((it) => it.isError);
    const warnings = problems.filter((it) => !it.isError);
    const items = [...errors, ...warnings].map((it) => problemItem(it, () => this.goTo(it)));
    part("problems").replaceChildren(...items);
    part("verdict").textContent =
      problems.length === 0
        ? "No errors or warnings"
        : `${count(errors.length, "error")}, ${count(warnings.length, "warning")}`;
    part("despite-offer").hidden = !couldPlay && !(this.#despite.checked && errors.length > 0);
  }

  goTo(place: Pick<Problem, "isInSkin" | "line" | "columns">): void {
    this.#turnTo(place.isInSkin ? "skin" : "source");
    this.#editors[this.#shown].goTo(place);
  }

  #turnTo(shown: Text): void {
    this.#shown = shown;
    byId(`show-${shown}`, HTMLInputElement).checked = true;
    for (const text of TEXTS) part(`${text}-editor`).hidden = text !== shown;
    part("save").textContent = `Download ${shown}`;
  }

  #take(text: Text, written: string, isPastedWhole: boolean): void {
    const game = this.#owner.game();
    // The example's skin suits no other game.
    const isAnother = text === "source" && isPastedWhole && written !== EXAMPLE.source;
    if (isAnother && game.skin === EXAMPLE.skin) {
      this.#owner.replace({ ...plainGame("game.txt", written), unsaved: [text] });
    } else {
      this.#owner.edit({ [text]: written, unsaved: [...new Set([...game.unsaved, text])] });
    }
  }
}
