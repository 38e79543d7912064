// What fits: bars of memory, the build's warnings, and the time of a press.
import { button, count, make, part } from "./dom";
import type { Machine } from "./machines";
import { problemItem } from "./problems";
import type { Fit, Gauge, Pace, Problem } from "./protocol";

/** The parts of a bar that get a colour and a name. */
const NAMED_PARTS = 5;
/** A tenth of a second on the C64. */
const FELT_CYCLES = 98_525;

/** What to do about a warning that does not say so itself. */
const ADVICE: [RegExp, string][] = [
  [
    /^to fit the game|no room to speed up/,
    "Choose a roomier format or machine, or shrink the largest level, the rules or the skin.",
  ],
  [
    /tiles need more characters|255 tiles/,
    "Use fewer objects that look different in one level, or choose the MEGA65.",
  ],
  [/it fits with --target/, "Choose that machine and format above."],
  [/more colours than/, "Redraw those cells with fewer colours."],
  [/only the level is saved/, "Make the largest level smaller, or use fewer layers."],
];

function withAdvice(problem: Problem): Problem {
  const advice = ADVICE.find(([pattern]) => pattern.test(problem.message));
  return { ...problem, help: problem.help ?? advice?.[1] ?? null };
}

function sum(parts: Gauge["parts"]): number {
  return parts.reduce((total, [, bytes]) => total + bytes, 0);
}

function bar({ name, parts, limit }: Gauge): HTMLElement {
  const sorted = parts.toSorted((a, b) => b[1] - a[1]);
  const shown = sorted.slice(0, NAMED_PARTS);
  if (sorted.length > NAMED_PARTS) shown.push(["the rest", sum(sorted.slice(NAMED_PARTS))]);
  const figure = `${sum(parts).toLocaleString("en")} of ${count(limit, "byte")}`;
  const meter = make("div", "bar");
  Object.assign(meter, { role: "meter", ariaLabel: name, ariaValueText: figure });
  Object.assign(meter, { ariaValueNow: `${sum(parts)}`, ariaValueMax: `${limit}` });
  const legend = make("ul", "legend");
  for (const [index, [what, bytes]] of shown.entries()) {
    const piece = make("span", `hue-${index}`);
    piece.style.width = `${(100 * bytes) / limit}%`;
    meter.append(piece);
    legend.append(make("li", `hue-${index}`, `${what} ${bytes.toLocaleString("en")}`));
  }
  const heading = make("p", "figure", make("strong", "", name), make("span", "", figure));
  return make("div", "gauge", heading, meter, ...(shown.length > 1 ? [legend] : []));
}

export function showFit({ gauges, problems }: Fit, machine: Machine): void {
  const advice = gauges.length > 0 ? [make("p", "hint", machine.advice)] : [];
  part("gauges").replaceChildren(...gauges.map(bar), ...advice);
  part("fit-problems").replaceChildren(...problems.map((it) => problemItem(withAdvice(it))));
  if (machine.id !== "c64" || gauges.length === 0) part("pace").replaceChildren();
}

/** A text says why there is no pace. */
export function showPace(pace: Pace | string, goToLine: (line: number) => void): void {
  if (typeof pace === "string") {
    return part("pace").replaceChildren(make("p", "hint", `No press was timed: ${pace}.`));
  }
  const shares = pace.lines.map(({ line, percent, rule }) => {
    const code = make("code", "", rule ?? "");
    const what =
      line === 0 ? [rule ? code : "input, movement, undo and drawing"] : [`line ${line}: `, code];
    const words =
      line === 0 ? make("span", "", ...what) : button("", () => goToLine(line), ...what);
    return make("li", "", make("span", "percent", `${percent}%`), words);
  });
  const advice =
    pace.meanCycles < FELT_CYCLES
      ? "That feels immediate."
      : "Players will feel that. In the costliest rules, name a rare object or a movement in the first bracket, or choose the MEGA65.";
  const slowest = `The slowest of ${count(pace.presses, "trial move")} took ${pace.slowest}, on level ${pace.level}.`;
  part("pace").replaceChildren(
    make("p", "figure", make("strong", "", "a press on the C64"), make("span", "", pace.mean)),
    make("p", "hint", `${advice} ${slowest}`),
    make("ul", "shares", ...shares),
  );
}
