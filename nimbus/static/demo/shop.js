const widget = new Promise((ready) => (window.Nimbus ? ready() : addEventListener("nimbus:ready", ready)));

for (const suggestion of document.querySelectorAll("[data-suggestion]")) {
  suggestion.addEventListener("click", () => widget.then(() => Nimbus.open(suggestion.textContent)));
}

const mailbox = document.querySelector("[data-mail]");
let shown;
setInterval(async () => {
  const response = document.hidden ? null : await fetch(mailbox.dataset.mail).catch(() => null);
  const html = response?.ok ? await response.text() : shown;
  if (html !== shown) mailbox.innerHTML = shown = html; // only on a change, so that a code can be selected
}, 2000);
