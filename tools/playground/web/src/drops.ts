// The two ways in which files arrive: the picker, and a drop anywhere on the page.
import { byId, part } from "./dom";

const hasFiles = ({ dataTransfer }: DragEvent): boolean =>
  dataTransfer?.types.includes("Files") ?? false;

export function listenForFiles(open: (files: File[]) => void): void {
  const picker = byId("picker", HTMLInputElement);
  part("open").addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    open([...(picker.files ?? [])]);
    picker.value = "";
  });

  // The veil takes the drop, or the editor would paste the file into its text.
  const veil = part("veil");
  addEventListener("dragenter", (event) => (veil.hidden = !hasFiles(event)));
  veil.addEventListener("dragover", (event) => event.preventDefault());
  veil.addEventListener("dragleave", () => (veil.hidden = true));
  veil.addEventListener("drop", (event) => {
    event.preventDefault();
    veil.hidden = true;
    open([...(event.dataTransfer?.files ?? [])]);
  });
}
