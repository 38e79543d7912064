// What the WebAssembly is asked and what it answers. `../../src/request.rs` is the other side.

export type Bytes = Uint8Array<ArrayBuffer>;
export type MachineId = "c64" | "mega65" | "gba" | "picosystem";
export type FormatId = "prg" | "d64" | "d81" | "crt" | "crt16" | "gba" | "uf2";

export interface Problem {
  isError: boolean;
  isInSkin: boolean;
  /** Counting from 1, or 0 for none. */
  line: number;
  columns: [number, number] | null;
  message: string;
  help: string | null;
}

export interface GameFacts {
  title: string;
  levels: number;
}

export interface Reading {
  problems: Problem[];
  /** It was refused, but the official engine plays it. */
  couldPlay: boolean;
  game: GameFacts | null;
}

export interface Gauge {
  name: string;
  parts: [name: string, bytes: number][];
  limit: number;
}

export interface Fit {
  problems: Problem[];
  gauges: Gauge[];
}

export interface Pace {
  meanCycles: number;
  mean: string;
  slowest: string;
  level: number;
  presses: number;
  lines: { line: number; percent: number; rule: string | null }[];
}

export interface Bookmark {
  level: number;
  map: string | null;
  moves: string;
}

export interface Status {
  showing: "title" | "text" | "level";
  bookmark: Bookmark | null;
}

/** A number is a pulse that is high for so many sixteenths. */
export type Wave = "triangle" | "sawtooth" | "noise" | number;

export interface Tone {
  wave: Wave;
  hertz: number;
  volume: number;
}

export interface Frames {
  /** For each frame, each voice. */
  tones: Tone[][];
  status: Status | null;
  /** That of the screen, if it comes as the answer's file. */
  width: number | null;
}

export type Stroke = [key: number, isDown: boolean];

/** Each request's fields, and its answer. */
export interface Calls {
  decode: [{ name: string }, string];
  read: [
    { name: string; assetNames: string[]; despiteErrors: boolean; machine: MachineId },
    Reading,
  ];
  build: [{ format: FormatId }, Fit];
  time: [object, Pace];
  shoot: [{ level: number }, null];
  sheet: [object, null];
  load: [object, { hasClock: boolean } | null];
  goTo: [{ bookmark: Bookmark | null }, Frames];
  run: [{ strokes: Stroke[]; frames: number }, Frames];
}

/** The module comes first, and has no answer. */
export type ToWorker = WebAssembly.Module | { request: object; files: Bytes[] };

export type FromWorker = { Ok: unknown; file: Bytes | undefined } | { Err: string };

export const FRAME_MILLISECONDS = 20;
