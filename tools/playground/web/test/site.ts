// Serves the built site from a subfolder on localhost, and opens it in Chromium.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as esbuild from "esbuild";
import { type BrowserContextOptions, chromium } from "playwright-core";
import { Visit } from "./visit";

/** The value of an environment variable that must be set. */
export function setting(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set; see docs/playground.md`);
  return value;
}

export interface Site {
  /** A folder for files, which is removed with the site. */
  scratch: string;
  /** Arrives with an empty browser, and waits for the example. */
  visit(options?: BrowserContextOptions): Promise<Visit>;
  close(): Promise<void>;
}

export async function openSite(): Promise<Site> {
  const scratch = mkdtempSync(join(tmpdir(), "playground-"));
  cpSync(setting("SITE"), join(scratch, "served/some/folder"), { recursive: true });
  const server = await esbuild.context({});
  const host = "127.0.0.1";
  const { port } = await server.serve({ servedir: join(scratch, "served"), host, port: 0 });
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
  return {
    scratch,
    async visit(options) {
      const context = await browser.newContext({
        viewport: { width: 1366, height: 768 },
        ...options,
      });
      // Only a hang should run out, however busy the machine is.
      context.setDefaultTimeout(180_000);
      const visit = new Visit(await context.newPage(), `http://${host}:${port}/some/folder/`);
      await visit.arrive();
      return visit;
    },
    async close() {
      await browser.close();
      await server.dispose();
      rmSync(scratch, { recursive: true });
    },
  };
}
