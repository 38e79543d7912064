// Writes the site, given its folder and the WebAssembly. With a port, it then serves it.
import { copyFile, readFile, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import * as esbuild from "esbuild";

const [outdir, wasm, port] = process.argv.slice(2);
if (!outdir || !wasm) throw new Error("usage: bundle.ts FOLDER WASM [PORT]");

const { metafile } = await esbuild.build({
  entryPoints: ["index.html", "icon.svg", "style.css", "main.ts", "worker.ts"].map(
    (name) => `src/${name}`,
  ),
  loader: { ".html": "copy", ".svg": "copy", ".txt": "text", ".toml": "text" },
  outdir,
  bundle: true,
  minify: true,
  target: ["chrome111", "firefox115", "safari16.4"],
  metafile: true,
});
await copyFile(wasm, join(outdir, "bytecell.wasm"));

const bundled = Object.keys(metafile.inputs).flatMap(
  (path) => /^node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? [],
);
const notices = [...new Set(bundled)].toSorted().map(async (name) => {
  const folder = join("node_modules", name);
  const file = (await readdir(folder)).find((it) => /^licen[cs]e/i.test(it));
  if (!file) throw new Error(`${name} has no licence`);
  return `==== ${name}\n\n${await readFile(join(folder, file), "utf8")}\n`;
});
await writeFile(join(outdir, "licences-scripts.txt"), await Promise.all(notices));

if (port) {
  const host = "127.0.0.1";
  const served = await (await esbuild.context({})).serve({ servedir: outdir, host, port: +port });
  console.log(`Serving http://${host}:${served.port}/ until Ctrl-C`);
}
