// Sending a photo, and drawing one.

async function sendPhotos() {
  const files = [...ui.file.files];
  ui.file.value = "";
  await attempt(ui.attach, async () => {
    await identify(); // a fresh token, since a large body with an old one is cut off unread
    for (const file of files) {
      if (file.size > shop.largest_photo) throw new Refusal(new Response(), { message: word("photo_too_large") });
      await upload(file).finally(() => (ui.progress.hidden = true));
      await read();
      draw();
    }
  });
}

// Only XMLHttpRequest reports an upload's progress.
function upload(file) {
  const [asked, request, form] = [visit, new XMLHttpRequest(), new FormData()];
  form.append("file", file);
  ui.progress.removeAttribute("value");
  ui.progress.hidden = false;
  request.upload.onprogress = ({ loaded, total }) => (ui.progress.value = loaded / total);
  request.open("POST", `${API}conversations/${visit.saved.conversation}/attachments`);
  request.setRequestHeader("Authorization", `Bearer ${visit.token}`);
  request.responseType = "json";
  return new Promise((resolve, reject) => {
    request.onloadend = () => {
      const error = request.status < 500 && request.response?.error;
      if (asked !== visit) reject(new Superseded());
      else if (request.status === 201) resolve();
      else reject(error ? new Refusal(new Response(), error) : new Error());
    };
    request.send(form);
  });
}

// On a canvas, which needs nothing of the shop's CSP. An <img> could not carry the token either.
function photo(id) {
  const canvas = h("canvas", { class: "photo", role: "img", "aria-label": word("your_photo"), width: 400, height: 300 });
  const headers = { Authorization: `Bearer ${visit.token}` };
  fetch(`${API}conversations/${visit.saved.conversation}/attachments/${id}`, { headers, credentials: "omit" })
    .then((response) => response.blob())
    .then(createImageBitmap)
    .then((bitmap) => {
      const scale = Math.min(400 / bitmap.width, 300 / bitmap.height);
      const [width, height] = [bitmap.width * scale, bitmap.height * scale];
      canvas.getContext("2d").drawImage(bitmap, (400 - width) / 2, (300 - height) / 2, width, height);
    })
    .catch(() => console.warn("Nimbus: a photo could not be shown."));
  return canvas;
}
