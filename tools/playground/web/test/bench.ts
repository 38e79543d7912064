// Times the page from an edit of Heroes of Sokoban to playing again, against the command's build.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { MACHINES } from "../src/machines";
import { openSite, setting } from "./site";

const EDITS = 9;
/** Longer than the pause that the page waits for while someone types. */
const PAUSE = 500;

const median = (times: number[]): number =>
  times.toSorted((a, b) => a - b)[times.length >> 1] ?? NaN;

const heroes = join(setting("BYTECELL_CORPUS"), "heroes/heroes1.txt");
const site = await openSite();
const visit = await site.visit();
const { page } = visit;
await visit.open(heroes);
await visit.jump(8);
await visit.play("RLUDRLUDRLUDRLUDRLUD");
await page.evaluate(() => addEventListener("beforeinput", () => performance.mark("edit"), true));

console.log(
  "| Machine | The command | The page | Ratio | Its first edit |\n|---|---:|---:|---:|---:|",
);
for (const { id, label, formats } of Object.values(MACHINES)) {
  await visit.choose(label);
  const built = join(site.scratch, `heroes.${formats[0].extension}`);
  const [native, onPage]: [number[], number[]] = [[], []];
  // In turns, so that both meet the same load.
  for (let edit = 0; edit < EDITS; edit++) {
    const start = performance.now();
    execFileSync(setting("BYTECELL"), ["build", heroes, "--target", id, "-o", built], {
      stdio: "ignore",
    });
    native.push(performance.now() - start);
    await page.waitForTimeout(PAUSE);
    await visit.rebuilds(() => visit.prepend(`(edit ${edit})\n`));
    await visit.sees("place", "20 moves");
    onPage.push(await page.evaluate(() => performance.measure("", "edit", "playing").duration));
  }
  const [command, playing] = [median(native), median(onPage)];
  const cells = [command, playing, onPage[0] ?? NaN].map((time) => `${time.toFixed(0)} ms`);
  console.log(
    `| ${label} | ${cells[0]} | ${cells[1]} | ${(playing / command).toFixed(1)} | ${cells[2]} |`,
  );
}
await site.close();
