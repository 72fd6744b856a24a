/** Builds the helpers that the options name, and the validators of their package. */

import { UserError } from "../foundation/errors.js";
import { onError } from "../foundation/unless-thrown.js";
import { type Helper, kattisConvention, polygonConvention } from "./helpers/convention.js";
import {
  Checker,
  generatorCommand,
  generatorFrom,
  type UserGenerator,
  type Validator,
  validatorFrom,
} from "./helpers/helper-runs.js";
import type { JuryOptions } from "./options.js";
import type { HelperFile } from "./package.js";
import { buildHelper } from "./programs/build/build.js";
import { isChecktestdata } from "./programs/build/checktestdata.js";
import type { Program } from "./programs/build/program.js";
import type { ShellPool } from "./programs/run/shell-pool.js";
import { UNCHECKED } from "./skeletons/roles.js";

const CONVENTIONS = { kattis: kattisConvention, polygon: polygonConvention };

export interface BuiltHelpers {
  readonly generator?: UserGenerator;
  /** Takes the place of the comparison by tokens, and can test an answer with no reference. */
  readonly checker?: Checker;
  /** For rules that the notation cannot state. */
  readonly validator?: Validator;
  /** Some validator runs here, and is no skeleton with a check still to write. */
  readonly hasFinishedValidator: boolean;
  /** The validator checks every rule. */
  readonly vouches: boolean;
  readonly interactor?: Helper;
  readonly programs: (Program | undefined)[];
  /** The programs behind the checker and the interactor, and those behind the validator. */
  readonly judges: Helper[];
  readonly validators: Helper[];
  /** For each validator of the package that is left out, the reason. */
  readonly unbuilt: string[];
}

export async function buildHelpers(shells: ShellPool, options: JuryOptions): Promise<BuiltHelpers> {
  const { package: own, flags } = options;
  const unbuilt: string[] = [];
  const files = own ? [own.checker, own.interactor, ...own.validators] : [];
  const helper = async (path?: string): Promise<Helper | undefined> => {
    if (path === undefined) return undefined;
    const { madeFor, name } = files.find((file) => file?.path === path) ?? {};
    const convention = madeFor && !isChecktestdata(path) ? CONVENTIONS[madeFor] : undefined;
    const program = await buildHelper(shells, path, flags);
    return { ...program, convention: own && convention?.(own.secret.flags, name) };
  };
  // The others, and the format, are still worth having.
  const unlessBroken = ({ path }: HelperFile): Promise<Helper | undefined> => {
    const leaveOut = ({ message }: Error): undefined =>
      void unbuilt.push(
        `the validator ${path} is left out, since ${message.split("\n")[0].replace(/:$/, "")}`,
      );
    return helper(path).catch(onError(UserError, leaveOut));
  };
  const generating = options.generator === undefined ? undefined : generatorCommand(options.generator);
  const isOfPackage = own && options.validator === undefined;
  const programs = await Promise.all([
    ...[generating?.path, options.checker, options.interactor].map(helper),
    ...(isOfPackage ? own.validators.map(unlessBroken) : [helper(options.validator)]),
  ]);
  const [generator, checker, interactor, ...wanted] = programs;
  const validators = wanted.filter((program) => program !== undefined);
  const isWhole = validators.length === wanted.length && !(isOfPackage && own.lacksValidator);
  const hasFinishedValidator = validators.some(({ source }) => !source?.text.includes(UNCHECKED));
  return {
    generator: generating && generator && generatorFrom(shells, generator, generating.args),
    checker: checker && new Checker(shells, checker),
    validator: validators.length > 0 ? validatorFrom(shells, validators) : undefined,
    hasFinishedValidator,
    vouches: isWhole && hasFinishedValidator,
    interactor,
    programs,
    judges: [interactor, checker].filter((program) => program !== undefined),
    validators,
    unbuilt,
  };
}
