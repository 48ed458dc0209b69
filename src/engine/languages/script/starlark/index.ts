// A Starlark interpreter, as a program that embeds it sees it. It knows nothing of what scripts
// are about: a Host (values/thread.ts) gives it further names, types and literals.
//
// interpreter.ts runs a module in three steps: resolve its names, so that an unknown one fails
// before anything runs; compile it into closures; call them. Each folder uses only those above it:
//
//   values/      the types, the thread, and what they cost in work and memory
//   operations/  operators, comparison, indexing and formatting
//   functions/   functions of scripts, and builtins made from one declaration each
//   builtins/    Starlark's own functions and methods
//   compile/     from the tree to closures
//   batch/       many calls of one function at once
export * from "./batch/index.js";
export { LARGEST_CELL } from "./batch/column.js";
export { store, type Stored } from "./batch/stored.js";
export * from "./functions/builtin.js";
export * from "./builtins/index.js";
export * from "./operations/compare.js";
export * from "./compile/statement.js";
export * from "./values/callable.js";
export * from "./values/costs.js";
export * from "./values/hash.js";
export * from "./interpreter.js";
export * from "./values/numbers.js";
export * from "./functions/fingerprint.js";
export * from "./functions/parameters.js";
export * from "./compile/resolve.js";
export * from "./values/sequences.js";
export * from "./values/tables.js";
export * from "./values/thread.js";
export * from "./values/values.js";
