/** What a demo says of itself. */

import { loadingText } from "../code/runner";
import type { Driver } from "./driver";

export type Status = [state: "static" | "loading" | "live" | "running" | "error", text: string];

interface Context {
  /** Whether the figure has been out of date for long enough to notice. */
  overdue: boolean;
  /** The text in the editor, and whether it differs from the lesson's. */
  box: { text: string; edited: boolean };
}

export function statusOf(driver: Driver, context: Context): Status {
  const { state, job, computed } = driver;
  const stale = driver.current ? "" : " The figure is out of date.";
  const early = stale ? `${stale.trim()} ` : computed ? "" : "Drawn in advance. ";
  if (job && job.python.progress < 1) return ["loading", early + loadingText(job.python)];
  switch (state.name) {
    case "lost":
      return ["error", state.message + stale];
    case "failed":
      return ["error", (state.inEdit ? "Your code ended with an error." : state.message) + stale];
    case "stopped":
      return [computed ? "live" : "static", `Stopped before the end.${stale}`];
    case "paused":
      return ["running", "Paused."];
    case "streaming":
    case "defining":
      return ["running", "Running…"];
    case "preparing":
    case "drawing":
      if (!computed) return ["loading", `${early}Starting…`];
      return context.overdue ? ["running", "Running…"] : ["live", whoseCode(driver, context)];
    case "idle": {
      if (computed) return ["live", whoseCode(driver, context) + stale];
      const hint = driver.streams ? "Press Run." : "Move a control to start Python.";
      return ["static", `Drawn in advance. ${hint}${stale}`];
    }
  }
}

function whoseCode({ edit }: Driver, { box }: Context): string {
  if (!edit) return box.edited ? "Live: the lesson’s code, not yours." : "Live Python.";
  return edit.source === box.text ? "Live: your code." : "Live: an earlier edit of yours.";
}
