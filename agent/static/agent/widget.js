// The customer's chat. `/widget.js` serves this with the stylesheet as `STYLES`. See docs/widget.md.
// The server holds the conversation; the browser holds only what has not reached the server yet.

const script = document.currentScript;
if (window.Nimbus || !script?.dataset.tenant) return;

const API = new URL("api/v1/", script.src).href;
const SHOP = `widget/${encodeURIComponent(script.dataset.tenant)}`;
const STORE = `nimbus:${script.dataset.tenant}`;
const POLL_MS = { busy: 500, open: 2500, closed: 15000 };
const TIMEOUT_MS = 15000;
const PAYOUT_WATCH_MS = 4000;
const RECHECK_IDENTITY_MS = 60000;
const STARTERS = ["ask_refund", "ask_status", "ask_policy"];
const RUPEES = new Intl.NumberFormat("en-IN", { style: "currency", currency: "INR" });

let shop; // its name, colour and limits, and the widget's words in one language
let ui;
let visit; // all that belongs to one person; replaced whole when the person changes
let timer;
let isSyncing = false;
let syncAgain = false;
let failures = 0;

// Whose chat this is

function newVisit(kept = {}) {
  const saved = { who: "", isOpen: false, draft: "", unsent: [], asGuest: [], held: [], ...kept };
  return { saved, token: saved.guestToken, identifiedAt: 0, tappedAt: 0, quietUntil: 0, chat: null, error: "" };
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
  if (!ui) return;
  ui.log.replaceChildren();
  ui.input.value = "";
  ui.signIn.replaceChildren();
  draw();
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

async function identify() {
  const asked = visit;
  const signed = await shopToken();
  if (asked !== visit) throw new Superseded();
  if (signed) delete visit.saved.guestToken; // or signing out of the shop would leave them signed in here
  const token = signed || visit.saved.guestToken;
  const who = token ? subjectOf(token) : "";
  if (who !== visit.saved.who) become({ who });
  Object.assign(visit, { token, identifiedAt: Date.now() });
}

// Talking to Nimbus

class Superseded extends Error {} // the person changed while a request was on its way

class Refusal extends Error {
  constructor(response, { code, message }) {
    super(message);
    Object.assign(this, { code, status: response.status, waitS: Number(response.headers.get("Retry-After")) });
  }
}

async function call(path, body, mayRenew = true) {
  const asked = visit;
  const token = path.startsWith(SHOP) ? null : visit.token;
  const response = await fetch(API + path, {
    method: body ? "POST" : "GET",
    body: body && JSON.stringify(body),
    headers: { ...(body && { "Content-Type": "application/json" }), ...(token && { Authorization: `Bearer ${token}` }) },
    credentials: "omit",
    cache: "no-store",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const reply = await response.json();
  if (asked !== visit) throw new Superseded();
  if (response.ok) return reply;
  if (response.status === 401 && mayRenew) {
    delete visit.saved.guestToken;
    await identify();
    if (asked !== visit) throw new Superseded();
    return call(path, body, false);
  }
  throw response.status < 500 ? new Refusal(response, reply.error) : new Error(reply.error.message);
}

async function speak() {
  const language = visit.saved.language || script.dataset.language || document.documentElement.lang || "en";
  if (shop && language === shop.asked) return;
  shop = { ...(await call(`${SHOP}?language=${encodeURIComponent(language)}`)), asked: language };
}

async function deliver(message) {
  const { saved } = visit;
  if (visit.token) {
    await call(`conversations/${saved.conversation}/messages`, message);
    return read(); // before it leaves `unsent`, so that its bubble never blinks
  }
  const region = script.dataset.region;
  const answer = await call(`${SHOP}/questions`, { text: message.text, language: shop.language, region });
  const asked = { ...message, text: answer.question };
  saved.asGuest.push({ ...asked, role: "customer" }, { id: message.client_id, role: "agent", text: answer.reply });
  if (answer.needs_identity) saved.held.push(asked);
  saved.language = answer.language;
}

async function read() {
  const { saved } = visit;
  visit.chat = await call(`conversations/${saved.conversation}${saved.isOpen ? "" : "?peek=true"}`);
  if (visit.chat.messages.length) saved.language = visit.chat.language;
}

async function exchange() {
  if (Date.now() - visit.identifiedAt > RECHECK_IDENTITY_MS) await identify();
  const { saved } = visit;
  // Nothing is drawn before this, so what the last person left is never shown to the next.
  await speak();
  if (visit.token && !saved.conversation && (saved.isOpen || saved.unsent.length)) {
    saved.conversation = (await call("conversations", { resume: true })).id;
  }
  while (saved.unsent.length && Date.now() >= visit.quietUntil && (saved.conversation || !visit.token)) {
    try {
      await deliver(saved.unsent[0]);
    } catch (error) {
      if (error.status !== 400 && error.status !== 413) throw error;
      visit.error = error.message; // sending it again would not help, so hand it back
      saved.draft ||= saved.unsent[0].text;
      if (ui) ui.input.value = saved.draft;
    }
    saved.unsent.shift();
    save();
  }
  if (saved.conversation) await read();
  await speak();
}

async function sync() {
  if (isSyncing) return void (syncAgain = true);
  clearTimeout(timer);
  [isSyncing, syncAgain] = [true, false];
  try {
    await exchange();
    failures = 0;
  } catch (error) {
    if (error instanceof Superseded) syncAgain = true;
    else if (error.status === 429) visit.quietUntil = Date.now() + error.waitS * 1000;
    else failures += 1;
    if (error.status === 404) delete visit.saved.conversation;
    if (error instanceof Refusal) console.warn(`Nimbus: ${error.message}`);
  }
  isSyncing = false;
  save();
  if (shop) draw();
  if (syncAgain || !document.hidden) timer = setTimeout(sync, syncAgain ? 0 : pause());
}

function pause() {
  if (failures) return Math.min(500 * 2 ** failures, ui && visit.saved.isOpen ? 8000 : 60000);
  if (!visit.saved.isOpen) return POLL_MS.closed;
  return visit.chat?.busy || Date.now() - visit.tappedAt < PAYOUT_WATCH_MS ? POLL_MS.busy : POLL_MS.open;
}

function recheck() {
  visit.identifiedAt = 0;
  sync();
}

// What the customer does

function send(text) {
  if (!(text = text.trim())) return false;
  const isTooLong = [...text].length > shop.longest_message;
  visit.error = isTooLong ? shop.words.too_long : "";
  if (!isTooLong) visit.saved.unsent.push({ text, client_id: crypto.getRandomValues(new Uint32Array(3)).join("-") });
  save();
  draw();
  ui.scroller.scrollTop = ui.scroller.scrollHeight;
  sync();
  return !isTooLong;
}

function sendDraft(event) {
  event.preventDefault();
  if (!answerSignIn(ui.input.value.trim()) && !send(ui.input.value)) return;
  ui.input.value = visit.saved.draft = "";
  save();
}

// People type their address or code where they type everything else.
function answerSignIn(text) {
  const field = ui.signIn.querySelector("input");
  if (!field || !(visit.saved.challenge ? /^\p{Nd}{6}$/u : /^\S+@\S+$/).test(text)) return false;
  field.value = text;
  field.form.requestSubmit();
  return true;
}

function onKey(event) {
  // The Enter that ends an IME composition picks a word. Safari reports it only as key code 229.
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing && event.keyCode !== 229) sendDraft(event);
}

// A form or card whose buttons stay disabled until the server has answered.
async function attempt(controls, action) {
  controls.disabled = true;
  visit.error = "";
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Superseded)) visit.error = error instanceof Refusal ? error.message : shop.words.try_again;
  }
  controls.disabled = false;
  draw();
  sync();
}

