// What the customer does.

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

function onKey(event) {
  // The Enter that ends an IME composition picks a word. Safari reports it only as key code 229.
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing && event.keyCode !== 229) sendDraft(event);
}

// A form or card whose buttons stay disabled until the server has answered. The action gives true if it has read the chat.
async function attempt(controls, action) {
  controls.disabled = true;
  visit.error = "";
  let hasRead = false;
  try {
    hasRead = (await action()) === true;
  } catch (error) {
    if (!(error instanceof Superseded)) visit.error = error instanceof Refusal ? error.message : shop.words.try_again;
  }
  controls.disabled = false;
  draw();
  sync(hasRead ? ROUTINE : undefined);
}

function answerCard(controls, refund_id, accept) {
  ui.scroller.focus(); // the button is about to go
  return attempt(controls, async () => {
    await call(`conversations/${visit.saved.conversation}/confirmations`, { refund_id, accept });
    await read();
    return true;
  });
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
  revokeGuestToken();
  become({});
  visit.identifiedAt = Date.now(); // the shop may not have ended its own session yet
}
