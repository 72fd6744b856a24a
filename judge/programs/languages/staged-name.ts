/** A source is built under a name of ours, so that no character of its own name can mean anything to a tool. */
export const STAGED_NAME = "gridbench-source";

/** A cached build names the scratch folder of the run that built it, so any such folder is taken out. */
export function withUsersNames(text: string, name: string): string {
  return text
    .replace(/\/[^\s"':(]*?\bgridbench-\w{6}\/\d+\//g, "")
    .replace(new RegExp(`${STAGED_NAME}\\.[\\w+]+`, "g"), () => name);
}
