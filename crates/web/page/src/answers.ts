// Finds and shows the answer for each case (position) in the current input, in the contest's output format.
// Each answer is cached as soon as it arrives, so the answer is not lost if the user presses Stop.
//
// A first pass tries every case with a small node budget. The cases that it solves are called "easy", and the
// others "hard". This pass keeps the easy cases from waiting behind a hard one.

import { encode } from "./address.js";
import { ask } from "./client.js";
import { byId, fill } from "./dom.js";
import type { Answer, Fields } from "./replies.js";

let current: Answers | undefined;

export function forgetAnswers(): void {
  current = undefined;
  fill(byId("answers"));
}

/**
 * Returns the `Answers` object for `request`, whose input has `count` cases. The object is reused if
 * `request` is the same as in the previous call.
 */
export function answersTo(request: Fields, count: number): Answers {
  if (current && encode(current.request) === encode(request)) return current;
  forgetAnswers();
  current = new Answers(request, count);
  return current;
}

export class Answers {
  /** Caches the answers. The first pass appends one item per case. A hard case is `null` until solved. */
  private readonly tried: (Answer | null)[];

  constructor(
    readonly request: Fields,
    private readonly count: number,
  ) {
    // Skip the first pass if there is only one case, since no other case could be kept waiting.
    this.tried = count === 1 ? [null] : [];
  }

  /** Returns the answer to the case at the zero-based `index`, after finishing the first pass. */
  async find(index: number): Promise<Answer> {
    while (this.tried.length < this.count) {
      const { cases } = await ask("easy answers", { ...this.request, case: String(this.tried.length + 1) });
      this.tried.push(...cases);
      this.show();
    }
    const known = this.tried[index];
    if (known) return known;
    const answer = await ask("answer", { ...this.request, case: String(index + 1) });
    this.tried[index] = answer;
    this.show();
    return answer;
  }

  async findAll(): Promise<void> {
    for (let index = 0; index < this.count; index++) await this.find(index);
  }

  private show(): void {
    if (this !== current || !this.tried.some(Boolean)) return;
    const lines = Array.from(
      { length: this.count },
      (_, index) => this.tried[index]?.text ?? `(case ${index + 1} is not answered yet)\n`,
    );
    fill(byId("answers"), lines.join(""));
  }
}
