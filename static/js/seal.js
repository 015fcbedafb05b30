// Keeps unsent writing from being read or changed by the next pupil at this browser.
// The browser's own ciphers are switched off over plain HTTP, which is how a classroom is served.

import { chacha20 as streamCipher, xchacha20poly1305 } from "../vendor/noble-ciphers/chacha.js";
import { concatBytes, hexToBytes, randomBytes } from "../vendor/noble-ciphers/utils.js";

const FORMAT = "2:"; // format 1 is bare Base64, which has no colon
const NONCE_BYTES = 24;
const FORMAT_1_NONCE_BYTES = 12;

const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

/** Format 1's cipher, which is not authenticated: RFC 8439 from block 1. */
export function chacha20(key, nonce, bytes) {
  return streamCipher(key, nonce, bytes, undefined, 1);
}

export function seal(hexKey, value) {
  const nonce = randomBytes(NONCE_BYTES);
  const plain = new TextEncoder().encode(JSON.stringify(value));
  return FORMAT + toBase64(concatBytes(nonce, xchacha20poly1305(hexToBytes(hexKey), nonce).encrypt(plain)));
}

/** Throws if it was sealed with another key, or has been changed. */
export function unseal(hexKey, sealed) {
  const open = sealed.startsWith(FORMAT) ? openFormat2 : openFormat1;
  return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(open(hexToBytes(hexKey), sealed)));
}

function openFormat2(key, sealed) {
  const bytes = fromBase64(sealed.slice(FORMAT.length));
  return xchacha20poly1305(key, bytes.slice(0, NONCE_BYTES)).decrypt(bytes.slice(NONCE_BYTES));
}

function openFormat1(key, sealed) {
  const bytes = fromBase64(sealed);
  return chacha20(key, bytes.slice(0, FORMAT_1_NONCE_BYTES), bytes.slice(FORMAT_1_NONCE_BYTES));
}
