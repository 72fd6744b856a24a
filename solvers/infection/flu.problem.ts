import { defineProblem } from "../../judge/problem/define-problem.js";
import infection from "./infection.problem.js";
import { fluStatement, type InfectionInput } from "./statement.js";

export default defineProblem<InfectionInput, number>({
  ...infection,
  ...fluStatement,
  reference: infection.references,
  url: import.meta.url,
});