function answerCard(controls, refund_id, accept) {
  ui.scroller.focus(); // the button is about to go
  visit.tappedAt = Date.now();
  return attempt(controls, async () => {
    await call(`conversations/${visit.saved.conversation}/confirmations`, { refund_id, accept });
    await read();
  });
}

async function askForCode(email) {
  const { id } = await call(`${SHOP}/codes`, { email, language: shop.language });
  visit.saved.challenge = { id, email };
}

async function enterCode(code) {
  const { challenge, held } = visit.saved;
  const { token } = await call(`${SHOP}/tokens`, { ...challenge, code, language: shop.language });
  become({ who: subjectOf(token), guestToken: token, unsent: held, language: shop.language });
  ui.input.focus();
}

function setOpen(isOpen) {
  visit.saved.isOpen = isOpen;
  save();
  if (ui) {
    draw();
    (isOpen ? ui.input : ui.launcher).focus();
  }
  sync();
}

function signOut() {
  become({});
  visit.identifiedAt = Date.now(); // the shop may not have ended its own session yet
}

// Drawing. Text only ever enters the page as text nodes.

function h(tag, { on = {}, ...attributes } = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const [name, listener] of Object.entries(on)) node.addEventListener(name, listener);
  node.append(...children.filter(Boolean));
  return node;
}

