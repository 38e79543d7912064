// Colours for PuzzleScript in the editor. Only the compiler decides what a text means.
import { StreamLanguage, type StringStream } from "@codemirror/language";

interface State {
  section: string;
  commentDepth: number;
  /** The rest of the line is free text. */
  isText: boolean;
}

const SECTION = /^(objects|legend|sounds|collisionlayers|rules|winconditions|levels)\s*$/i;
const KEYWORD =
  /^(late|rigid|random|randomdir|up|down|left|right|horizontal|vertical|parallel|perpendicular|orthogonal|moving|stationary|action|no|all|some|any|on|and|or|again|cancel|checkpoint|restart|win|sfx\d+|startloop|endloop|move|cantmove|create|destroy)$/i;
const WORD = /^[\p{L}\p{N}_]+/u;

function comment(stream: StringStream, state: State): string {
  do {
    const next = stream.next();
    state.commentDepth += Number(next === "(") - Number(next === ")");
  } while (state.commentDepth > 0 && !stream.eol());
  return "comment";
}

function token(stream: StringStream, state: State): string | null {
  const isFirst = stream.sol();
  state.isText &&= !isFirst;
  if (state.isText) {
    stream.skipToEnd();
    return "string";
  }
  if (state.commentDepth > 0 || stream.peek() === "(") return comment(stream, state);
  if (stream.eatSpace()) return null;
  if (isFirst && stream.match(/^=+\s*$/)) return "comment";
  if (isFirst && stream.match(SECTION)) {
    state.section = stream.current().trim().toLowerCase();
    return "heading";
  }
  if (stream.match(/^message\b/i) || (state.section === "" && stream.match(WORD))) {
    state.isText = true;
    return "keyword";
  }
  if (state.section === "levels") {
    stream.match(/^[^(]+/);
    return null;
  }
  if (state.section === "objects" && stream.match(/^(#[\da-f]+|[\d.]{5}\s*$)/i)) return "number";
  if (stream.match(WORD)) {
    if (/^\d+$/.test(stream.current())) return "number";
    return KEYWORD.test(stream.current()) ? "keyword" : null;
  }
  stream.next();
  return state.section === "rules" ? "operator" : null;
}

export const puzzlescript = StreamLanguage.define<State>({
  startState: () => ({ section: "", commentDepth: 0, isText: false }),
  token,
  languageData: { commentTokens: { block: { open: "(", close: ")" } } },
});
