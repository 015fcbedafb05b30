import { request } from "./session.js";

const FIRST_PAUSE_MS = 150;
const LONGEST_PAUSE_MS = 2000;

/**
 * Asks `url` until its state is no longer "waiting". Resolves to null once `isWanted()` turns false.
 * The server holds each question until there is an answer. If it has no room for that, the pauses count.
 */
export async function waitForResult(url, isWanted = () => true) {
  const held = new URL(url, location.href);
  held.searchParams.set("wait", "1");
  for (let pause = FIRST_PAUSE_MS; isWanted(); pause = Math.min(pause * 1.3, LONGEST_PAUSE_MS)) {
    const paused = new Promise((resolve) => setTimeout(resolve, pause));
    const response = await request(held.href).catch(() => null);
    if (response?.status === 404) return { state: "gone" };
    const reply = await response?.json().catch(() => null);
    if (reply?.state && reply.state !== "waiting") return isWanted() ? reply : null;
    await paused;
  }
  return null;
}
