// Writes pictures of the page into a folder: on a laptop and a phone, in light and dark.
import { join } from "node:path";
import { openSite } from "./site";

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("usage: pictures.ts FOLDER");

const DEVICES = {
  laptop: { viewport: { width: 1366, height: 800 } },
  phone: { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true },
};

const site = await openSite();
for (const [name, device] of Object.entries(DEVICES)) {
  for (const colorScheme of ["light", "dark"] as const) {
    const visit = await site.visit({ ...device, colorScheme });
    const take = (what: string): Promise<Buffer> =>
      visit.page.screenshot({
        path: join(folder, `${name}-${colorScheme}-${what}.png`),
        fullPage: what !== "playing",
      });
    await visit.jump(13);
    await visit.play("UU");
    await visit.page.waitForTimeout(500);
    await take("playing");
    await visit.choose("Game Boy Advance");
    await visit.page.getByText("All levels").click();
    await visit.button("Level 16").waitFor();
    await take("levels");
    await visit.page.getByLabel("Jump to").selectOption({ index: 0 });
    await visit.prepend("titel Lost\n");
    await visit.sees("verdict", "1 error");
    await visit.page.getByRole("application").scrollIntoViewIfNeeded();
    await take("error");
    await visit.page.context().close();
  }
}
await site.close();
