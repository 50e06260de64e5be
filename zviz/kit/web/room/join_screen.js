// A room's address and its QR code on the whole screen, with what a lecturer does once a lecture.
import { button, element, setText } from "../common/dom.js";
import { storageWarning } from "../host/storage.js";
import { hasVotes, roomRecords, saveTallies } from "./records.js";

export class JoinScreen {
  #status = element("p", { role: "status" });
  node = element("dialog", { class: "zv-join", "aria-label": "The room" });
  #closeRoom;

  /** @param {() => void} closeRoom */
  constructor(closeRoom) {
    this.#closeRoom = closeRoom;
  }

  say(/** @type {string} */ status) {
    setText(this.#status, status);
  }

  /** @param {import("./records.js").RoomRecord | null} record None while no room is open. */
  show(record) {
    const earlier = roomRecords().filter((each) => hasVotes(each) && each.code !== record?.code);
    const dated = (/** @type {number} */ time) =>
      new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const downloads = earlier.map((each) => button(`${dated(each.opened)}: ${each.title}`, () => saveTallies(each)));
    const [host, code] = record?.address.replace(/^http:\/\//, "").split(/(?=room\/[^/]*$)/) ?? [];
    const confirm = (/** @type {MouseEvent} */ { target, detail }) => {
      const pressed = /** @type {HTMLElement} */ (target);
      if (!pressed.dataset.asked) pressed.textContent = pressed.dataset.asked = "Close it for good?";
      else if (detail < 2) this.#closeRoom();
    };
    this.node.replaceChildren(
      ...(record?.image ? [element("img", { src: record.image, alt: "QR code of the room's address" })] : []),
      element(
        "div",
        {},
        ...(record
          ? [
              element("p", {}, "Scan the code, or open this address on your phone."),
              element("p", { class: "zv-join-address", "data-address": record.address }, host, element("wbr"), code),
            ]
          : []),
        this.#status,
        storageWarning(),
        ...(record?.warnings ?? []).map((text) => element("p", { class: "zv-remark", role: "alert" }, text)),
        element(
          "p",
          { class: "zv-join-buttons" },
          button("Back to the lesson", () => this.node.close(), { class: "zv-button zv-primary" }),
          ...(record
            ? [button("Download the tallies", () => saveTallies(record)), button("Close the room", confirm)]
            : []),
        ),
        ...(earlier.length
          ? [
              element(
                "details",
                record ? {} : { open: "" },
                element("summary", {}, `Download the tallies of ${record ? "an earlier" : "a"} room`),
                ...downloads,
              ),
            ]
          : []),
      ),
    );
    if (!this.node.open) this.node.showModal();
  }
}
