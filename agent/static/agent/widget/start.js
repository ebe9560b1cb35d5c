// Starts the widget, and gives the shop's page its calls. See docs/widget.md.

visit = newVisit(restore());
if (LINKED_REFUND) Object.assign(visit.saved, { isOpen: true, conversation: null });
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
document.addEventListener("visibilitychange", () => (document.hidden ? follow() : recheck()));
if (document.body) sync();
else document.addEventListener("DOMContentLoaded", sync);
dispatchEvent(new Event("nimbus:ready"));
