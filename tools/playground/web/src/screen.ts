// The machine's screen on a canvas.
import type { Bytes } from "./protocol";

/** Pixels are made this large first, so that they stay even at whatever size the page gives them. */
export const MAGNIFIED = 4;

export class Screen {
  readonly #canvas: HTMLCanvasElement;
  readonly #small = document.createElement("canvas");

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
  }

  show(rgba: Bytes, width: number): void {
    const image = new ImageData(new Uint8ClampedArray(rgba.buffer), width);
    if (this.#small.width !== width || this.#small.height !== image.height) {
      [this.#small.width, this.#small.height] = [width, image.height];
      [this.#canvas.width, this.#canvas.height] = [MAGNIFIED * width, MAGNIFIED * image.height];
    }
    this.#small.getContext("2d")?.putImageData(image, 0, 0);
    const context = this.#canvas.getContext("2d");
    if (!context) return;
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#small, 0, 0, this.#canvas.width, this.#canvas.height);
  }
}
