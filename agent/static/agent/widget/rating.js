// One tap, good or bad, on a chat that has reached an end.

function buildRating() {
  const choices = ["good", "bad"].map((rating) => {
    const choice = button(`choice ${rating}`, () => rate(rating), icon("thumb"), h("span"));
    return Object.assign(choice, { value: rating });
  });
  return h("div", { class: "rating", role: "group", "aria-labelledby": "rate" }, h("p", { id: "rate", "aria-live": "polite" }), ...choices);
}

function drawRating() {
  const { chat, saved } = visit;
  ui.rating.hidden = !chat?.may_be_rated || saved.unsent.length > 0;
  const [question, ...choices] = ui.rating.children;
  setText(question, word(chat?.rating ? "rated" : "rate"));
  for (const choice of choices) {
    setText(choice.lastChild, word(`rate_${choice.value}`));
    choice.setAttribute("aria-pressed", choice.value === chat?.rating);
  }
}

// Nothing is disabled meanwhile: a second tap is harmless, and a disabled button would lose the focus.
function rate(rating) {
  return attempt({}, async () => {
    await call(`conversations/${visit.saved.conversation}/rating`, { rating });
    await read();
  });
}
