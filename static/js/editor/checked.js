// A text that the server has said something about, and what has become of it in the box.

import { Follower, fromServer } from "../spans/follow.js";

export class CheckedText {
  #follower = null;

  constructor(text) {
    this.sent = text;
    this.text = fromServer(text, []).text;
  }

  /** The server's spans of this text, in the browser's offsets. */
  spans(spans) {
    return fromServer(this.sent, spans).spans;
  }

  /** One comparison serves every span until the text changes again. Undoing an edit brings a span back. */
  into(now) {
    if (this.#follower?.now.text !== now) this.#follower = new Follower(this.text, now);
    return this.#follower;
  }
}
