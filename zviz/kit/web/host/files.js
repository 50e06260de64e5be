// Buttons for files that Python makes. A request waits for every change before it.
import { button, element } from "../common/dom.js";
import { saveContents } from "../common/download.js";

/**
 * @typedef {{name: string, base64: string, unasked?: string}} Parcel
 * @typedef {{files: {label: string, name: string}[], delivery: Parcel | null}} Offer
 */

let lastUnasked = "";

/** @param {Parcel} parcel */
function saveParcel({ name, base64 }) {
  const text = atob(base64);
  saveContents(name, new Uint8Array(text.length).map((_, at) => text.charCodeAt(at)));
}

export class Files {
  #node = element("div", { class: "zv zv-files" });
  #commit;
  #settled;
  #offered = "";
  /** @type {string[]} */
  #wanted = [];
  #asked = false;

  /**
   * @param {HTMLElement} root
   * @param {(changes: object) => void} commit
   * @param {() => Promise<void>} settled Resolves once Python has all that the person did.
   */
  constructor(root, commit, settled) {
    this.#commit = commit;
    this.#settled = settled;
    root.append(this.#node);
  }

  /** @param {Offer} offer */
  load({ files, delivery }) {
    if (JSON.stringify(files) !== this.#offered) {
      this.#offered = JSON.stringify(files);
      this.#node.replaceChildren(...files.map(({ label, name }) => button(label, () => this.#want(name), { value: name })));
    }
    if (delivery?.unasked && delivery.unasked !== lastUnasked) {
      lastUnasked = delivery.unasked;
      saveParcel(delivery);
    }
    if (!this.#asked) return;
    if (delivery && delivery.name === this.#wanted[0]) {
      saveParcel(delivery);
      this.#wanted.shift();
    }
    // An answer without the file was overtaken by another rerun, so it is asked for again.
    this.#wanted = this.#wanted.filter((wanted) => files.some(({ name }) => name === wanted));
    this.#asked = false;
    this.#ask();
  }

  /** @param {string} name */
  #want(name) {
    if (this.#wanted.includes(name)) return;
    this.#wanted.push(name);
    if (this.#wanted.length === 1) this.#ask();
  }

  async #ask() {
    this.#node.setAttribute("aria-busy", this.#wanted.length > 0);
    if (!this.#wanted.length) return;
    await this.#settled();
    this.#asked = true;
    this.#commit({ name: this.#wanted[0] });
  }
}
