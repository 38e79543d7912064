// Drives the built site as an author would, and compares it with the command.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import type { BrowserContextOptions } from "playwright-core";
import { MACHINES } from "../src/machines";
import { openSite, setting } from "./site";
import type { Visit } from "./visit";

const checkout = (path: string): string => join(import.meta.dirname, "../../../..", path);
const EXAMPLE = checkout("examples/harbour-hands/game.txt");
const MAZE = readFileSync(checkout("tools/cli/src/template/game.txt"), "utf8");
const MARKUP = "<img src=x onerror=throw+1>";

const site = await openSite();
after(() => site.close());

function write(name: string, content: string | Buffer): string {
  writeFileSync(join(site.scratch, name), content);
  return join(site.scratch, name);
}

function command(...words: string[]): { status: number | null; stderr: string } {
  const env = { NO_COLOR: "1" };
  return spawnSync(setting("BYTECELL"), words, { cwd: site.scratch, encoding: "utf8", env });
}

/** The file that the command writes. */
function output(name: string, ...words: string[]): Buffer {
  const { status, stderr } = command(...words, "-o", name);
  assert.equal(status, 0, stderr);
  return readFileSync(join(site.scratch, name));
}

function shot(game: string, target: string, ...words: string[]): Buffer {
  return output("shot.png", "shot", game, "--target", target, ...words);
}

function onPage(name: string, act: (visit: Visit) => Promise<void>, as?: BrowserContextOptions) {
  void test(name, async () => {
    const visit = await site.visit(as);
    try {
      await act(visit);
      assert.deepEqual(visit.faults, []);
    } finally {
      await visit.page.context().close();
    }
  });
}

async function matchesCommand(visit: Visit, game: string, extension = "prg"): Promise<void> {
  const { bytes } = await visit.download(new RegExp(`^Download .*\\.${extension}$`));
  assert.ok(bytes.equals(output(`built.${extension}`, "build", game, "--target", "c64")));
}

async function source(visit: Visit): Promise<string> {
  return (await visit.download("Download source")).bytes.toString();
}

void test("the site is at most 2 MB compressed", (context) => {
  const files = readdirSync(setting("SITE")).map((it) => readFileSync(join(setting("SITE"), it)));
  const bytes = files.reduce((sum, file) => sum + gzipSync(file).length, 0);
  context.diagnostic(`${bytes} bytes`);
  assert.ok(bytes <= 2_000_000, `${bytes} bytes`);
});

onPage("the example is won by keyboard alone, with sound", async (visit) => {
  const { page } = visit;
  await visit.showsPicture(shot(EXAMPLE, "c64", "--page", "title"));
  const heard = await page.evaluateHandle(() => {
    const pitches = new Set<number>();
    const { setValueAtTime } = AudioParam.prototype;
    AudioParam.prototype.setValueAtTime = function (value, time) {
      pitches.add(value);
      return setValueAtTime.call(this, value, time);
    };
    return pitches;
  });
  await page.keyboard.press("Enter");
  await visit.sees("place", "Message");
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowDown");
  await visit.sees("place", "Level 2 of 16, 0 moves");
  await page.keyboard.press("ArrowUp");
  await visit.sees("place", "Level 1 of 16, 0 moves");
  await page.keyboard.press("Shift+Tab");
  await visit.play("DRUULUR");
  await visit.sees("place", /Level 2|Message/);
  await page.waitForFunction((pitches) => pitches.size > 3, heard);
});

onPage("each machine shows the command's shot, and gives its files", async (visit) => {
  await visit.jump(2);
  await visit.play("DDDZ");
  for (const { id, label } of Object.values(MACHINES)) {
    await visit.choose(label);
    await visit.sees("place", "Level 2 of 16, 4 moves");
    await visit.showsPicture(shot(EXAMPLE, id, "--level", "2", "--moves", "DD"));
    assert.ok((await visit.page.getByRole("meter").count()) >= 2);
    assert.equal(await visit.page.getByText("a press on the C64").count(), Number(id === "c64"));
  }
  const maze = write("maze.txt", MAZE);
  await visit.open(maze);
  for (const { id, label, formats } of Object.values(MACHINES)) {
    await visit.choose(label);
    for (const format of formats) {
      await visit.choose(format.label);
      await visit.sees("how-to-start", format.howToStart);
      const { name, bytes } = await visit.download(`Download maze.${format.extension}`);
      const asked = format.id === "crt16" ? ["--format", format.id] : [];
      assert.ok(bytes.equals(output(name, "build", maze, "--target", id, ...asked)), format.id);
    }
  }
});

