// The author's work, and its copy in the browser.
import { get, set } from "idb-keyval";
import exampleSkin from "../../../../examples/harbour-hands/game.skin.toml";
import exampleSource from "../../../../examples/harbour-hands/game.txt";
import type { Bytes, FormatId, MachineId } from "./protocol";

export type Text = "source" | "skin";

/** A file that a skin may name. */
export interface Asset {
  name: string;
  bytes: Bytes;
}

export interface Game {
  name: string;
  source: string;
  /** Empty for none. */
  skin: string;
  assets: Asset[];
  despiteErrors: boolean;
  /** The texts that have changed since they were opened or downloaded. */
  unsaved: Text[];
}

export interface Draft extends Game {
  machine: MachineId;
  format: FormatId;
}

export function plainGame(name: string, source: string): Game {
  return { name, source, skin: "", assets: [], despiteErrors: false, unsaved: [] };
}

export const EXAMPLE: Game = {
  ...plainGame("harbour-hands.txt", exampleSource),
  skin: exampleSkin,
};

export function stemOf(name: string): string {
  return name.replace(/(?<=.)\.[^.]*$/, "");
}

export function fileName(game: Game, text: Text): string {
  return text === "source" ? game.name : `${stemOf(game.name)}.skin.toml`;
}

const KEY = "bytecell-draft";
const otherTabs = new BroadcastChannel(KEY);

export function loadDraft(): Promise<Draft | undefined> {
  return get<Draft>(KEY);
}

/** All tabs show the one draft, so that none writes an old text over a newer. */
export function keepDraft(draft: Draft): Promise<void> {
  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- a channel takes none
  otherTabs.postMessage(draft);
  return set(KEY, draft);
}

export function onDraftFromOtherTab(take: (draft: Draft) => void): void {
  otherTabs.addEventListener("message", ({ data }: MessageEvent<Draft>) => take(data));
}
