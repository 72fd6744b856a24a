import { fileURLToPath } from "node:url";

/** Where a page of the manual is installed. */
export const manualPage = (name: string): string =>
  fileURLToPath(new URL(`../../docs/${name}`, import.meta.url));