onPage(
  "an error shows at its line, the game plays on, and mending keeps the moves",
  async (visit) => {
    const { page } = visit;
    await matchesCommand(visit, EXAMPLE);
    await visit.jump(2);
    await visit.play("D");
    await visit.prepend("\ntitel Lost\n");
    await visit.sees("player-note", "last good game");
    const { stderr } = command("check", write("lost.txt", `\ntitel Lost\n${MAZE}`));
    await visit.sees("problems", `Error, line 2: ${/^error: (.*)/.exec(stderr)?.[1]}`);
    assert.equal(await page.locator(".cm-lintRange-error").textContent(), "titel");
    assert.ok(await visit.button("Download harbour-hands.prg").isDisabled());
    // In the editor an arrow is no move.
    await page.keyboard.press("ArrowDown");
    await visit.play("D");
    await page.locator("#problems button").first().click();
    await visit.rebuilds(() => page.keyboard.insertText("homepage"));
    await visit.sees("verdict", /^(No errors|0 errors)/);
    await visit.sees("place", "Level 2 of 16, 2 moves");
    await visit.showsPicture(shot(EXAMPLE, "c64", "--level", "2", "--moves", "DD"));
  },
);

onPage("a game that PuzzleScript plays despite errors is offered that", async (visit) => {
  const game = write("faulty.txt", MAZE.replace(/^RULES\n=+\n/m, "$&[ Ghost ] -> [ ]\n"));
  await visit.pick(game);
  await visit.rebuilds(() => visit.page.getByLabel("despite its errors").check());
  const { bytes } = await visit.download("Download faulty.prg");
  assert.ok(bytes.equals(output("f.prg", "build", game, "--target", "c64", "--despite-errors")));
});

onPage(
  "exports, collections and skins with files open as the command takes them",
  async (visit) => {
    const exported = `<html><script>var sourceCode = ${JSON.stringify(MAZE)};</script></html>`;
    const windows = `\ufeff${MAZE.replace(/^title .*\n/, "").replaceAll("\n", "\r\n")}`;
    const collection = Buffer.from("Title: Café\n\n#####\n#@$.#\n#####\n", "latin1");
    const files = { "export.html": exported, "no title.txt": windows, "hall.sok": collection };
    for (const [name, content] of Object.entries(files)) {
      await visit.open(write(name, content));
      await matchesCommand(visit, name);
    }

    const game = write("dressed.txt", MAZE);
    const art = output("art.png", "shot", game, "--target", "c64", "--art");
    await visit.pick(game, write("dressed.skin.toml", '[c64]\nsheet = "art.png"\n'));
    await visit.sees("problems", /in the skin, line 2: .*art\.png/);
    const dataTransfer = await visit.page.evaluateHandle(
      (bytes) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], "art.png"));
        return transfer;
      },
      [...art],
    );
    await visit.page.dispatchEvent("main", "dragenter", { dataTransfer });
    await visit.rebuilds(() =>
      visit.page.locator("#veil:visible").dispatchEvent("drop", { dataTransfer }),
    );
    await matchesCommand(visit, game);
  },
);

onPage("a pasted game takes the example's place, without its skin", async (visit) => {
  await visit.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await visit.page.evaluate((text) => navigator.clipboard.writeText(text), MAZE);
  await visit.page.getByRole("textbox", { name: "Source" }).focus();
  await visit.page.keyboard.press("Control+a");
  await visit.rebuilds(() => visit.page.keyboard.press("Control+v"));
  await matchesCommand(visit, write("game.txt", MAZE));
});

onPage("a file that is no game gets the command's message, and replaces nothing", async (visit) => {
  const files = {
    "noise.txt": Buffer.alloc(2000, 1),
    "old.txt": Buffer.from(`title Café\n${MAZE}`, "latin1"),
    "page.html": "<html>Hello</html>",
    "huge.txt": MAZE.padEnd(5 << 20, "\n"),
  };
  for (const [name, content] of Object.entries(files)) {
    await visit.pick(write(name, content));
    await visit.sees("notice", /^error: (.*)/.exec(command("check", name).stderr)?.[1] ?? "?");
  }
  assert.equal(await source(visit), readFileSync(EXAMPLE, "utf8"));
});

