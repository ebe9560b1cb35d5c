// A guest signs in with an emailed code, by the form or in the chat's own box.

const ADDRESS = /[\w.+'-]+@[\w-]+(?:\.[\w-]+)+/;
const SIX_DIGITS = /(?<!\p{Nd})\p{Nd}{3}[ -]?\p{Nd}{3}(?!\p{Nd})/u;
const NAMES_A_CODE = /code|otp|कोड|ओटीपी|குறியீ/i;
const FEW_WORDS = 4; // as in "my email address is"

const wordsIn = (text) => text.split(/\s+/).filter((part) => /\p{L}/u.test(part)).length;
const digitsOf = (text) => text.replace(/\P{Nd}/gu, "");

// People type their address or code where they type everything else. False if this is an ordinary message.
function answerSignIn(text) {
  if (visit.token) return text.replace(/[\s.-]/g, "") === visit.usedCode; // pasted twice
  return shop.guests_may_sign_in && (takeAddress(text) || takeCode(text));
}

// An address in a longer sentence may be somebody else's, who should get no email.
function takeAddress(text) {
  const address = text.match(ADDRESS)?.[0];
  const rest = text.replace(ADDRESS, "");
  if (!address || wordsIn(rest) > (ui.signIn.firstChild ? FEW_WORDS : 0)) return false;
  if (/\p{Nd}/u.test(rest)) send(text); // it gives an order or an amount too
  return submitSignIn(address, { isAddress: true });
}

function takeCode(text) {
  const { challenge, asGuest } = visit.saved;
  const code = challenge && text.match(SIX_DIGITS)?.[0];
  if (!code || asGuest.some((said) => said.role === "customer" && said.text.includes(code))) return false; // their order
  const rest = text.replace(code, "").trim();
  if (wordsIn(rest) <= (NAMES_A_CODE.test(rest) ? FEW_WORDS : 0)) return submitSignIn(code, { isAddress: false });
  // Order numbers have six digits too, and only the server can tell which this is.
  attempt(ui.send, async () => {
    try {
      await enterCode(code);
      send(rest);
    } catch (error) {
      if (error.code === "code_wrong") return send(text);
      if (!(error instanceof Superseded)) ui.input.value = visit.saved.draft ||= text;
      throw error;
    }
  });
  return true;
}

function submitSignIn(value, { isAddress }) {
  visit.saved.needsIdentity = true;
  visit.isChangingAddress = isAddress;
  draw();
  const field = ui.signIn.querySelector("input");
  field.value = value;
  if (!field.matches(":disabled")) field.form.requestSubmit();
  return true;
}

async function askForCode(email) {
  const { id } = await call(`${SHOP}/codes`, { email, language: shop.language });
  visit.saved.challenge = { id, email };
  visit.isChangingAddress = false;
  save();
}

async function enterCode(code) {
  const { saved } = visit;
  const { token } = await call(`${SHOP}/tokens`, { ...saved.challenge, code, language: shop.language });
  const usedCode = digitsOf(code);
  if (digitsOf(saved.draft) === usedCode) saved.draft = "";
  become({ ...guestsWords(), who: subjectOf(token), guestToken: token });
  visit.usedCode = usedCode;
  ui.input.focus();
}

function drawSignIn() {
  const { saved } = visit;
  if (visit.token || !(saved.needsIdentity || saved.challenge || LINKED_REFUND) || !shop.guests_may_sign_in) return ui.signIn.replaceChildren();
  // The last challenge is kept until there is a new one, so that its code is still known for one if it is typed.
  const challenge = visit.isChangingAddress ? null : saved.challenge;
  refill(ui.signIn, challenge ?? null, () => {
    const field = challenge
      ? h("input", { inputmode: "numeric", autocomplete: "one-time-code", required: "" })
      : h("input", { type: "email", autocomplete: "email", required: "" });
    const startAgain = () => {
      Object.assign(visit, { isChangingAddress: true, error: "" });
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
