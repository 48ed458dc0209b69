export { loadCanvas } from "./chart/paint/canvas.js";
