// Errors and warnings as a list.
import { button, make } from "./dom";
import type { Problem } from "./protocol";

/** One that has a line is a button, which goes there. */
export function problemItem(problem: Problem, goTo?: (problem: Problem) => void): HTMLElement {
  const { isError, isInSkin, line, message, help } = problem;
  const place = line === 0 ? "" : `${isInSkin ? " in the skin" : ""}, line ${line}`;
  const words = [
    make("strong", "", `${isError ? "Error" : "Warning"}${place}: `),
    message,
    ...(help ? [make("span", "help", help)] : []),
  ];
  const body =
    goTo && line !== 0 ? button("", () => goTo(problem), ...words) : make("p", "", ...words);
  return make("li", `problem ${isError ? "error" : "warning"}`, body);
}

export function plainError(message: string): Problem {
  return { isError: true, isInSkin: false, line: 0, columns: null, message, help: null };
}
