// Downloads, with their progress.

/** A slow link still brings something in this time. */
const STALL_MS = 10_000;
const ADVICE = "Check your connection, and start again.";

class DownloadError extends Error {}

let stallTimer;

/** Notes that a download has got further. One that stalls is not given up, since it may go on. */
function expectMore(message) {
  clearTimeout(stallTimer);
  say("Loading…", message);
  again.hidden = true;
  stallTimer = setTimeout(() => {
    say("The download has stalled", message, ADVICE);
    again.hidden = false;
  }, STALL_MS);
}

function stopExpecting() {
  clearTimeout(stallTimer);
  again.hidden = true;
}

function failDownload(cause) {
  throw new DownloadError("The download was cut off.", { cause });
}

/** `total` is the size, if that is known. The headers cannot tell it, where a host compresses. */
async function readBody(response, total) {
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
  const [reader, chunks] = [response.body.getReader(), []];
  for (let received = 0; ; ) {
    const { done, value } = await reader.read().catch(failDownload);
    if (done) return new Blob(chunks);
    chunks.push(value);
    received += value.length;
    if (total) progress.value = received / total;
    expectMore(`${megabytes(received)}${total ? ` of ${megabytes(total)}` : ""} MB`);
  }
}

async function downloadModule() {
  const total = Number(canvas.dataset.bytes);
  const response = await fetch(`${canvas.dataset.folder}game_bg.wasm`).catch(failDownload);
  if (!response.ok) throw new DownloadError(`The server answered with error ${response.status}.`);
  const blob = await readBody(response, total);
  // A connection that ends early can look like one that is done.
  return WebAssembly.compile(await blob.arrayBuffer()).catch((error) => {
    if (blob.size < total) failDownload(error);
    throw error;
  });
}

/** Returns the function that starts the game. */
async function downloadGame() {
  const module = await downloadModule();
  const game = await import(`${canvas.dataset.folder}game.js`).catch(failDownload);
  return () => game.default({ module_or_path: module });
}
