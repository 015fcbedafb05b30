// Draws highlights on a copy of the text that lies behind the textarea. The textarea is never touched.

import { draw } from "../spans/draw.js";
import { Follower, fromServer } from "../spans/follow.js";

export class Highlights {
  #checked = { text: "", spans: [] };

  constructor(layer) {
    this.layer = layer;
  }

  set(checkedText, spans) {
    this.#checked = fromServer(checkedText, spans);
  }

  /** Marks the sentences that still stand in `text`, and returns their indexes. Undoing an edit brings one back. */
  draw(text) {
    const { text: checkedText, spans } = this.#checked;
    const follower = spans.length ? new Follower(checkedText, text) : null;
    const standing = spans.map((span) => follower.follow(span)).filter(Boolean);
    this.layer.replaceChildren(draw(text, standing), "\n");
    return new Set(standing.map(({ index }) => index));
  }
}
