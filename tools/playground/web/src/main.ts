// Holds the draft, and joins the panes to it.
import { Builder } from "./builder";
import { Desk } from "./desk";
import { byId, download, messageOf, part, say } from "./dom";
import * as drafts from "./draft";
import { type Draft, EXAMPLE, type Game, type Text, fileName, plainGame } from "./draft";
import { listenForFiles } from "./drops";
import { Job } from "./job";
import { MACHINES } from "./machines";
import { type Opened, openFiles } from "./opening";
import { Player } from "./player";
import { Sheet } from "./sheet";
import { Takeaway } from "./takeaway";

let draft: Draft = { ...EXAMPLE, machine: "c64", format: "prg" };
let isKept = true;

const player = new Player();
const desk = new Desk({ game: () => draft, edit, replace, download: downloadText });
const sheet = new Sheet((level) => {
  player.jump(level);
  player.focus();
});
const takeaway = new Takeaway((format) => {
  keep({ format });
  builder.repack(draft);
});
const builder = new Builder({ desk, player, sheet, takeaway });
const opening = new Job();

function notify(text: string): void {
  say(part("notice"), text);
}

function failToKeep(error: unknown): void {
  isKept = false;
  notify(`This browser does not keep your text, so download it. ${messageOf(error)}`);
}

function keep(change: Partial<Draft>): void {
  draft = { ...draft, ...change };
  drafts.keepDraft(draft).then(() => (isKept = true), failToKeep);
}

function show(): void {
  byId(`machine-${draft.machine}`, HTMLInputElement).checked = true;
  desk.show(draft);
}

function edit(change: Partial<Draft>): void {
  if (isKept) notify("");
  draft = { ...draft, ...change };
  builder.build(draft);
  // The worker has its work by then, and an editor that told of this edit can take a change.
  setTimeout(() => {
    keep({});
    show();
  });
}

function replace(game: Game): void {
  player.forgetPlace();
  edit(game);
}

function downloadText(text: Text): void {
  download(fileName(draft, text), draft[text]);
  keep({ unsaved: draft.unsaved.filter((it) => it !== text) });
}

/** Asks, if any of these texts has changes that would be lost. */
async function mayLose(texts: Text[]): Promise<boolean> {
  const lost = draft.unsaved.filter((it) => texts.includes(it));
  if (lost.length === 0) return true;
  const dialog = byId("question", HTMLDialogElement);
  part("unsaved").textContent = lost.map((it) => fileName(draft, it)).join(" and ");
  dialog.returnValue = "stay";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  if (dialog.returnValue === "download") lost.forEach(downloadText);
  return dialog.returnValue !== "stay";
}

async function take({ game, skin, assets }: Opened): Promise<void> {
  if (game) {
    if (!(await mayLose(["source", "skin"]))) return;
    return replace({ ...plainGame(game.name, game.source), skin: skin ?? "", assets });
  }
  if (skin !== undefined && !(await mayLose(["skin"]))) return;
  const kept = draft.assets.filter((old) => assets.every((it) => it.name !== old.name));
  const unsaved = draft.unsaved.filter((it) => it !== "skin" || skin === undefined);
  edit({ skin: skin ?? draft.skin, assets: [...kept, ...assets], unsaved });
}

function open(files: File[]): void {
  void opening.run(
    async (workbench, tell) => {
      tell("Opening", 0);
      const opened = await openFiles(files, draft.skin, workbench);
      opening.cancel();
      await take(opened);
    },
    (error) => notify(`Error: ${messageOf(error)}`),
  );
}

async function start(): Promise<void> {
  draft = (await drafts.loadDraft().catch(failToKeep)) ?? draft;
  for (const { id } of Object.values(MACHINES)) {
    part(`machine-${id}`).addEventListener("change", () => edit({ machine: id }));
  }
  part("example").addEventListener("click", async () => {
    if (await mayLose(["source", "skin"])) replace(EXAMPLE);
  });
  part("cancel").addEventListener("click", () => builder.cancel());
  part("again").addEventListener("click", () => builder.build(draft));
  listenForFiles(open);
  drafts.onDraftFromOtherTab((newer) => {
    draft = newer;
    show();
    builder.build(draft);
  });
  addEventListener("beforeunload", (event) => {
    if (!isKept && draft.unsaved.length > 0) event.preventDefault();
  });
  show();
  builder.build(draft);
  document.body.inert = false;
  player.focus();
}

void start();