onPage("a game that does not fit says so, and the last stays playable", async (visit) => {
  const vast = `${MAZE}\n${`${".".repeat(250)}\n`.repeat(250)}`;
  await visit.pick(write("vast.txt", vast));
  const { stderr } = command("check", "vast.txt", "--target", "c64");
  await visit.sees("fit-problems", /^error: (.*)/m.exec(stderr)?.[1] ?? "?");
  await visit.sees("player-note", "last good game");
  await visit.jump(1);
  await visit.play("D");
});

onPage("a build can be cancelled, and meanwhile the game plays on", async (visit) => {
  const { page } = visit;
  await visit.jump(1);
  // From now on a program is never finished, however quick the machine is.
  const hang =
    "addEventListener('message', (it) => { while (it.data.request?.format === 'prg'); });";
  const body = hang + readFileSync(join(setting("SITE"), "worker.js"), "utf8");
  await page.route("**/worker.js", (it) => it.fulfill({ contentType: "text/javascript", body }));
  await visit.prepend("\n");
  await visit.sees("doing", "Making the .prg");
  await visit.play("D");
  await visit.button("Cancel").click();
  await visit.sees("doing", "Cancelled");
  await visit.play("R");
  await visit.button("Build again").click();
  await visit.sees("doing", "Making the .prg");
  await visit.choose("Disk");
  await matchesCommand(visit, EXAMPLE, "d64");
  await visit.sees("place", "Level 1 of 16, 2 moves");
});

onPage("text survives a reload, and is not replaced without asking", async (visit) => {
  const { page } = visit;
  await visit.choose("PicoSystem");
  await visit.rebuilds(() => visit.prepend("(mine)\n"));
  await visit.arrive();
  await visit.sees("source-editor", "(mine)");
  assert.ok(await page.getByRole("radio", { name: "PicoSystem" }).isChecked());
  const maze = write("maze.txt", MAZE);
  await visit.pick(maze);
  await visit.button("Go back").click();
  await visit.sees("source-editor", "(mine)");
  await visit.pick(maze);
  const { bytes } = await visit.download("Download and open");
  assert.equal(bytes.toString(), `(mine)\n${readFileSync(EXAMPLE, "utf8")}`);
  await visit.sees("download", "maze.uf2");

  const other = await page.context().newPage();
  await other.goto(visit.address);
  await other.locator("#doing", { hasText: "Ready" }).waitFor();
  await visit.prepend("(both)\n");
  await other.locator("#source-editor", { hasText: "(both)" }).waitFor();
});

onPage("the sheet has every level, and leads to each", async (visit) => {
  const maze = write("maze.txt", MAZE);
  await visit.open(maze);
  await visit.page.getByText("All levels").click();
  const { bytes } = await visit.download("Download the sheet");
  assert.ok(bytes.equals(shot(maze, "c64")));
  await visit.button("Level 3").click();
  await visit.showsPicture(shot(maze, "c64", "--level", "3"));
});

onPage("markup in a title, a file's name or an error stays text", async (visit) => {
  const game = write(`${MARKUP}.txt`, `title ${MARKUP}\n${MAZE}`.replace(/\ntitle .*/, ""));
  await visit.open(game, write(`${MARKUP}.png`, ""));
  await visit.sees("download", MARKUP);
  await visit.sees("assets", MARKUP);
  await visit.page.getByRole("application", { name: MARKUP }).waitFor();
  await visit.pick(write("markup.toml", `[c64]\nsheet = "${MARKUP}.png"\n`));
  await visit.sees("problems", MARKUP);
  assert.equal(await visit.page.locator("img[src=x]").count(), 0);
});

onPage(
  "a phone plays by touch, has a name for each control, and does not scroll sideways",
  async (visit) => {
    const { page } = visit;
    await visit.jump(1);
    for (const [index, name] of ["Down", "Right", "Undo"].entries()) {
      await visit.button(name).tap();
      await visit.sees("place", `${index + 1} move`);
    }
    await visit.showsPicture(shot(EXAMPLE, "c64", "--level", "1", "--moves", "D"));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    const controls = (await page.locator("body").ariaSnapshot()).match(
      /- (button|radio|checkbox|textbox|combobox|meter|application)\b.?.?/g,
    );
    assert.ok(controls && controls.length > 20);
    assert.deepEqual(
      controls.filter((it) => !it.endsWith(' "')),
      [],
    );
  },
  { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
);
