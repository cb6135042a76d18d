// The judge's answers to the input on show. Each is kept as soon as it is found, so a stop loses none.

import { encode } from "./address.js";
import { ask } from "./client.js";
import { byId, fill } from "./dom.js";
import type { Answer, Fields } from "./replies.js";

let current: Answers | undefined;

export function forgetAnswers(): void {
  current = undefined;
  fill(byId("answers"));
}

/** What is known of the `count` cases of this `request`. The answers to any other are forgotten. */
export function answersTo(request: Fields, count: number): Answers {
  if (current && encode(current.request) === encode(request)) return current;
  forgetAnswers();
  current = new Answers(request, count);
  return current;
}

export class Answers {
  /** An item for each case that has been tried, in order. It is null if the case is hard, and not answered yet. */
  private readonly tried: (Answer | null)[];

  constructor(
    readonly request: Fields,
    private readonly count: number,
  ) {
    // With only one case there is nothing to answer first, so the pass for easy cases is skipped.
    this.tried = count === 1 ? [null] : [];
  }

  /** The answer to one case, counted from 0. The easy cases are answered first. */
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
