// The machines and their formats, in an author's words.
import type { FormatId, MachineId } from "./protocol";

export interface Format {
  id: FormatId;
  label: string;
  extension: string;
  howToStart: string;
}

export interface Machine {
  id: MachineId;
  label: string;
  formats: [Format, ...Format[]];
  /** What to do as its memory fills up. */
  advice: string;
  /** What its pages call the button for each use. */
  buttons?: Record<string, string>;
}

function kind(id: FormatId, label: string, howToStart: string): Format {
  return { id, label, extension: id.replace("crt16", "crt"), howToStart };
}

const SMALLER_BOARD = "The largest level and the number of layers decide most of the RAM.";

export const MACHINES: Record<MachineId, Machine> = {
  c64: {
    id: "c64",
    label: "C64",
    formats: [
      kind("prg", "Program", "Drop it on VICE, or load it on a C64 and type RUN."),
      kind(
        "d64",
        "Disk",
        'Drop it on VICE, or put it in a drive and type LOAD"*",8,1: it starts by itself, and saves.',
      ),
      kind(
        "crt",
        "EasyFlash",
        "Drop it on VICE, or write it to an EasyFlash and switch on: it starts by itself, and saves.",
      ),
      kind(
        "crt16",
        "16 KB cartridge",
        "Drop it on VICE, or plug it in as a plain 16 KB cartridge and switch on.",
      ),
    ],
    advice:
      "As room runs short, the build gives up colours, undo and speed. A disk or an EasyFlash keeps the levels out of RAM.",
  },
  mega65: {
    id: "mega65",
    label: "MEGA65",
    formats: [
      kind("prg", "Program", "Drop it on Xemu, or load it in BASIC 65 and type RUN."),
      kind("d81", "Disk", "Mount it as drive 8 and reset: it starts by itself, and saves."),
    ],
    advice: `${SMALLER_BOARD} Rules that find no room as machine code run more slowly.`,
  },
  gba: {
    id: "gba",
    label: "Game Boy Advance",
    buttons: { action: "A", undo: "B", restart: "L", menu: "Start", music: "R" },
    formats: [
      kind(
        "gba",
        "ROM",
        "Open it in mGBA; for a flash cartridge, first run gbafix on it to add Nintendo's logo.",
      ),
    ],
    advice: SMALLER_BOARD,
  },
  picosystem: {
    id: "picosystem",
    label: "PicoSystem",
    buttons: { action: "A", undo: "B", restart: "Y", menu: "X" },
    formats: [
      kind(
        "uf2",
        "Firmware",
        "Hold X while you switch the PicoSystem on, and copy the file to the drive that appears.",
      ),
    ],
    advice: SMALLER_BOARD,
  },
};

export function formatOf({ machine, format }: { machine: MachineId; format: FormatId }): Format {
  const { formats } = MACHINES[machine];
  return formats.find((it) => it.id === format) ?? formats[0];
}
