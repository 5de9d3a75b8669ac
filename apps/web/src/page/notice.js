// The notice that covers the picture before a run and after it.

const element = (id) => document.getElementById(id);
const [canvas, notice, again, progress] = ["evenstep", "notice", "again", "progress"].map(element);
const hasFailed = () => notice.getAttribute("role") === "alert";

function say(heading, message = "", advice = "") {
  notice.querySelector("h2").textContent = heading;
  element("message").textContent = message;
  element("advice").textContent = advice;
}

/** Says that nothing more will happen, and offers to start again. */
function announce(role, ...words) {
  notice.setAttribute("role", role);
  say(...words);
  progress.hidden = true;
  notice.hidden = again.hidden = false;
  // Nothing beside a canvas that fills the screen can take the focus.
  const leaving = document.fullscreenElement ? document.exitFullscreen() : undefined;
  Promise.allSettled([leaving]).then(() => again.focus({ preventScroll: true }));
}

/** With the same flags the run would fail in the same way, so it starts again without them. */
function fail(message, isOfFlags) {
  // A panic's message is followed by a trap, which says less.
  if (hasFailed()) return;
  if (!location.search) return announce("alert", "The game cannot run", message);
  const heading = isOfFlags ? "This address has a mistake" : "The game cannot run";
  announce("alert", heading, message, "It will start without what follows the “?”.");
  again.onclick = () => location.replace(location.pathname);
}

again.onclick = () => location.reload();
canvas.addEventListener("evenstep-error", (event) => {
  event.preventDefault();
  fail(event.detail, event.exitStatus === 2);
});
canvas.addEventListener("evenstep-end", ({ detail: report }) => {
  const checksum = report.checksum ? `, checksum ${report.checksum}` : "";
  announce("status", "The run has ended", `${report.ticks} ticks, seed ${report.seed}${checksum}`);
  console.log(report);
});
