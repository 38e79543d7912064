// The choice of a format, and its download.
import { byId, count, download, make, part } from "./dom";
import { type Draft, stemOf } from "./draft";
import { MACHINES, formatOf } from "./machines";
import type { Bytes, FormatId, MachineId } from "./protocol";

export class Takeaway {
  readonly #button = byId("download", HTMLButtonElement);
  readonly #choose: (format: FormatId) => void;
  #machine: MachineId | undefined;
  #name = "";
  #file: Bytes | undefined;

  constructor(choose: (format: FormatId) => void) {
    this.#choose = choose;
    this.#button.addEventListener("click", () => this.#file && download(this.#name, this.#file));
  }

  /** Offers the formats for a draft, which has no file yet. */
  expect(draft: Draft): void {
    if (this.#machine !== draft.machine) {
      this.#machine = draft.machine;
      const choices = MACHINES[draft.machine].formats.map(({ id, label }) => {
        const input = make("input", "");
        Object.assign(input, { type: "radio", name: "format", id: `format-${id}` });
        input.addEventListener("change", () => this.#choose(id));
        return make("label", "", input, make("span", "", label));
      });
      part("formats").replaceChildren(...choices);
    }
    const format = formatOf(draft);
    byId(`format-${format.id}`, HTMLInputElement).checked = true;
    this.#name = `${stemOf(draft.name)}.${format.extension}`;
    this.#button.textContent = `Download ${this.#name}`;
    part("how-to-start").textContent = format.howToStart;
    this.offer("");
  }

  /** A text says why there is no file. */
  offer(file: Bytes | string): void {
    this.#file = typeof file === "string" ? undefined : file;
    this.#button.disabled = !this.#file;
    part("file-size").textContent = typeof file === "string" ? file : count(file.length, "byte");
  }
}
