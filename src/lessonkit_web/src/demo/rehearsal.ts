/** A browser optimises code only once it has run a few times, so the first moves would stutter. */

import { whenIdle, whenTouched } from "../near";

const ROUNDS = 16;
const LONGEST_MS = 1000;
let begun = false;

/** Repeats `round` while it gives true, until the reader uses a demo. One serves for its page. */
export async function rehearse(round: () => Promise<boolean>): Promise<void> {
  if (begun) return;
  begun = true;
  let end = performance.now() + LONGEST_MS;
  for (const part of document.querySelectorAll("lesson-demo > figure > :not(figcaption)")) {
    whenTouched(part, () => {
      end = 0;
    });
  }
  for (let count = 0; count < ROUNDS; count++) {
    await new Promise<void>(whenIdle);
    if (performance.now() > end || !(await round().catch(() => false))) return;
  }
}
