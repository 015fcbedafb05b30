import { request } from "./session.js";

const FIRST_PAUSE_MS = 150;
const LONGEST_PAUSE_MS = 2000;

/** Asks `url` until its state is no longer "waiting". Resolves to null once `isWanted()` turns false. */
export async function waitForResult(url, isWanted = () => true) {
  for (let pause = FIRST_PAUSE_MS; isWanted(); pause = Math.min(pause * 1.3, LONGEST_PAUSE_MS)) {
    const response = await request(url).catch(() => null);
    if (response?.status === 404) return { state: "gone" };
    const reply = await response?.json().catch(() => null);
    if (reply?.state && reply.state !== "waiting") return isWanted() ? reply : null;
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
  return null;
}
