const [canvas, notice, again, fullscreen] =
  ["evenstep", "notice", "again", "fullscreen"].map((id) => document.getElementById(id));

function announce(role, heading, text) {
  if (document.fullscreenElement) document.exitFullscreen();
  notice.setAttribute("role", role);
  notice.querySelector("h2").textContent = heading;
  notice.querySelector("p").textContent = text;
  notice.hidden = again.hidden = false;
}

function fail(message) {
  // A panic's message is followed by a trap, which says less.
  if (notice.getAttribute("role") !== "alert") announce("alert", "The game cannot run", message);
}

canvas.addEventListener("evenstep-error", (event) => {
  event.preventDefault();
  fail(event.detail);
});
canvas.addEventListener("evenstep-end", ({ detail: report }) => {
  const checksum = report.checksum ? `, checksum ${report.checksum}` : "";
  announce("status", "The run has ended", `${report.ticks} ticks, seed ${report.seed}${checksum}`);
  console.log(report);
});

again.onclick = () => location.reload();
fullscreen.hidden = !document.fullscreenEnabled;
fullscreen.onclick = () => canvas.requestFullscreen().then(() => canvas.focus());

try {
  if (location.protocol === "file:") throw "Browsers load WebAssembly only from a web server.";
  const game = await import(`${canvas.dataset.folder}game.js`);
  await game.default();
  if (again.hidden) notice.hidden = true;
} catch (error) {
  console.error(error);
  fail(String(error));
}
