// What every console page shares. Pages ask for it with data attributes; see docs/console-design.md.

const interruption = document.getElementById("interruption");
const all = (selector, root = document) => [...root.querySelectorAll(selector)];

// Signing in again, in any tab, changes the token, so the one in the page may be out of date.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  if (token && detail.verb !== "get") {
    detail.headers["X-CSRFToken"] = token;
    delete detail.parameters.csrfmiddlewaretoken;
  }
});

function showOffline() {
  interruption.replaceChildren(document.getElementById("offline").content.cloneNode(true));
}

document.addEventListener("htmx:sendError", showOffline);
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.status > 500) {
    detail.shouldSwap = false; // a proxy's own error page
    showOffline();
  } else if (detail.xhr.status < 400) {
    interruption.querySelector("[data-passing]")?.remove();
  }
});

// A refresh never moves a row under the pointer or the keyboard's cursor. The next one catches up.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const region = detail.requestConfig.elt;
  if (region.matches("[data-live]") && detail.target === region) {
    const isPointedAt = matchMedia("(hover: hover)").matches && region.querySelector("tbody:hover");
    if (isPointedAt || region.querySelector(":focus-visible")) detail.shouldSwap = false;
    region.classList.toggle("paused", !detail.shouldSwap);
  }
});

function moveAlongRows(step) {
  const links = all(".row-link");
  const next = links.indexOf(document.activeElement) + step;
  links[Math.min(Math.max(next, 0), links.length - 1)]?.focus();
}

// A key only ever moves the cursor or opens something. None submits a form.
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") return document.activeElement.blur();
  if (event.target.matches("textarea, select, input:not([type=radio], [type=checkbox])")) return;
  const target = all("[data-key]").find((element) => element.dataset.key === event.key);
  if (event.key === "j" || event.key === "k") {
    moveAlongRows(event.key === "j" ? 1 : -1);
  } else if (target) {
    event.preventDefault();
    target.focus();
    target.click();
  }
});

// Counted from the server's figure, so a wrong clock on this computer changes nothing.
const deadlines = new WeakMap();

function countDown() {
  for (const clock of all("[data-seconds-left]")) {
    if (!deadlines.has(clock)) deadlines.set(clock, Date.now() + clock.dataset.secondsLeft * 1000);
    const left = Math.round((deadlines.get(clock) - Date.now()) / 1000);
    if (left >= 3600) continue;
    clock.textContent = left > 0 ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")} left` : "Overdue";
    clock.classList.toggle("warn", left > 0 && left < 300);
    clock.classList.toggle("bad", left <= 0);
  }
}

setInterval(countDown, 1000);
document.addEventListener("htmx:load", countDown);

// On a phone the sections scroll sideways. `scrollIntoView` would move the page too, away from an anchor.
function centreTheSection() {
  const link = document.querySelector(".sidebar [aria-current]");
  const { left, width } = link?.getBoundingClientRect() ?? {};
  link?.closest("nav").scrollBy(left + (width - innerWidth) / 2, 0);
}

centreTheSection();
document.fonts.ready.then(centreTheSection); // the font changes every width
