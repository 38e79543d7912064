// Answers requests in order, away from the page's thread.
import { ask } from "./instance";
import type { FromWorker, ToWorker } from "./protocol";

let instance: WebAssembly.Instance;

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if (!("request" in data)) {
    instance = new WebAssembly.Instance(data);
    return;
  }
  let answer: FromWorker;
  try {
    answer = ask(instance, data.request, data.files);
  } catch (error) {
    answer = { Err: `Bytecell stopped, perhaps for want of memory (${String(error)})` };
  }
  postMessage(answer, { transfer: "Ok" in answer && answer.file ? [answer.file.buffer] : [] });
});
