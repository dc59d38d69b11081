// Calls to the server, which marks every guess and words every refusal.
import { credentials } from "./host.js";
import { recall, remember } from "./memory.js";
import { t } from "./text.js";

const TIMEOUT_MS = 20_000;
const PLACE_HEADER = "Wordcode-Place";

/** Tabs share a cookie, so each keeps the server and channel of the link that opened it. */
let place = recall("place", "sessionStorage") ?? "";

export const placeOfTab = () => place;

export class ApiError extends Error {
  /**
   * @param {string} message A sentence that is fit to show.
   * @param {string} kind The class of the refusal, or "Offline" if no answer came.
   * @param {number} status It is 0 if no answer came.
   * @param {any} body
   */
  constructor(message, kind, status, body = {}) {
    super(message);
    this.kind = kind;
    this.status = status;
    this.body = body;
  }
}

export const unreachable = () =>
  new ApiError(t("The server can't be reached. Try again in a moment."), "Offline", 0);

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @returns {Promise<any>}
 */
async function call(method, path, body) {
  let response;
  try {
    response = await fetch(path, {
      method,
      headers: {
        ...credentials(),
        ...(place && { [PLACE_HEADER]: place }),
        ...(body !== undefined && { "Content-Type": "application/json" }),
      },
      body: body === undefined ? null : JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
  } catch {
    throw unreachable();
  }
  place = response.headers.get(PLACE_HEADER) ?? place;
  remember("place", place, "sessionStorage");
  const answer = await response.json().catch(() => undefined);
  // A proxy answers with a page of its own while the server restarts.
  if (answer === undefined) throw unreachable();
  if (response.ok) return answer;
  throw new ApiError(
    answer.error ?? unreachable().message,
    answer.kind ?? "",
    response.status,
    answer,
  );
}

/** @param {string} path */
export const get = (path) => call("GET", path);

/** @param {string} path @param {unknown} [body] */
export const post = (path, body = {}) => call("POST", path, body);

/** @param {string} path */
export const del = (path) => call("DELETE", path);
