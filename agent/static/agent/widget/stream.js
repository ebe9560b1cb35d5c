// One stream of events for the conversation. Each says only that it has changed, so one that is lost or doubled does no
// harm. Until a stream has shown that it works, and whenever it stops, `sync` polls instead.

const FIRST_EVENT_MS = 5000; // a proxy that buffers never lets one through
const PATIENCE_MS = 5000; // with a reply on its way, after which it asks anyway
const LONGEST_SILENCE_MS = 50000; // the server speaks every 20 s

let stream = null; // { conversation, isLive, version, hasNews, abort }
let streamFailures = 0;
let streamAgainAt = 0;

// Whether the chat is known to be as it was last read.
function isUpToDate() {
  if (!visit.chat || !stream?.isLive || stream.conversation !== visit.saved.conversation) return false;
  if (visit.chat.busy && Date.now() - visit.trustedAt > PATIENCE_MS) return false;
  return !stream.hasNews || stream.version === visit.chat.version;
}

// Opens or closes the stream, as the visit now needs. A hidden tab has none, since a browser allows a site only six.
function follow() {
  const conversation = !document.hidden && visit.token && visit.saved.conversation;
  if (stream && stream.conversation !== conversation) {
    stream.abort.abort();
    stream = null;
  }
  if (conversation && !stream && Date.now() >= streamAgainAt) listen((stream = { conversation, abort: new AbortController() }));
}

async function listen(mine) {
  const began = Date.now();
  let watchdog = setTimeout(() => mine.abort.abort(), FIRST_EVENT_MS);
  try {
    // Not EventSource, which can't send the token as a header.
    const request = { headers: { Authorization: `Bearer ${visit.token}` }, credentials: "omit", signal: mine.abort.signal };
    const response = await fetch(`${API}conversations/${mine.conversation}/events`, request);
    const reader = response.ok && response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unread = "";
    for (let chunk; reader && !(chunk = await reader.read()).done; ) {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => mine.abort.abort(), LONGEST_SILENCE_MS);
      const lines = (unread + chunk.value).split("\n");
      unread = lines.pop();
      const latest = lines.findLast((line) => line.startsWith("data:"));
      if (latest) hear(mine, JSON.parse(latest.slice(5)));
    }
  } catch {
    // Whatever it was, the poll that follows meets it too, and deals with it.
  }
  clearTimeout(watchdog);
  if (stream !== mine) return;
  stream = null;
  streamFailures = mine.isLive && !mine.abort.signal.aborted && Date.now() - began > FIRST_EVENT_MS ? 0 : streamFailures + 1;
  // At random, so that a restart of the server does not bring every widget back at once.
  streamAgainAt = Date.now() + Math.min(2000 * 2 ** streamFailures, 300000) * Math.random();
  sync();
}

function hear(mine, { version, busy }) {
  Object.assign(mine, { isLive: true, version });
  // If the chat already shows the assistant typing, there is nothing to see until it has done.
  if (version === visit.chat?.version || (busy && (visit.chat?.busy || visit.saved.unsent.length))) return;
  mine.hasNews = true;
  sync(ROUTINE);
}

// Shows a message that Nimbus has taken, without asking for it back. False if only a read can be trusted to.
function showAsSent(message, id) {
  if (!isUpToDate() || visit.chat.with_person) return false;
  visit.trustedAt = Date.now();
  const { messages } = visit.chat;
  const mine = messages.some((stored) => stored.id === id) ? [] : [{ ...message, id, role: "customer", choices: [] }];
  if (mine.length) visit.chat = { ...visit.chat, messages: [...messages, ...mine], busy: true, may_be_rated: false, version: "" };
  return true;
}
