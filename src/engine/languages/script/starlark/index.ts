// The interpreter, as a program that embeds it sees it.
export * from "./builtin.js";
export * from "./builtins/index.js";
export * from "./compare.js";
export * from "./compile-statement.js";
export * from "./costs.js";
export * from "./hash.js";
export * from "./interpreter.js";
export * from "./numbers.js";
export * from "./parameters.js";
export * from "./resolve.js";
export * from "./sequences.js";
export * from "./tables.js";
export * from "./thread.js";
export * from "./values.js";
