export { csvOf } from "../export/csv.js";