const button = (kind, click, ...children) => h("button", { type: "button", class: kind, on: { click } }, ...children);
const rupees = (paise) => RUPEES.format(paise / 100).replace(/\.00$/, "");
const word = (name, values = {}) => shop.words[name].replace(/%\((\w+)\)s/g, (_, key) => values[key]);

function icon(name) {
  const paths = {
    chat: "M21 12a8 8 0 0 1-11.7 7.1L4 20.5l1.4-4.9A8 8 0 1 1 21 12Z",
    close: "M6 6l12 12M18 6 6 18",
    send: "M12 19V5M6 11l6-6 6 6",
  };
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", paths[name]);
  svg.append(path);
  return svg;
}

function build() {
  const input = h("textarea", { rows: 1, enterkeyhint: "send", on: { keydown: onKey } });
  input.addEventListener("input", () => {
    visit.saved.draft = input.value;
    save();
  });
  input.value = visit.saved.draft;
  ui = {
    input,
    badge: h("span", { class: "badge" }),
    title: h("h2", { id: "title" }),
    subtitle: h("p"),
    close: button("close", () => setOpen(false), icon("close")),
    welcome: h("p", { class: "bubble" }),
    log: h("div", { class: "log", role: "log" }),
    choices: h("div", { class: "choices" }),
    typing: h("div", { class: "typing bubble", "aria-hidden": "true" }, h("i"), h("i"), h("i")),
    status: h("p", { class: "unseen", role: "status" }),
    signIn: h("div"),
    problem: h("p", { class: "problem", role: "alert" }),
    send: h("button", { class: "send" }, icon("send")),
    person: button("link", () => send(shop.words.ask_person)),
    leave: button("link", signOut),
  };
  ui.launcher = button("launcher", () => setOpen(true), icon("chat"), ui.badge);
  ui.scroller = h("div", { class: "scroller", tabindex: 0, role: "group" }, ui.welcome, ui.log, ui.typing, ui.choices, ui.signIn);
  ui.panel = h(
    "dialog",
    { "aria-labelledby": "title", on: { keydown: (event) => event.key === "Escape" && !event.isComposing && setOpen(false) } },
    h("div", { class: "head" }, h("div", {}, ui.title, ui.subtitle), ui.close),
    ui.scroller,
    ui.status,
    ui.problem,
    h("form", { class: "composer", on: { submit: sendDraft } }, input, ui.send),
    h("div", { class: "foot" }, ui.person, ui.leave),
  );
  ui.panel.addEventListener("cancel", () => setOpen(false)); // a phone's back gesture
  ui.root = h("div", { class: "root" }, ui.launcher, ui.panel);
  // Keys typed here must not set off the shop's own shortcuts.
  for (const name of ["keydown", "keyup", "keypress"]) ui.root.addEventListener(name, (event) => event.stopPropagation());

  const host = h("nimbus-chat");
  const shadow = host.attachShadow({ mode: "open" });
  const sheet = new CSSStyleSheet(); // unlike a <style>, this needs nothing of the shop's CSP
  sheet.replaceSync(STYLES);
  shadow.adoptedStyleSheets = [sheet];
  shadow.append(ui.root);
  document.body.append(host);
}

