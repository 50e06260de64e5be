// The board on a page of its own, with its state in the address:
// #v=1&q=…&p=…&locked=0&editing=posterior&unit=nats
import { Board } from "./board.js";
import { setText } from "../common/dom.js";
import { UNITS } from "../common/format.js";
import { sum } from "./split.js";

const FRAGMENT_VERSION = 1;
const original = JSON.parse(document.getElementById("snapshot").textContent);

function fragmentOf({ scenario, locked, editing, unit }) {
  return `#v=${FRAGMENT_VERSION}&q=${scenario.posterior}&p=${scenario.prior}&locked=${Number(locked)}&editing=${editing}&unit=${unit}`;
}

function settingsIn(fragment) {
  if (!fragment) return original.settings;
  if (fragment.length > 8000) throw new RangeError("This link is too long.");
  const fields = new URLSearchParams(fragment.slice(1));
  if (Number(fields.get("v")) > FRAGMENT_VERSION) throw new RangeError("This link comes from a newer version of this page.");
  const unit = fields.get("unit");
  if (!Object.hasOwn(UNITS, unit)) throw new RangeError("This link is truncated: its end is missing.");
  const [posterior, prior] = ["q", "p"].map((name) => {
    const masses = (fields.get(name) ?? "").split(",").map(Number);
    const fits = masses.length === original.view.behaviors.length && masses.every((mass) => mass >= 0);
    if (!fits || Math.abs(sum(masses) - 1) > 1e-9) throw new RangeError("This link is damaged, or was made for another space.");
    return masses;
  });
  const editing = fields.get("editing") === "prior" ? "prior" : "posterior";
  return { scenario: { ...original.settings.scenario, posterior, prior }, unit, editing, locked: fields.get("locked") === "1" };
}

const complain = (text) => setText(document.getElementById("message"), text);
const board = new Board(document.getElementById("board"), () => {
  const { settings } = board;
  complain("");
  // A frame in a notebook has no address to keep them in.
  if (location.protocol !== "about:" && location.hash !== fragmentOf(settings)) history.pushState(null, "", fragmentOf(settings));
});

function followAddress() {
  let { settings } = original;
  try {
    settings = settingsIn(location.hash);
    complain("");
  } catch (error) {
    complain(error.message);
    if (board.scene) return;
  }
  board.load({ settings, view: original.view, home: original, options: { editPrior: true, offerSymmetrize: true, veiled: [], riskLabel: "risk of Q", epoch: "" } });
}

addEventListener("hashchange", followAddress);
followAddress();
