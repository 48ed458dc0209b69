import { loadNapiCanvas, loadNodeCanvas } from "../../src/render/chart/paint/canvas.js";

/** Each back end that loads here. Only CI insists on node-canvas, which may need compiling. */
export const backEnds = [
  await loadNapiCanvas(),
  ...(await loadNodeCanvas().then(
    (backEnd) => [backEnd],
    (error) => {
      if (process.env.CI === "true") throw error;
      console.warn("node-canvas is missing, so charts are tested on @napi-rs/canvas only.");
      return [];
    },
  )),
];
