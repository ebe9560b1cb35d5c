// Drawing the panel. Text only ever enters the page as text nodes.

function h(tag, { on = {}, ...attributes } = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const [name, listener] of Object.entries(on)) node.addEventListener(name, listener);
  node.append(...children.filter(Boolean));
  return node;
}

const button = (kind, click, ...children) => h("button", { type: "button", class: kind, on: { click } }, ...children);
const word = (name, values = {}) => shop.words[name].replace(/%\((\w+)\)s/g, (_, key) => values[key]);

function icon(name) {
  const paths = {
    chat: "M21 12a8 8 0 0 1-11.7 7.1L4 20.5l1.4-4.9A8 8 0 1 1 21 12Z",
    photo: "M4 8h3l2-3h6l2 3h3v11H4ZM15.5 13a3.5 3.5 0 1 1-7 0 3.5 3.5 0 0 1 7 0Z",
    close: "M6 6l12 12M18 6 6 18",
    thumb: "M8 11v9H4v-9h4l3.5-7.5A2.5 2.5 0 0 1 14 6.5L13.5 10H19a1.6 1.6 0 0 1 1.5 2l-1.7 6.5A2 2 0 0 1 17 20H8",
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
    rating: buildRating(),
    payout: h("div", { class: "log" }),
    file: h("input", { type: "file", accept: "image/jpeg,image/png,image/webp", multiple: "", hidden: "", on: { change: sendPhotos } }),
    attach: button("attach", () => ui.file.click(), icon("photo")),
    progress: h("progress", { hidden: "" }),
    problem: h("p", { class: "problem", role: "alert" }),
    send: h("button", { class: "send" }, icon("send")),
    person: button("link", () => send(shop.words.ask_person)),
    leave: button("link", signOut),
  };
  ui.launcher = button("launcher", () => setOpen(true), icon("chat"), ui.badge);
  ui.scroller = h("div", { class: "scroller", tabindex: 0, role: "group" }, ui.welcome, ui.log, ui.typing, ui.choices, ui.payout, ui.signIn, ui.rating);
  ui.panel = h(
    "dialog",
    { "aria-labelledby": "title", on: { keydown: (event) => event.key === "Escape" && !event.isComposing && setOpen(false) } },
    h("div", { class: "head" }, h("div", {}, ui.title, ui.subtitle), ui.close),
    ui.scroller,
    ui.status,
    ui.problem,
    ui.progress,
    h("form", { class: "composer", on: { submit: sendDraft } }, ui.file, ui.attach, input, ui.send),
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
  drawPayout(messages);
  drawSignIn();
  drawRating();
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
  ui.attach.ariaLabel = word("add_photo");
  ui.attach.hidden = !chat;
  ui.progress.ariaLabel = word("sending_photo");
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
