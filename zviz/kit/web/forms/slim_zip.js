// A class's zip without the contents of its large files, such as photos, which would only be refused after a long
// upload.

const [LOCAL_HEADER, CENTRAL_HEADER, DIRECTORY_END] = [0x04034b50, 0x02014b50, 0x06054b50];
const LARGEST_KEPT = 256 << 10; // no hand-in is larger
const LARGEST_INNER_ZIP = 256 << 20;
const UTF8_NAME = 1 << 11;
const SIZES_FOLLOW = 1 << 3;

/**
 * @typedef {{name: string, shared: Uint8Array<ArrayBuffer>, data: Blob}} ZipEntry `shared` has the fields that both of
 * its headers hold.
 */

const bytesOf = async (/** @type {Blob} */ blob) => new DataView(await blob.arrayBuffer());

/**
 * The entries of the zips inside it are listed in their place, under that zip's name as a folder.
 * @param {Blob} zip
 * @param {string} folder
 * @returns {Promise<ZipEntry[]>}
 */
async function entriesOf(zip, folder) {
  const tail = await bytesOf(zip.slice(-(1 << 16) - 22));
  let end = tail.byteLength - 22;
  while (tail.getUint32(end, true) !== DIRECTORY_END) end--;
  const start = tail.getUint32(end + 16, true);
  const directory = await bytesOf(zip.slice(start, start + tail.getUint32(end + 12, true)));
  const entries = [];
  for (let at = 0; at < directory.byteLength; ) {
    const [flags, method, nameLength, extra, comment] = [8, 10, 28, 30, 32].map((field) =>
      directory.getUint16(at + field, true),
    );
    const [packed, size, offset] = [20, 24, 42].map((field) => directory.getUint32(at + field, true));
    const name = folder + new TextDecoder().decode(directory.buffer.slice(at + 46, at + 46 + nameLength));
    const header = await bytesOf(zip.slice(offset, offset + 30));
    const from = offset + 30 + header.getUint16(26, true) + header.getUint16(28, true);
    const data = zip.slice(from, from + packed);
    const shared = new DataView(directory.buffer.slice(at + 6, at + 28));
    at += 46 + nameLength + extra + comment;
    if (!folder && size > LARGEST_KEPT && size < LARGEST_INNER_ZIP && /\.zip$/i.test(name)) {
      const unpacking = method
        ? new Response(data.stream().pipeThrough(new DecompressionStream("deflate-raw"))).blob()
        : Promise.resolve(data);
      const inner = await unpacking.then((each) => entriesOf(each, `${name}/`)).catch(() => null);
      entries.push(...(inner ?? []));
      if (inner) continue;
    }
    // Its true size stays in the header, from which Python says why it is not read.
    shared.setUint16(2, (flags | UTF8_NAME) & ~SIZES_FOLLOW, true);
    if (size > LARGEST_KEPT) shared.setUint32(14, 0, true);
    entries.push({ name, shared: new Uint8Array(shared.buffer), data: size > LARGEST_KEPT ? new Blob() : data });
  }
  return entries;
}

/** @param {...[number, number]} fields Each a number, and how many bytes it takes. */
const littleEndian = (...fields) =>
  new Uint8Array(
    fields.flatMap(([value, count]) => Array.from({ length: count }, (_, at) => (at < 4 ? value >>> (8 * at) : 0))),
  );

/** @param {File} file It is returned as it is, if it is no zip that can be read here. */
export async function slimmed(file) {
  const entries = /\.zip$/i.test(file.name) ? await entriesOf(file, "").catch(() => null) : null;
  if (!entries) return file;
  const [contents, directory] = [/** @type {Blob[]} */ ([]), /** @type {Blob[]} */ ([])];
  let offset = 0;
  for (const { name: text, shared, data } of entries) {
    const name = new TextEncoder().encode(text);
    directory.push(
      new Blob([
        littleEndian([CENTRAL_HEADER, 4], [20, 2]),
        shared,
        littleEndian([name.length, 2], [0, 12], [offset, 4]),
        name,
      ]),
    );
    contents.push(
      new Blob([littleEndian([LOCAL_HEADER, 4]), shared, littleEndian([name.length, 2], [0, 2]), name, data]),
    );
    offset += contents[contents.length - 1].size;
  }
  const end = littleEndian(
    [DIRECTORY_END, 4],
    [0, 4],
    [entries.length, 2],
    [entries.length, 2],
    [new Blob(directory).size, 4],
    [offset, 4],
    [0, 2],
  );
  return new File([...contents, ...directory, end], file.name);
}
