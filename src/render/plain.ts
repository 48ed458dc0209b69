export {
  toPlain as plain,
  toPlainLines as plainLines,
  shorten as shortened,
} from "./format/plain.js";
