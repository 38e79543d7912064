// Turns the keyboard and the touch pad into the shell's strokes. The shell repeats a held key.
import type { Stroke } from "./protocol";

/** The numbers of `bytecell::shell::Key`. A letter is its capital's. */
const KEYS = { up: 1, down: 2, left: 3, right: 4, action: 5, undo: 6, restart: 7, menu: 8 };

const KEYBOARD = new Map([
  ["ArrowUp", KEYS.up],
  ["ArrowDown", KEYS.down],
  ["ArrowLeft", KEYS.left],
  ["ArrowRight", KEYS.right],
  ["Enter", KEYS.action],
  [" ", KEYS.action],
  ["Backspace", KEYS.undo],
  ["Escape", KEYS.menu],
]);

function keyOf({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): number | undefined {
  if (ctrlKey || metaKey || altKey) return undefined;
  return /^[a-z]$/i.test(key) ? key.toUpperCase().charCodeAt(0) : KEYBOARD.get(key);
}

/** Keys count only while `screen` has the focus. */
export function listenToKeyboard(screen: HTMLElement, strike: (stroke: Stroke) => void): void {
  const held = new Map<string, number>();
  const release = (code: string): void => {
    const key = held.get(code);
    if (key !== undefined) strike([key, false]);
    held.delete(code);
  };
  screen.addEventListener("keydown", (event) => {
    const key = keyOf(event);
    if (key === undefined) return;
    event.preventDefault();
    if (event.repeat) return;
    held.set(event.code, key);
    strike([key, true]);
  });
  screen.addEventListener("keyup", ({ code }) => release(code));
  screen.addEventListener("blur", () => held.forEach((_, code) => release(code)));
}

/** Each button of `pad` names its key in `data-use`. */
export function listenToPad(
  pad: HTMLElement,
  screen: HTMLElement,
  strike: (stroke: Stroke) => void,
): void {
  for (const [name, key] of Object.entries(KEYS)) {
    const button = pad.querySelector<HTMLElement>(`[data-use=${name}]`);
    button?.addEventListener("pointerdown", ({ pointerId }) => {
      button.setPointerCapture(pointerId);
      screen.focus({ preventScroll: true });
      strike([key, true]);
    });
    button?.addEventListener("lostpointercapture", () => strike([key, false]));
    button?.addEventListener("contextmenu", (event) => event.preventDefault());
    // Without a pointer, as from a keyboard or a screen reader, there is only a click.
    button?.addEventListener("click", ({ detail }) => {
      if (detail !== 0) return;
      strike([key, true]);
      strike([key, false]);
    });
  }
}

/** Adds the names of a machine's own buttons to the pad and to the list of keys. */
export function nameButtons(pane: HTMLElement, buttons: Record<string, string>): void {
  for (const element of pane.querySelectorAll<HTMLElement>("[data-use]")) {
    element.dataset.button = buttons[element.dataset.use ?? ""] ?? "";
  }
}
