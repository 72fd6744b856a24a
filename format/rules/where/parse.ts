/** Parses the condition of a `where` rule: its comparisons, and the logic that joins them. */

import { isSame } from "../../expressions/forms.js";
import { both, boundaryOf, compared, either, not, type Relation } from "../../expressions/logic.js";
import type { Expression } from "../../items.js";
import type { Complaint } from "../../notation/line.js";
import { aligned } from "../../notation/quantity.js";
import { type Clause, conditionOf, isOneString, type Operand, OperandParser } from "./operands.js";
import { sameText } from "./strings.js";
import { View } from "./view.js";

const RELATION = /==|!=|≠|<=|≤|>=|≥|<|>/;
const SPELLINGS: Record<string, Relation> = { "≠": "!=", "≤": "<=", "≥": ">=" };

export class ConditionParser extends OperandParser {
  clauses(): Clause[] {
    const complain = this.line.mark();
    return this.asClauses(this.whole(), complain);
  }

  protected override whole(): Operand {
    const complain = this.line.mark();
    let left = this.conjunction();
    while (this.line.takeWord("or")) {
      const first = this.asCondition(left, complain);
      left = conditionOf(either(first, this.asCondition(this.conjunction(), complain)));
    }
    return left;
  }

  private conjunction(): Operand {
    const complain = this.line.mark();
    let left = this.negation();
    while (this.line.takeWord("and")) {
      const clauses = [left, this.negation()].flatMap((side) => this.asClauses(side, complain));
      left = { kind: "condition", clauses };
    }
    return left;
  }

  private negation(): Operand {
    const complain = this.line.mark();
    let negations = 0;
    while (!this.context.builder.named.has("not") && this.line.takeWord("not")) negations++;
    const operand = this.comparison();
    return negations % 2 === 0 ? operand : conditionOf(not(this.asCondition(operand, complain)));
  }

  private comparison(): Operand {
    const complain = this.line.mark();
    const side = (): [Operand, View[]] => {
      const first = this.elements.length;
      return [this.sum(), this.elements.slice(first)];
    };
    const clauses: Clause[] = [];
    let left = side();
    for (let symbol = this.line.take(RELATION); symbol; symbol = this.line.take(RELATION)) {
      const [relation, right] = [SPELLINGS[symbol] ?? symbol, side()];
      const [smaller, larger] = (relation.startsWith("<") ? [left, right] : [right, left]).map(
        ([, elements]) =>
          elements.length === 1 && elements[0].extents.length === 1 ? elements[0] : undefined,
      );
      const isChain =
        /[<>]/.test(relation) && smaller && larger && !isSame(smaller.indices[0], larger.indices[0]);
      const order = isChain ? { smaller, larger, isStrict: relation.length === 1 } : undefined;
      clauses.push({ ...this.compare(left[0], relation, right[0], complain), order });
      left = right;
    }
    return clauses.length > 0 ? { kind: "condition", clauses } : left[0];
  }

  private compare(left: Operand, relation: Relation, right: Operand, complain: Complaint): Clause {
    const isExact = relation === "==" || relation === "!=";
    if (left.kind !== "view" && right.kind === "view" && isExact)
      return this.compare(right, relation, left, complain);
    if (isOneString(left) && (isOneString(right) || right.kind === "quoted") && isExact) {
      for (const view of [left, right]) if (view instanceof View) this.scans.push({ view, isShared: false });
      const same = sameText(left, right.kind === "quoted" ? right.text : right);
      return { condition: relation === "==" ? same : not(same) };
    }
    if (isOneString(left) && right.kind === "quoted")
      complain("strings have no order; expected `==` or `!=`");
    const fields = [left, right].find((operand) => operand.kind === "word")?.fields;
    if (fields) {
      if (!isExact && fields[0].kind !== "text") complain("words have no order; expected `==` or `!=`");
      const [a, b] = [left, right].map((operand) => this.asWord(operand, fields, isExact, complain));
      return { condition: compared(a, relation, b) };
    }
    const [a, b] = aligned(this.asNumber(left, complain), this.asNumber(right, complain));
    return { condition: compared(a, relation, b), boundary: boundaryOf(a, relation, b) };
  }

  private asClauses(operand: Operand, complain: Complaint): Clause[] {
    if (operand.kind === "condition") return operand.clauses;
    return complain("expected a condition, such as `u != v`");
  }

  private asCondition(operand: Operand, complain: Complaint): Expression {
    return allClauses(this.asClauses(operand, complain));
  }
}

export const allClauses = (clauses: Clause[]): Expression =>
  clauses.map(({ condition }) => condition).reduce(both);
