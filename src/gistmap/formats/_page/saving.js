// Downloads. The picture is saved whole and on white, whatever the page is showing.

const MOST_PIXELS = 16e6; // the largest canvas that phones allow
const PNG_HEADER = 33;
// A PNG chunk with its length and checksum, so that the file is never read as a document.
const SIGNATURE = Uint8Array.from(
  "\0\0\0\x1atEXtComment\0generator: gistmap\xcb\xaf\x60\xbd",
  (character) => character.charCodeAt(0),
);

function download(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(element("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function saveSvg({ markup }) {
  download("map.svg", new Blob([markup], { type: "image/svg+xml" }));
}

async function savePng({ markup, width, height }) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(markup)}`;
  await image.decode();
  const scale = Math.min(2, Math.sqrt(MOST_PIXELS / (width * height)));
  const canvas = Object.assign(element("canvas"), { width: width * scale, height: height * scale });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((png) => {
    const parts = [png.slice(0, PNG_HEADER), SIGNATURE, png.slice(PNG_HEADER)];
    download("map.png", new Blob(parts, { type: png.type }));
  });
}

function describeSaving(picture) {
  return [
    element("h2", "Save the picture"),
    element("p.note", "The whole map at this size, on white, without pending corrections."),
    element(
      "div.row",
      button("SVG", () => saveSvg(picture)),
      button("PNG", () => savePng(picture)),
      button("Print", () => print()),
    ),
  ];
}
