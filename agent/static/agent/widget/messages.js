// Drawing the conversation: bubbles, refund cards and choices.

const STARTERS = ["ask_refund", "ask_status", "ask_policy"];
const RUPEES = new Intl.NumberFormat("en-IN", { style: "currency", currency: "INR" });

const rupees = (paise) => RUPEES.format(paise / 100).replace(/\.00$/, "");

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

function bubble({ role, text, proposal, attachment_id, choices = [] }) {
  if (attachment_id) return [photo(attachment_id)];
  // Lists and a proposal's breakdown are in the text for clients that draw nothing. Here the buttons and the card say it.
  if (proposal) text = text.slice(text.indexOf("\n\n") + 1).trim();
  const lines = text.split("\n").filter((line) => !choices.some(({ label }) => line.endsWith(`. ${label}`)));
  return [
    h("span", { class: role === "staff" ? "author" : "unseen" }, word(`from_${role}`)),
    h("p", { class: "bubble", dir: "auto" }, lines.join("\n")),
  ];
}

function card({ refund_id, order_id, amount_paise, current_amount_paise, claim, items, shipping_paise, fee_paise, status, waiting_for }) {
  const controls = h("fieldset");
  controls.append(
    button("primary", () => answerCard(controls, refund_id, true), word("confirm")),
    button("secondary", () => answerCard(controls, refund_id, false), word("decline")),
  );
  const pair = (name, value) => h("div", {}, h("dt", { dir: "auto" }, name), h("dd", {}, value));
  const row = (name, value) => pair(word(name), value);
  const parts = [
    ...items.map((item) => [`${item.quantity} × ${item.name}`, rupees(item.amount_paise)]),
    shipping_paise && [word("shipping"), rupees(shipping_paise)],
    fee_paise && [word("fee"), `−${rupees(fee_paise)}`],
  ].filter(Boolean);
  return h(
    "div",
    { class: `card ${status}`, role: "group", "aria-label": word("refund_of", { order: order_id }) },
    h("div", { class: "sum" }, h("strong", {}, rupees(current_amount_paise)), h("span", { class: "state" }, word(waiting_for ? `waiting_${waiting_for}` : `status_${status}`))),
    h(
      "dl",
      {},
      row("order", order_id),
      row("problem", word(`claim_${claim}`)),
      current_amount_paise !== amount_paise && row("asked_for", rupees(amount_paise)),
    ),
    parts.length && h("dl", { class: "parts" }, ...parts.map(([name, sum]) => pair(name, sum))),
    status === "awaiting_customer" && controls,
  );
}

// The latest that are on offer since the customer last wrote. A notice of payment may have come after them.
function openChoices(messages) {
  if (!messages.length && LINKED_REFUND && !visit.token) return [];
  if (!messages.length) return STARTERS.map((name) => ({ label: word(name), text: word(name) }));
  const latest = messages.findLast(({ role, choices, proposal }) => role !== "agent" || proposal || choices?.length);
  if (latest?.asks_for !== "photo") return latest?.choices ?? [];
  const isOver = messages.findLast(({ proposal }) => proposal)?.proposal.waiting_for === null;
  return isOver ? [] : [{ label: word("add_photo") }, ...latest.choices];
}

function drawChoices(choices) {
  const pick = (text) => {
    if (!text) return ui.file.click();
    ui.scroller.focus(); // the button is about to go, and the text box would raise a phone's keyboard
    send(text);
  };
  refill(ui.choices, choices, () => choices.map(({ label, text }) => button("choice", () => pick(text), label)));
}
