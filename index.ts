export { flu, infection, life } from "./catalog.js";
export { check } from "./stress/check.js";
export { hunt } from "./stress/hunt.js";
export { defineProblem } from "./stress/problem.js";
