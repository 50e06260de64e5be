// A lesson on a page of its own, with the place in the address: #v=1&step=3&answer=shown
import { Board } from "../board/board.js";
import { followClicker } from "./clicker.js";
import { element, setText } from "../common/dom.js";
import { LiveView } from "../charts/live.js";
import { Overview } from "../board/overview.js";
import { Player, Turner } from "./player.js";

/**
 * @typedef {{kind: "board" | "overview" | "live", payload: object, caption: string, epoch: string}} Scene
 * @typedef {{words: Record<string, import("./player.js").Words>, pictures: Scene[], fault: string}} Exported
 */

const PLACE_VERSION = 1;
/** @type {{outline: import("./player.js").Outline, steps: Exported[]}} */
const { outline, steps } = JSON.parse(document.getElementById("snapshot")?.textContent ?? "");
const [wordsRoot, stageRoot] = [element("div"), element("div")];
const [faultLine, captionLine] = [element("p", { class: "zv-fault", role: "alert" }), element("p", { class: "zv-caption" })];
document.querySelector("main")?.prepend(wordsRoot, faultLine, captionLine, stageRoot);

const ownTurner = new Turner();
const ownPlayer = new Player(wordsRoot, ownTurner);
const unheard = () => {};
const STAGES = {
  board: () => new Board(stageRoot, unheard, Player.hear),
  overview: () => new Overview(stageRoot, unheard),
  live: () => {
    // Only now, as it takes a second to start.
    const source = document.getElementById("plotly");
    source?.replaceWith(element("script", {}, source.textContent));
    return new LiveView(stageRoot, unheard, location.href, async () => {});
  },
};
/** @type {{scene: Scene, view: {load: (payload: any) => void, dispose?: () => void}} | null} */
let staged = null;

/** @param {Scene | undefined} scene */
function stage(scene) {
  if (scene === staged?.scene) return;
  // A board stays, so that it can glide to a step's answer.
  const kept = scene?.kind === "board" && staged?.scene.kind === "board" ? staged.view : null;
  if (!kept) {
    staged?.view.dispose?.();
    stageRoot.replaceChildren();
  }
  setText(captionLine, scene?.caption ?? "");
  captionLine.hidden = !scene?.caption;
  staged = scene ? { scene, view: kept ?? STAGES[scene.kind]() } : null;
  staged?.view.load(structuredClone(staged.scene.payload));
}

function showPlace() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const asked = Number(fields.get("step") ?? 1) - 1;
  const known = Number(fields.get("v")) <= PLACE_VERSION && asked in steps;
  const number = known ? asked : 0;
  const answer = known && outline.stops[number].asks ? (fields.get("answer") ?? "") : "";
  const { words, pictures: scenes, fault } = steps[number];
  const scene = answer ? scenes.at(-1) : scenes[0];
  const complaint = known ? fault : `This address names no step of these ${steps.length}, so here is the first.`;
  setText(faultLine, complaint);
  faultLine.hidden = !complaint;
  const showing = { lesson: outline, number, answer, words, epoch: scene?.epoch ?? "", endless: true };
  ownPlayer.load(showing);
  stage(scene);
  ownTurner.arrive(showing, goToPlace, true);
}

/** @param {import("./player.js").Place} place */
function goToPlace({ number, answer }) {
  location.hash = `v=${PLACE_VERSION}&step=${number + 1}${answer && `&answer=${answer}`}`;
  showPlace();
}

addEventListener("hashchange", showPlace);
addEventListener("keydown", (event) => followClicker(event, ownTurner), true);
showPlace();
