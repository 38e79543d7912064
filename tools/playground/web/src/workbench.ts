// A worker that holds one game. Ending it is the only way to stop WebAssembly that is at work.
import type { Draft } from "./draft";
import type { Bytes, Calls, FromWorker, Reading, ToWorker } from "./protocol";

// Not streamed, since that needs a server which knows the file's type.
const compiled: Promise<WebAssembly.Module> = fetch("bytecell.wasm").then(async (response) => {
  if (!response.ok) throw new Error(`bytecell.wasm could not be loaded (${response.status})`);
  return WebAssembly.compile(await response.arrayBuffer());
});

export interface Answer<T> {
  value: T;
  file: Bytes | undefined;
}

/** Why a call has no answer, if its workbench was ended. */
export class Ended extends Error {}

export class Workbench {
  static #spare: Workbench | undefined;

  readonly #worker = new Worker("worker.js");
  readonly #waiting: ((answer: FromWorker | Error) => void)[] = [];
  readonly #started = compiled.then((module) => this.#send(module));
  #end: Error | undefined;

  constructor() {
    this.#worker.addEventListener("message", ({ data }: MessageEvent<FromWorker>) =>
      this.#waiting.shift()?.(data),
    );
    this.#worker.addEventListener("error", () => this.end(new Error("a worker did not start")));
  }

  /** Starts a worker ahead of time, so that the next edit need not wait for one. */
  static prepare(): void {
    Workbench.#spare ??= new Workbench();
  }

  static take(): Workbench {
    const workbench = Workbench.#spare ?? new Workbench();
    Workbench.#spare = undefined;
    return workbench;
  }

  async call<K extends keyof Calls>(
    name: K,
    fields: Calls[K][0],
    files: Bytes[] = [],
  ): Promise<Answer<Calls[K][1]>> {
    await this.#started;
    if (this.#end) throw this.#end;
    const answer = await new Promise<FromWorker | Error>((resolve) => {
      this.#waiting.push(resolve);
      this.#send({ request: { do: name, ...fields }, files });
    });
    if (answer instanceof Error) throw answer;
    if ("Err" in answer) throw new Error(answer.Err);
    return { value: answer.Ok as Calls[K][1], file: answer.file };
  }

  async read({ name, source, skin, assets, despiteErrors, machine }: Draft): Promise<Reading> {
    const texts = [source, skin].map((text) => new TextEncoder().encode(text));
    const fields = { name, assetNames: assets.map((it) => it.name), despiteErrors, machine };
    return (await this.call("read", fields, [...texts, ...assets.map((it) => it.bytes)])).value;
  }

  end(why: Error = new Ended()): void {
    this.#end ??= why;
    this.#worker.terminate();
    for (const resolve of this.#waiting.splice(0)) resolve(why);
  }

  #send(message: ToWorker): void {
    this.#worker.postMessage(message, []);
  }
}
