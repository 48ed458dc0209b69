export { terminalText } from "./text/terminal.js";
