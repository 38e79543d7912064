// What an author does on the page.
import { readFileSync } from "node:fs";
import type { Locator, Page } from "playwright-core";

const KEYS: Record<string, string> = {
  U: "ArrowUp",
  D: "ArrowDown",
  L: "ArrowLeft",
  R: "ArrowRight",
  A: "x",
  Z: "z",
};

export class Visit {
  /** Uncaught errors, errors on the console, and requests for anything but the site's files. */
  readonly faults: string[] = [];

  constructor(
    readonly page: Page,
    readonly address: string,
  ) {
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("console", (it) => it.type() === "error" && this.faults.push(it.text()));
    page.on("request", (it) => {
      const isOwn = it.url().startsWith(address) || /^(blob|data):/.test(it.url());
      if (!isOwn || it.method() !== "GET") this.faults.push(`${it.method()} ${it.url()}`);
    });
  }

  async arrive(): Promise<void> {
    await this.page.goto(this.address);
    await this.ready();
  }

  /** Waits until an element has a text. */
  async sees(id: string, hasText: string | RegExp): Promise<void> {
    await this.page.locator(`#${id}`, { hasText }).waitFor();
  }

  ready(): Promise<void> {
    return this.sees("doing", "Ready");
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async choose(name: string): Promise<void> {
    await this.page.getByRole("radio", { name, exact: true }).check();
    await this.ready();
  }

  /** Gives the picker some files, without waiting for what comes of them. */
  async pick(...paths: string[]): Promise<void> {
    const chooser = this.page.waitForEvent("filechooser");
    await this.button("Open files…").click();
    await (await chooser).setFiles(paths);
  }

  /** Does something that leads to a new game on the screen. */
  async rebuilds(act: () => Promise<unknown>): Promise<void> {
    await this.page.evaluate(() => performance.clearMarks());
    await act();
    await this.page.waitForFunction(() => performance.getEntriesByName("playing").length > 0);
    await this.ready();
  }

  open(...paths: string[]): Promise<void> {
    return this.rebuilds(() => this.pick(...paths));
  }

  /** Types at the very start of the source. */
  async prepend(text: string): Promise<void> {
    await this.page.getByRole("textbox", { name: "Source" }).focus();
    await this.page.keyboard.press("Control+Home");
    await this.page.keyboard.insertText(text);
  }

  async jump(level: number): Promise<void> {
    await this.page.getByLabel("Jump to").selectOption({ index: level });
    await this.sees("place", new RegExp(`^Level ${level} of \\d+, 0 moves`));
  }

  async play(moves: string): Promise<void> {
    await this.page.getByRole("application").focus();
    for (const letter of moves) {
      const before = (await this.page.locator("#place").textContent()) ?? "";
      await this.page.keyboard.press(KEYS[letter] ?? letter);
      await this.page.waitForFunction(
        (text) => document.getElementById("place")?.textContent !== text,
        before,
      );
    }
  }

  async download(name: string | RegExp): Promise<{ name: string; bytes: Buffer }> {
    const started = this.page.waitForEvent("download");
    await this.button(name).click();
    const file = await started;
    return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
  }

  /** Waits until the screen has exactly the pixels of a PNG file. */
  async showsPicture(png: Buffer): Promise<void> {
    const image = await this.page.evaluateHandle(
      (bytes) => createImageBitmap(new Blob([new Uint8Array(bytes)])),
      [...png],
    );
    await this.page.waitForFunction(
      (wanted) => {
        const [one, other] = [wanted, document.querySelector("canvas")!].map((source) => {
          const context = new OffscreenCanvas(wanted.width, wanted.height).getContext("2d")!;
          context.imageSmoothingEnabled = false;
          context.drawImage(source, 0, 0, wanted.width, wanted.height);
          return context.getImageData(0, 0, wanted.width, wanted.height).data;
        });
        return one?.every((byte, at) => byte === other?.[at]);
      },
      image,
      { polling: 100 },
    );
  }
}
