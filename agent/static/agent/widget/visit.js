// Whose chat this is, and the state that the other files share. `/widget.js` joins them all in one function, with the
// stylesheet as `STYLES`. The server holds the conversation; the browser holds only what has not reached it yet.

const script = document.currentScript;
if (window.Nimbus || !script?.dataset.tenant) return;

const API = new URL("api/v1/", script.src).href;
const SHOP = `widget/${encodeURIComponent(script.dataset.tenant)}`;
const STORE = `nimbus:${script.dataset.tenant}`;
const TIMEOUT_MS = 15000;
const LINKED_REFUND = script.dataset.refund || location.hash.match(/^#nimbus=(\w+)$/)?.[1]; // by an email

let shop; // its name, colour and limits, and the widget's words in one language
let ui;
let visit; // all that belongs to one person; replaced whole when the person changes

function newVisit(kept = {}) {
  const saved = { who: "", isOpen: false, draft: "", unsent: [], asGuest: [], ...kept };
  return { saved, token: saved.guestToken, identifiedAt: 0, changedAt: 0, trustedAt: 0, quietUntil: 0, chat: null, error: "" };
}

function restore() {
  try {
    return JSON.parse(sessionStorage.getItem(STORE)) ?? {};
  } catch {
    return {};
  }
}

function save() {
  try {
    sessionStorage.setItem(STORE, JSON.stringify(visit.saved));
  } catch {
    // With storage blocked the chat still works; only a reload loses what is unsent.
  }
}

function become(kept) {
  visit = newVisit({ isOpen: visit.saved.isOpen, ...kept });
  save();
  follow();
  if (!ui) return;
  ui.log.replaceChildren();
  ui.input.value = visit.saved.draft;
  ui.payout.replaceChildren();
  ui.signIn.replaceChildren();
  draw();
}

// What goes with a guest as they sign in, by a code or to the shop: all that they wrote and got no answer to.
function guestsWords() {
  const { asGuest, unsent, draft, language } = visit.saved;
  const asked = asGuest.filter(({ role, isAnswered }) => role === "customer" && !isAnswered);
  // As one message, or an "ok" among them could confirm a card that they have not seen.
  const text = asked.map((message) => message.text).join("\n").slice(-(shop?.longest_message ?? Infinity));
  return { unsent: [...(text ? [{ text, client_id: asked[0].client_id }] : []), ...unsent], draft, language };
}

function subjectOf(token) {
  return JSON.parse(atob(token.split(".")[1].replace(/-/g, "+").replace(/_/g, "/"))).sub.toLowerCase();
}

async function shopToken() {
  if (window.nimbusToken) return window.nimbusToken();
  if (!script.dataset.tokenUrl) return null;
  const response = await fetch(script.dataset.tokenUrl, { cache: "no-store", signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (response.status >= 500) throw new Error("The shop's token route failed.");
  // A signed-out customer may get a 401, a 204 or the shop's sign-in page.
  return response.ok ? (await response.json().catch(() => null))?.token : null;
}

// The request outlives the page, which a shop's own sign-out may be about to leave.
function revokeGuestToken() {
  const { guestToken } = visit.saved;
  if (!guestToken) return;
  delete visit.saved.guestToken;
  const request = { method: "POST", headers: { Authorization: `Bearer ${guestToken}` }, credentials: "omit", keepalive: true };
  fetch(`${API}sign_out`, request).catch(() => console.warn("Nimbus: the guest's token could not be revoked."));
}

async function identify() {
  const asked = visit;
  const signed = await shopToken();
  if (asked !== visit) throw new Superseded();
  if (signed) revokeGuestToken(); // or signing out of the shop would leave them signed in here
  const token = signed || visit.saved.guestToken;
  const who = token ? subjectOf(token) : "";
  if (who !== visit.saved.who) become({ ...(!visit.saved.who && guestsWords()), who });
  Object.assign(visit, { token, identifiedAt: Date.now() });
}
