// The form for a cash refund's UPI id or bank account. What is typed in it is never saved in the browser.

function drawPayout(messages) {
  const last = messages.at(-1);
  const typedInTheChat = last?.asks_for === "payout_details" && last.id;
  const refunds = (visit.chat?.payout_details ?? []).filter((each) => each.is_awaited || each.given || typedInTheChat);
  const isOpen = (each) => each.is_awaited || Boolean(typedInTheChat) || visit.changing === each.refund_id;
  const shown = refunds.map((each) => ({ ...each, isOpen: isOpen(each) }));
  refill(ui.payout, shown, () => shown.map((each) => (each.isOpen ? payoutForm : payoutGiven)(each)));
}

function payoutGiven({ refund_id, order_id, given }) {
  const change = () => {
    visit.changing = refund_id;
    draw();
    ui.payout.querySelector("input").focus();
  };
  return h("p", { class: "given" }, word("goes_to", { order: order_id, details: given }), " ", button("link", change, word("change")));
}

function payoutForm({ refund_id, order_id, amount_paise }) {
  const plain = { required: "", autocomplete: "off", autocapitalize: "none", spellcheck: "false" };
  const field = (label, name, more) => h("label", {}, word(label), h("input", { name, ...plain, ...more }));
  const ways = {
    upi_id: () => [field("upi_id", "upi_id", { inputmode: "email", placeholder: "name@bank" })],
    bank_account: () => [
      field("holder", "name", { autocapitalize: "words" }),
      field("account_number", "account_number", { inputmode: "numeric" }),
      field("account_again", "again", { inputmode: "numeric" }),
      field("ifsc", "ifsc", { autocapitalize: "characters" }),
    ],
  };
  const fields = h("div", { class: "fields" }, ...ways.upi_id());
  const choose = (way) => h("input", { type: "radio", name: "way", on: { change: () => fields.replaceChildren(...ways[way]()) } });
  const choices = h("div", { class: "ways" }, ...Object.keys(ways).map((way) => h("label", {}, choose(way), word(way))));
  choices.querySelector("input").checked = true;
  const legend = h("legend", {}, word("where_to", { amount: rupees(amount_paise), order: order_id }));
  const controls = h("fieldset", {}, legend, choices, fields, h("button", { class: "primary" }, word("save_details")));
  const submit = (event) => {
    event.preventDefault();
    const { way, again, ...details } = Object.fromEntries(new FormData(event.target));
    attempt(controls, async () => {
      if (again !== details.account_number) throw new Refusal(new Response(), { message: word("accounts_differ") });
      await call(`conversations/${visit.saved.conversation}/payout_details`, { refund_id, ...details });
      visit.changing = null;
      ui.scroller.focus(); // the form is about to go
      await read();
    });
  };
  return h("form", { class: "card sign-in", on: { submit } }, controls);
}
