// Sorts the files that an author drops into a game, a skin and the skin's files.
import { type Asset, stemOf } from "./draft";
import type { Bytes } from "./protocol";
import type { Workbench } from "./workbench";

/** Past the command's limits for a game, a skin and a skin's file, so that those are met. */
const MOST_BYTES = { game: (4 << 20) + 1, skin: (1 << 20) + 4, asset: (16 << 20) + 1 };

export interface Opened {
  game?: { name: string; source: string };
  skin?: string;
  assets: Asset[];
}

async function read(file: File, kind: keyof typeof MOST_BYTES): Promise<Bytes> {
  return new Uint8Array(await file.slice(0, MOST_BYTES[kind]).arrayBuffer());
}

function onlyOne(files: File[], kind: string): File | undefined {
  if (files.length > 1) {
    throw new Error(`open one ${kind} at a time, not ${files.map((it) => it.name).join(" and ")}`);
  }
  return files[0];
}

async function readSkin(file: File): Promise<string> {
  const bytes = await read(file, "skin");
  try {
    const stream = bytes.length < file.size;
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes, { stream });
  } catch {
    throw new Error(`${file.name}: this is not UTF-8; save the skin as UTF-8`);
  }
}

const isSkin = ({ name }: File): boolean => /\.toml$/i.test(name);

export async function openFiles(
  files: File[],
  presentSkin: string,
  workbench: Workbench,
): Promise<Opened> {
  const skinFile = onlyOne(files.filter(isSkin), "skin");
  const skin = skinFile && (await readSkin(skinFile));
  const isAsset = ({ name }: File): boolean =>
    /\.(png|koa|kla|sid|bin|64c)$/i.test(name) ||
    (!/\.(txt|html?|xsb|sok|slc)$/i.test(name) && (skin ?? presentSkin).includes(name));
  const others = files.filter((it) => !isSkin(it) && !it.name.endsWith(".solutions"));
  const assets = others
    .filter(isAsset)
    .map(async (it) => ({ name: it.name, bytes: await read(it, "asset") }));
  const opened: Opened = { skin, assets: await Promise.all(assets) };

  const gameFile = onlyOne(
    others.filter((it) => !isAsset(it)),
    "game",
  );
  if (gameFile) {
    const { name } = gameFile;
    const { value } = await workbench.call("decode", { name }, [await read(gameFile, "game")]);
    opened.game = { name: /\.html?$/i.test(name) ? `${stemOf(name)}.txt` : name, source: value };
  }
  return opened;
}
