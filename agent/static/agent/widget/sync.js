// Talking to Nimbus: sending what is unsent, and asking what has changed.

// While the stream works, these ticks ask Nimbus nothing.
const POLL_MS = { busy: 500, open: 2500, idle: 10000, closed: 15000 };
const IDLE_AFTER_MS = 60000;
const PAYOUT_WATCH_MS = 4000;
const RECHECK_IDENTITY_MS = 60000;
const ROUTINE = Symbol();

let timer;
let isSyncing = false;
let syncAgain = false;
let mustRead = false;
let reads = 0;
let failures = 0;

class Superseded extends Error {} // the person changed while a request was on its way

class Refusal extends Error {
  constructor(response, { code, message }) {
    super(message);
    Object.assign(this, { code, status: response.status, waitS: Number(response.headers.get("Retry-After")) });
  }
}

async function call(path, body, { seen, mayRenew = true } = {}) {
  const asked = visit;
  const token = path.startsWith(SHOP) ? null : visit.token;
  // The server forbids caching. Saying so here too would make Chromium repeat every preflight.
  const response = await fetch(API + path, {
    method: body ? "POST" : "GET",
    body: body && JSON.stringify(body),
    headers: {
      ...(body && { "Content-Type": "application/json" }),
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(seen && { "Nimbus-Seen": seen }),
    },
    credentials: "omit",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const reply = response.status === 204 ? null : await response.json();
  if (asked !== visit) throw new Superseded();
  if (response.ok) return reply;
  if (response.status === 401 && mayRenew) {
    delete visit.saved.guestToken;
    await identify();
    if (asked !== visit) throw new Superseded();
    return call(path, body, { seen, mayRenew: false });
  }
  throw response.status < 500 ? new Refusal(response, reply.error) : new Error(reply.error.message);
}

async function speak() {
  const language = visit.saved.language || script.dataset.language || document.documentElement.lang || "en";
  if (shop && language === shop.asked) return;
  shop = { ...(await call(`${SHOP}?language=${encodeURIComponent(language)}`)), asked: language };
}

// True if the conversation needs no reading afterwards.
async function deliver(message, isAlone) {
  const { saved } = visit;
  if (visit.token) {
    const { id } = await call(`conversations/${saved.conversation}/messages`, message);
    // Only after the last, so that a burst arrives in time for one reply, and before that leaves `unsent`, or it would blink.
    if (saved.unsent.length > 1) return false;
    if (!(isAlone && showAsSent(message, id))) await read();
    return true;
  }
  const region = script.dataset.region;
  const answer = await call(`${SHOP}/questions`, { text: message.text, language: shop.language, region });
  saved.asGuest.push({ ...message, text: answer.question, role: "customer", isAnswered: !answer.needs_identity }, { id: message.client_id, role: "agent", text: answer.reply });
  saved.needsIdentity ||= answer.needs_identity;
  saved.language = answer.language;
  return false;
}

async function read() {
  const { saved } = visit;
  const path = `conversations/${saved.conversation}${saved.isOpen ? "" : "?peek=true"}`;
  const heard = stream ?? {};
  const mine = ++reads;
  heard.hasNews = false; // first, so that an event which comes meanwhile is not lost
  const changed = await call(path, undefined, { seen: visit.chat?.version }).catch((error) => {
    heard.hasNews = true;
    throw error;
  });
  visit.trustedAt = Date.now();
  if (!changed || mine !== reads) return; // a later read may have overtaken this one
  Object.assign(visit, { chat: changed, changedAt: Date.now() });
  if (visit.error === shop.words.try_again) visit.error = ""; // it may have got through, and the chat now shows what did
  if (changed.messages.length) saved.language = changed.language;
}

async function exchange(isRoutine) {
  if (Date.now() - visit.identifiedAt > RECHECK_IDENTITY_MS) await identify();
  const { saved } = visit;
  // Nothing is drawn before this, so what the last person left is never shown to the next.
  await speak();
  if (visit.token && !saved.conversation && (saved.isOpen || saved.unsent.length)) {
    saved.conversation = (await call("conversations", { resume: true, refund_id: LINKED_REFUND })).id;
  }
  let hasRead = false;
  const [first] = saved.unsent;
  while (saved.unsent.length && Date.now() >= visit.quietUntil && (saved.conversation || !visit.token)) {
    try {
      hasRead = await deliver(saved.unsent[0], saved.unsent[0] === first);
    } catch (error) {
      if (error.status !== 400 && error.status !== 413) throw error;
      visit.error = error.message; // sending it again would not help, so hand it back
      saved.draft ||= saved.unsent[0].text;
      if (ui) ui.input.value = saved.draft;
    }
    saved.unsent.shift();
    save();
  }
  if (saved.conversation && !hasRead && !(isRoutine && isUpToDate())) await read();
  await speak();
}

// `cause` is ROUTINE if nothing was done here that could have changed the conversation.
async function sync(cause) {
  mustRead ||= cause !== ROUTINE;
  if (isSyncing) return void (syncAgain = true);
  clearTimeout(timer);
  const isRoutine = !mustRead;
  [isSyncing, syncAgain, mustRead] = [true, false, false];
  try {
    await exchange(isRoutine);
    failures = 0;
  } catch (error) {
    mustRead ||= !isRoutine;
    if (error instanceof Superseded) syncAgain = true;
    else if (error.status === 429) visit.quietUntil = Date.now() + error.waitS * 1000;
    else failures += 1;
    if (error.status === 404) visit.saved.conversation = visit.chat = null; // erased, so its text goes from here too
    if (error instanceof Refusal) console.warn(`Nimbus: ${error.message}`);
  }
  isSyncing = false;
  save();
  if (shop) draw();
  follow();
  if (syncAgain || !document.hidden) timer = setTimeout(sync, syncAgain ? 0 : pause(), ROUTINE);
}

function pause() {
  if (failures) return Math.min(500 * 2 ** failures, ui && visit.saved.isOpen ? 8000 : 60000);
  if (!visit.saved.isOpen) return POLL_MS.closed;
  const { chat } = visit;
  const quietMs = Date.now() - visit.changedAt;
  const isBeingPaid = quietMs < PAYOUT_WATCH_MS && chat?.messages.some(({ proposal }) => proposal?.status === "queued");
  if (chat?.busy || isBeingPaid) return POLL_MS.busy;
  return chat?.with_person || quietMs < IDLE_AFTER_MS ? POLL_MS.open : POLL_MS.idle;
}

function recheck() {
  visit.identifiedAt = 0;
  sync();
}