function setText(node, text) {
  if (node.textContent !== text) node.textContent = text; // or a screen reader would say it again
}

// Refill `node` only when `state` has changed, so that polling never takes the focus away.
function refill(node, state, children) {
  const drawn = JSON.stringify([state, shop.language]);
  if (node.drawn === drawn && node.firstChild) return;
  node.drawn = drawn;
  node.replaceChildren(...children().filter(Boolean));
}

function draw() {
  if (!ui) build();
  const { saved, chat } = visit;
  const { scroller } = ui;
  const wasAtEnd = !ui.panel.open || scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 60;
  const stored = chat?.messages ?? saved.asGuest;
  const unsent = saved.unsent.filter((mine) => !stored.some((message) => message.client_id === mine.client_id));
  const messages = [...stored, ...unsent.map((mine) => ({ ...mine, role: "customer", isUnsent: true }))];
  const isBusy = !failures && Boolean(chat?.busy);

  drawFrame(stored.filter((message) => message.role !== "customer").length);
  drawLog(messages);
  const isLoading = visit.token && !chat;
  drawChoices(isBusy || isLoading || chat?.with_person ? [] : openChoices(messages));
  drawSignIn();
  ui.typing.hidden = !isBusy;
  setText(ui.status, isBusy ? word("typing") : "");
  setText(ui.problem, failures ? word("offline") : Date.now() < visit.quietUntil ? word("slow_down") : visit.error);
  if (wasAtEnd) scroller.scrollTop = scroller.scrollHeight;
}

function drawFrame(replies) {
  const { saved, chat } = visit;
  if (saved.isOpen && (chat || !visit.token)) saved.repliesSeen = replies;
  const unread = Math.max(replies - (saved.repliesSeen ?? replies), 0);
  ui.root.lang = shop.language;
  ui.root.style.setProperty("--brand", shop.colour);
  ui.root.style.setProperty("--on-brand", shop.text_colour);
  setText(ui.badge, unread ? String(unread) : "");
  setText(ui.title, shop.name);
  setText(ui.subtitle, word(chat?.with_person ? "with_person" : "automated"));
  setText(ui.welcome, word("welcome"));
  setText(ui.person, word("person"));
  setText(ui.leave, word("sign_out"));
  ui.launcher.ariaLabel = unread ? word("open_unread", { count: unread }) : word("open");
  ui.close.ariaLabel = word("close");
  ui.send.ariaLabel = word("send");
  ui.scroller.ariaLabel = word("conversation");
  ui.input.ariaLabel = word("message");
  ui.input.placeholder = word("placeholder");
  ui.person.hidden = Boolean(chat?.with_person);
  ui.leave.hidden = !saved.guestToken;
  ui.launcher.hidden = saved.isOpen;
  if (!saved.isOpen) ui.panel.close();
  else if (!ui.panel.open) ui.panel[matchMedia("(max-width: 480px)").matches ? "showModal" : "show"]();
}

function drawLog(messages) {
  const nodes = new Map([...ui.log.children].map((node) => [node.key, node]));
  messages.forEach((message, position) => {
    const key = message.role === "customer" && message.client_id ? `c${message.client_id}` : `m${message.id}`;
    const node = nodes.get(key) ?? Object.assign(h("div", {}, h("div"), h("div")), { key });
    nodes.delete(key);
    node.className = `message ${message.role}${message.isUnsent ? " unsent" : ""}`;
    refill(node.firstChild, message.text, () => bubble(message));
    if (message.proposal) refill(node.lastChild, message.proposal, () => [card(message.proposal)]);
    if (ui.log.children[position] !== node) ui.log.insertBefore(node, ui.log.children[position] ?? null);
  });
  for (const node of nodes.values()) node.remove();
}

