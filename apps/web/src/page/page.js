// Starting the game.

element("fullscreen").hidden = !document.fullscreenEnabled;
element("fullscreen").onclick = () => canvas.requestFullscreen().then(() => canvas.focus());
element("menu").onclick = () => {
  document.querySelector("header").scrollIntoView({ behavior: "smooth" });
  focusGame();
};

let isLoadingRecording = false;
try {
  if (location.protocol === "file:") throw "Browsers load WebAssembly only from a web server.";
  open.hidden = false;
  expectMore();
  const replay = new URLSearchParams(location.search).get("replay");
  isLoadingRecording = replay !== null;
  if (isLoadingRecording) canvas.evenstepReplay = await loadRecording(replay);
  isLoadingRecording = false;
  const start = await downloadGame();
  stopExpecting();
  await start();
  if (again.hidden) notice.hidden = true;
  save.hidden = hasFailed() && !recording;
  element("turn").hidden = canvas.clientWidth <= canvas.clientHeight;
} catch (error) {
  clearTimeout(stallTimer);
  console.error(error);
  if (error instanceof DownloadError) announce("alert", "The game could not be loaded", error.message, ADVICE);
  else fail(String(error), isLoadingRecording);
}
