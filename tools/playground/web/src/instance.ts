// Passes a request to an instance of the WebAssembly.
import type { Bytes, FromWorker } from "./protocol";

interface Exports {
  memory: WebAssembly.Memory;
  bytecell_give(length: number): number;
  bytecell_call(): number;
  bytecell_start_of(index: number): number;
  bytecell_length_of(index: number): number;
}

export function ask(instance: WebAssembly.Instance, request: object, files: Bytes[]): FromWorker {
  const wasm = instance.exports as unknown as Exports;
  // Addresses arrive with a sign, and the memory moves whenever it grows.
  const view = (start: number, length: number): Bytes =>
    new Uint8Array(wasm.memory.buffer, start >>> 0, length);
  for (const bytes of [new TextEncoder().encode(JSON.stringify(request)), ...files]) {
    view(wasm.bytecell_give(bytes.length), bytes.length).set(bytes);
  }
  const [json, file] = Array.from({ length: wasm.bytecell_call() }, (_, index) =>
    view(wasm.bytecell_start_of(index), wasm.bytecell_length_of(index)).slice(),
  );
  return { ...JSON.parse(new TextDecoder().decode(json)), file };
}
