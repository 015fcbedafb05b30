// ChaCha20 (RFC 8439), to keep unsent writing unreadable to the next pupil at this browser.
// The browser's own ciphers are switched off over plain HTTP, which is how a classroom is served.

const CONSTANTS = [0x61707865, 0x3320646e, 0x79622d32, 0x6b206574];
const ROUNDS = [
  [0, 4, 8, 12], [1, 5, 9, 13], [2, 6, 10, 14], [3, 7, 11, 15],
  [0, 5, 10, 15], [1, 6, 11, 12], [2, 7, 8, 13], [3, 4, 9, 14],
];
const NONCE_BYTES = 12;

function mix(state, sum, addend, rotated, bits) {
  state[sum] += state[addend];
  const value = state[rotated] ^ state[sum];
  state[rotated] = (value << bits) | (value >>> (32 - bits));
}

export function chacha20(key, nonce, bytes) {
  const start = Uint32Array.of(...CONSTANTS, ...new Uint32Array(key.buffer), 1, ...new Uint32Array(nonce.buffer));
  const state = new Uint32Array(16);
  const stream = new Uint8Array(state.buffer);
  return bytes.map((byte, index) => {
    if (index % 64 === 0) {
      state.set(start);
      for (let round = 0; round < 80; round++) {
        const [a, b, c, d] = ROUNDS[round % 8];
        mix(state, a, b, d, 16);
        mix(state, c, d, b, 12);
        mix(state, a, b, d, 8);
        mix(state, c, d, b, 7);
      }
      start.forEach((word, at) => (state[at] += word));
      start[12]++;
    }
    return byte ^ stream[index % 64];
  });
}

const fromHex = (hex) => Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));
const toText = (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");

export function seal(hexKey, value) {
  const nonce = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
  const plain = new TextEncoder().encode(JSON.stringify(value));
  return btoa(toText(nonce) + toText(chacha20(fromHex(hexKey), nonce, plain)));
}

/** Throws if it was sealed with another key. */
export function unseal(hexKey, sealed) {
  const bytes = Uint8Array.from(atob(sealed), (letter) => letter.charCodeAt(0));
  const plain = chacha20(fromHex(hexKey), bytes.slice(0, NONCE_BYTES), bytes.slice(NONCE_BYTES));
  return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(plain));
}
