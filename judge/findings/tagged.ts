/** A finding is data: a kind, and the facts of that kind. A table gives each kind its facts' types and its words. */

type Wording<Words> = Record<string, (facts: never) => Words>;

export type Tagged<Table extends Wording<unknown>> = {
  [Kind in keyof Table & string]: { readonly kind: Kind } & (Table[Kind] extends (
    facts: infer Facts,
  ) => unknown
    ? Facts
    : never);
}[keyof Table & string];

export function inWords<Words>(table: Wording<Words>, finding: { readonly kind: string }): Words {
  return table[finding.kind](finding as never);
}

/** So many went wrong, of so many that were tried. */
export interface Share {
  readonly wrong: number;
  readonly tried: number;
}

export const ofAll = ({ wrong, tried }: Share): string => `${wrong} of ${tried}`;
