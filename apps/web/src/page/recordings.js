// Saving a run's recording, and opening one.

const [save, open, file] = ["save", "open", "file"].map(element);
/** In the flag `replay`, this marks a file that the user opened. Anything else is a URL. */
const OPENED = "file:";
/** As much as a game keeps of a recording of its own. */
const MAX_RECORDING_BYTES = 64 << 20;

// The game answers at once. If it has ended, it sent its last recording then.
let recording;
canvas.addEventListener("evenstep-recording", (event) => (recording = event.detail));
save.onclick = () => {
  canvas.dispatchEvent(new Event("evenstep-save"));
  if (!recording) return;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([recording]));
  link.download = `${canvas.getAttribute("aria-label").split(" ")[0]}.rec`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  canvas.focus();
};

/** Runs a request on the store that carries an opened file across the page's reload. */
function withStore(mode, act) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("evenstep");
    opening.onupgradeneeded = () => opening.result.createObjectStore("opened");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("opened", mode);
      const request = act(transaction.objectStore("opened"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    };
  });
}

function bytesOf(blob, name) {
  if (blob.size > MAX_RECORDING_BYTES) throw `${name} is over ${MAX_RECORDING_BYTES >> 20} MiB.`;
  return blob.arrayBuffer().then((buffer) => new Uint8Array(buffer));
}

// A game is built once, from its recording's seed and flags, so opening one starts the page again.
open.onclick = () => file.click();
file.onchange = async () => {
  try {
    const { name } = file.files[0];
    const bytes = await bytesOf(file.files[0], name);
    await withStore("readwrite", (store) => store.put({ name, bytes }, location.pathname));
    location.search = new URLSearchParams({ replay: OPENED + name });
  } catch (error) {
    alert(`The recording cannot be opened: ${error}`);
  }
};

async function loadRecording(name) {
  if (name.startsWith(OPENED)) {
    const opened = await withStore("readonly", (store) => store.get(location.pathname));
    if (OPENED + opened?.name !== name) throw `${name} is not in this browser. Open it again.`;
    return opened.bytes;
  }
  const response = await fetch(name, { mode: "same-origin" }).catch(() => undefined);
  if (!response?.ok) throw `${name} cannot be loaded from this site.`;
  return bytesOf(await readBody(response), name);
}
