// Talking to the table.

export class Refused extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

const UNREACHABLE = "The table cannot be reached. Try again: nothing will be done twice.";
const WAITS = [300, 700, 1500, 3000];

export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/** The answer's text. With a body, it is a POST. */
export async function ask(url, body) {
  const json = body !== undefined && !(body instanceof Blob);
  const sending = json ? { body: JSON.stringify(body), headers: { "content-type": "application/json" } } : { body };
  const response = await fetch(url, { method: body ? "POST" : "GET", signal: AbortSignal.timeout?.(40000), ...sending });
  if (response.ok) return response.text();
  // Anything but our own JSON is a proxy's, which cannot say whether the command was done.
  throw new Refused((await response.json()).error, response.status);
}

/** Only for what is safe to repeat: a question, or a command with its request_id. */
export async function insist(url, body) {
  for (const wait of WAITS) {
    try {
      return await ask(url, body);
    } catch (fault) {
      if (fault instanceof Refused) throw fault;
      await pause(wait);
    }
  }
  return ask(url, body);
}

export const inWords = (fault) => (fault instanceof Refused ? fault.message : UNREACHABLE);

// crypto.randomUUID is missing on a plain-HTTP local network.
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
