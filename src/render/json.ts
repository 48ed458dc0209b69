export * from "./export/json.js";
