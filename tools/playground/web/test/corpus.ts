// Builds games with the site's WebAssembly and with the command, in each format in turn, and
// fails if any file differs. Each game that builds is also started at its last level.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { ask } from "../src/instance";
import { MACHINES } from "../src/machines";
import type { Bytes, Frames, Reading } from "../src/protocol";
import { setting } from "./site";

const module = await WebAssembly.compile(readFileSync(join(setting("SITE"), "bytecell.wasm")));
const kinds = Object.values(MACHINES).flatMap(({ id, formats }) =>
  formats.map((format) => ({ machine: id, format })),
);
const scratch = mkdtempSync(join(tmpdir(), "playground-"));
const tally = { equal: 0, refusedByBoth: 0, different: 0, notStarted: 0 };

for (const [index, path] of process.argv.slice(2).entries()) {
  const { machine, format } = kinds[index % kinds.length]!;
  const built = join(scratch, `game.${format.extension}`);
  const asked = format.id === "crt16" ? ["--format", format.id] : [];
  const { status } = spawnSync(setting("BYTECELL"), [
    "build",
    path,
    "--target",
    machine,
    "-o",
    built,
    ...asked,
  ]);

  const instance = new WebAssembly.Instance(module);
  const call = <T>(request: object, ...files: Bytes[]): { value?: T; file?: Bytes } => {
    const answer = ask(instance, request, files);
    return "Ok" in answer ? { value: answer.Ok as T, file: answer.file } : {};
  };
  const work = { name: basename(path), assetNames: [], despiteErrors: false, machine };
  const { value } = call<Reading>(
    { do: "read", ...work },
    new Uint8Array(readFileSync(path)),
    new Uint8Array(),
  );
  const { file } = call({ do: "build", format: format.id });
  let verdict: keyof typeof tally = "different";
  if (status !== 0 && !file) verdict = "refusedByBoth";
  if (status === 0 && file && readFileSync(built).equals(file)) {
    call({ do: "load" });
    const level = value?.game?.levels;
    const started = call<Frames>({ do: "goTo", bookmark: { level, map: null, moves: "" } });
    const reached = started.value?.status?.bookmark?.level ?? 0;
    verdict = started.file && reached >= (level ?? 0) ? "equal" : "notStarted";
  }
  tally[verdict]++;
  if (verdict === "different" || verdict === "notStarted")
    console.log(verdict, path, machine, format.id);
}
rmSync(scratch, { recursive: true });
console.log(tally);
process.exitCode = Number(tally.different + tally.notStarted > 0 || tally.equal === 0);
