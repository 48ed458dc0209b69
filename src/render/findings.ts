export { findingsOf } from "./findings/findings.js";
