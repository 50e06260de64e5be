// Buttons for files that Python makes. A request waits for every change before it.
import { button, element } from "../common/dom.js";
import { saveContents } from "../common/download.js";

/**
 * @typedef {{label: string, name: string, base64: string, unasked?: string, refusal?: string}} Delivery
 * @typedef {{files: string[], delivery: Delivery | null}} Offer
 */

const NOTICEABLE_MS = 1000;

let lastUnasked = "";

/** @param {Delivery} delivery */
export async function saveDelivery({ name, base64 }) {
  const text = atob(base64);
  const packed = new Blob([new Uint8Array(text.length).map((_, at) => text.charCodeAt(at))]);
  saveContents(name, await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

export class Files {
  #node = element("div", { class: "zv zv-files" });
  #refusal = element("p", { class: "zv-message", role: "alert" });
  #patience = element("span", { role: "status" }, "Your file is on its way. Large ones take turns.");
  #timer = 0;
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
      this.#node.replaceChildren(...files.map((label) => button(label, () => this.#want(label))));
    }
    if (delivery?.unasked && delivery.unasked !== lastUnasked) {
      lastUnasked = delivery.unasked;
      saveDelivery(delivery);
    }
    if (!this.#asked) return;
    if (delivery && delivery.label === this.#wanted[0]) {
      if (delivery.refusal) this.#node.append(Object.assign(this.#refusal, { textContent: delivery.refusal }));
      else saveDelivery(delivery);
      this.#wanted.shift();
    }
    // An answer without the file was overtaken by another rerun, so it is asked for again.
    this.#wanted = this.#wanted.filter((wanted) => files.includes(wanted));
    this.#asked = false;
    this.#ask();
  }

  /** @param {string} label */
  #want(label) {
    this.#refusal.remove();
    if (this.#wanted.includes(label)) return;
    this.#wanted.push(label);
    if (this.#wanted.length === 1) this.#ask();
  }

  async #ask() {
    this.#node.setAttribute("aria-busy", this.#wanted.length > 0);
    clearTimeout(this.#timer);
    if (!this.#wanted.length) return this.#patience.remove();
    this.#timer = setTimeout(() => this.#node.append(this.#patience), NOTICEABLE_MS);
    await this.#settled();
    this.#asked = true;
    this.#commit({ label: this.#wanted[0] });
  }
}