function bubble({ role, text, choices = [] }) {
  // A list of orders is in the text for clients with no buttons. Here the buttons say it.
  const lines = text.split("\n").filter((line) => !choices.some(({ label }) => line.endsWith(`. ${label}`)));
  return [
    h("span", { class: role === "staff" ? "author" : "unseen" }, word(`from_${role}`)),
    h("p", { class: "bubble", dir: "auto" }, lines.join("\n")),
  ];
}

function card({ refund_id, order_id, amount_paise, current_amount_paise, reason, status }) {
  const controls = h("fieldset");
  controls.append(
    button("primary", () => answerCard(controls, refund_id, true), word("confirm")),
    button("secondary", () => answerCard(controls, refund_id, false), word("decline")),
  );
  const row = (name, value) => h("div", {}, h("dt", {}, word(name)), h("dd", {}, value));
  return h(
    "div",
    { class: `card ${status}`, role: "group", "aria-label": word("refund_of", { order: order_id }) },
    h("div", { class: "sum" }, h("strong", {}, rupees(current_amount_paise)), h("span", { class: "state" }, word(`status_${status}`))),
    h(
      "dl",
      {},
      row("order", order_id),
      row("reason", word(`reason_${reason}`)),
      current_amount_paise !== amount_paise && row("asked_for", rupees(amount_paise)),
    ),
    status === "awaiting_customer" && controls,
  );
}

// The latest that are on offer since the customer last wrote. A notice of payment may have come after them.
function openChoices(messages) {
  if (!messages.length) return STARTERS.map((name) => ({ label: word(name), text: word(name) }));
  return messages.findLast(({ role, choices, proposal }) => role !== "agent" || proposal || choices?.length)?.choices ?? [];
}

function drawChoices(choices) {
  const pick = (text) => {
    ui.scroller.focus(); // the button is about to go, and the text box would raise a phone's keyboard
    send(text);
  };
  refill(ui.choices, choices, () => choices.map(({ label, text }) => button("choice", () => pick(text), label)));
}

function drawSignIn() {
  const { saved } = visit;
  if (visit.token || !saved.held.length || !shop.guests_may_sign_in) return ui.signIn.replaceChildren();
  refill(ui.signIn, saved.challenge ?? null, () => {
    const { challenge } = saved;
    const field = challenge
      ? h("input", { inputmode: "numeric", autocomplete: "one-time-code", required: "" })
      : h("input", { type: "email", autocomplete: "email", required: "" });
    const startAgain = () => {
      delete saved.challenge;
      visit.error = "";
      draw();
      ui.signIn.querySelector("input").focus();
    };
    const controls = h(
      "fieldset",
      {},
      challenge && h("p", {}, word("code_sent", { email: challenge.email })),
      h("label", {}, word(challenge ? "code" : "email"), field),
      h("button", { class: "primary" }, word(challenge ? "verify" : "send_code")),
      challenge && button("link", startAgain, word("start_again")),
    );
    const submit = async (event) => {
      event.preventDefault();
      await attempt(controls, () => (challenge ? enterCode : askForCode)(field.value.trim()));
      ui.signIn.querySelector("input")?.focus();
    };
    return [h("form", { class: "card sign-in", on: { submit } }, controls)];
  });
}

// Starting

visit = newVisit(restore());
window.Nimbus = {
  open(draft) {
    if (typeof draft === "string") visit.saved.draft = draft;
    if (ui) ui.input.value = visit.saved.draft;
    setOpen(true);
  },
  close: () => setOpen(false),
  refresh: recheck,
  signOut,
};
addEventListener("online", sync);
addEventListener("pageshow", (event) => event.persisted && recheck());
document.addEventListener("visibilitychange", () => document.hidden || recheck());
if (document.body) sync();
else document.addEventListener("DOMContentLoaded", sync);
dispatchEvent(new Event("nimbus:ready"));
