// The replies that the worker makes by itself, when no sandbox has made one.
import { counted, grouped } from "../common/wording.js";
import type { Ask, Reply } from "../render/reply.js";

const TRY_LESS = "Try fewer dice, fewer faces or fewer repeats.";

export function tookTooLong(ask: Ask, timeoutMs: number): Reply {
  const limit = counted(timeoutMs / 1000, "second");
  return notice(ask, "refusal", `That takes longer than the limit of ${limit}.`, TRY_LESS);
}

export function tookTooMuchMemory(ask: Ask, bytes: number): Reply {
  const limit = `${grouped(bytes / 2 ** 20)} MB`;
  return notice(ask, "refusal", `That needs more memory than the limit of ${limit}.`, TRY_LESS);
}

export function brokeDown(ask: Ask): Reply {
  const advice = "The fault is mine, not yours. Please try again.";
  return notice(ask, "apology", "Sorry, something went wrong while I worked that out.", advice);
}

export function cameTooLate(ask: Ask): Reply {
  return notice(ask, "apology", "Sorry, I could not answer that in time.", "Please ask again.");
}

export function couldNotPost(ask: Ask): Reply {
  const advice = "Check that I may attach files here, then ask again.";
  return notice(ask, "apology", "Sorry, I worked that out but could not post it.", advice);
}

function notice(ask: Ask, kind: Reply["kind"], headline: string, advice: string): Reply {
  return {
    kind,
    text: [
      { style: "headline", text: headline },
      { style: "body", text: advice },
    ],
    charts: [],
    files: [],
    textChart: "",
    views: [],
    resolved: editableScriptOf(ask),
  };
}

/** Joining several texts into one takes a parser, which only a sandbox runs. */
function editableScriptOf({ question, posts = [] }: Ask): Reply["resolved"] {
  const { source, followUps = [], overrides = [] } = question;
  const [script, ...others] = [source, ...followUps].filter((text) => text !== "");
  const isAlone = others.length + overrides.length + posts.length === 0;
  return script !== undefined && isAlone ? { question, script } : null;
}
