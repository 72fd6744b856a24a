/** The user's config file, which gives each language its command, its flags and its template. */

import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { split } from "shlex";
import { isMap, isScalar, isSeq, LineCounter, type Node, type Pair, parseDocument } from "yaml";
import { quoted, UserError } from "../../../foundation/errors.js";
import { isFile, onPath, readFileWithin } from "../../../foundation/files.js";
import { toText, withAsciiSpaces, withLineFeeds } from "../../../foundation/text.js";
import { unlessThrown } from "../../../foundation/unless-thrown.js";
import { LANGUAGES, languageOf } from "../languages/all.js";
import type { Language } from "../languages/language.js";

const MAX_BYTES = 2 ** 16;
const SETTINGS = ["command", "flags", "debug", "template"] as const;

/** The words of one setting. */
interface Setting {
  readonly words: string[];
  /** Throws an error that names its line. */
  complain(reason: string): never;
}

type LanguageConfig = Partial<Record<(typeof SETTINGS)[number], Setting>>;

export const configPath = (): string =>
  join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "gridbench/config.yaml");

export interface Setup {
  readonly command: string;
  /** The user has named it. */
  readonly isChosen: boolean;
  readonly flags: readonly string[];
  /** More flags, for a debug build. */
  readonly debug: readonly string[];
}

/** A variable such as $CXX is set for one run, so it beats the file. */
export function setupOf(language: Language): Setup {
  const { command, flags, debug } = readConfig().get(language) ?? {};
  const chosen = language.variable && process.env[language.variable];
  const [named] = chosen ? [] : (command?.words ?? []);
  if (named && !isFile(onPath(named)))
    command?.complain(
      /\s/.test(named)
        ? "`command` names one program. Put its flags under `flags`"
        : `the command ${named} was not found`,
    );
  return {
    command: chosen || named || language.command,
    isChosen: Boolean(chosen || named),
    flags: flags?.words ?? [],
    debug: debug?.words ?? [],
  };
}

export function templates(): { language: Language; path: string }[] {
  return [...readConfig()].flatMap(([language, { template }]) => {
    if (!template) return [];
    const path = resolve(dirname(configPath()), template.words[0]);
    return isFile(path) ? { language, path } : template.complain(`there is no file ${path}`);
  });
}

function readConfig(): Map<Language, LanguageConfig> {
  const [path, config] = [configPath(), new Map<Language, LanguageConfig>()];
  if (!existsSync(path)) return config;
  const lineCounter = new LineCounter();
  const text = withAsciiSpaces(withLineFeeds(toText(readFileWithin(path, MAX_BYTES))));
  const { contents, errors } = parseDocument(text, { lineCounter, prettyErrors: false });
  const complainAt = (offset: number | undefined, reason: string): never => {
    throw new UserError(`${path}, line ${lineCounter.linePos(offset ?? 0).line}: ${reason}`);
  };
  const pairsOf = (node: Node | null, example: string): Pair<Node, Node | null>[] => {
    if (isEmpty(node)) return [];
    if (isMap<Node, Node | null>(node)) return node.items;
    return complainAt(node.range?.[0], `expected a line such as ${example}`);
  };
  for (const { pos, message } of errors) complainAt(pos[0], message);

  for (const { key: ending, value: settings } of pairsOf(contents, "`cpp:`")) {
    const endings = LANGUAGES.map(({ extensions }) => extensions[0].slice(1)).join(", ");
    const unknown = `${quoted(String(ending))} is no language's file ending. Choose from: ${endings}`;
    const language = languageOf(`a.${ending}`) ?? complainAt(ending.range?.[0], unknown);
    const own: LanguageConfig = { ...config.get(language) };
    for (const { key, value } of pairsOf(settings, "`flags: -O2`, indented below its language")) {
      const complain = (reason: string): never => complainAt(key.range?.[0], reason);
      const name =
        SETTINGS.find((known) => known === String(key)) ??
        complain(`unknown setting ${quoted(String(key))}. Choose from: ${SETTINGS.join(", ")}`);
      const isList = name === "flags" || name === "debug";
      if (!isEmpty(value)) own[name] = { words: wordsOf(value, isList, complain), complain };
    }
    config.set(language, own);
  }
  return config;
}

const isEmpty = (node: Node | null): node is null => !node || (isScalar(node) && node.value === null);

function wordsOf(node: Node, isList: boolean, complain: Setting["complain"]): string[] {
  const items = isList && isSeq(node) ? node.items : [node];
  if (!items.every(isScalar)) complain(isList ? "expected flags, as they are typed" : "expected one name");
  const words = isList
    ? (unlessThrown(Error, () => items.flatMap((item) => split(String(item)))) ??
      complain("a quote is not closed"))
    : [String(node)];
  return words.map((word) => word.replace(/(?<=^(?:-[a-zA-Z]+)?)~(?=\/|$)/, homedir));
}
