// A lesson on a page of its own, with the place in the address: #v=1&step=3&part=2&answer=shown
import { followClicker } from "./clicker.js";
import { element } from "../common/dom.js";
import { offerMeanings } from "../common/meanings.js";
import { HomeworkPage } from "../worksheet/homework.js";
import { Player } from "./player.js";

const PLACE_VERSION = 1;
/**
 * @type {{lesson: import("./player.js").Outline, scenes: import("./player.js").Scene[], frames: Record<string, string>,
 * tasks: Record<string, import("../worksheet/answers.js").Task>}}
 */
const exported = JSON.parse(document.getElementById("snapshot")?.textContent ?? "");
const complaintLine = element("p", { class: "zv-lost", role: "alert" });
document.body.append(complaintLine);

const ownPlayer = new Player(/** @type {HTMLElement} */ (document.querySelector("main")), {
  scene: (number) => exported.scenes[number],
  frames: (key) => exported.frames[key],
  plotly: () => {
    // Only now, as it takes a second to start.
    const source = document.querySelector("script[type='text/plain']#plotly");
    source?.replaceWith(element("script", {}, source.textContent));
    return "";
  },
  moved: () => {
    complaintLine.replaceChildren();
    if (location.hash !== fragmentOfPlace(ownPlayer.place)) location.hash = fragmentOfPlace(ownPlayer.place);
  },
});
ownPlayer.tools.append(
  element("small", {}, /** @type {HTMLTemplateElement} */ (document.getElementById("credit")).content),
);

/** @param {import("./player.js").Place} place */
function fragmentOfPlace({ number, part, answer }) {
  return `#v=${PLACE_VERSION}&step=${number + 1}${answer ? `&answer=${answer}` : part ? `&part=${part + 1}` : ""}`;
}

function showPlace() {
  const { stops } = exported.lesson;
  if (ownPlayer.lesson && location.hash === fragmentOfPlace(ownPlayer.place)) return;
  const fields = new URLSearchParams(location.hash.slice(1));
  const asked = Number(fields.get("step") ?? 1) - 1;
  const known = Number(fields.get("v")) <= PLACE_VERSION && asked in stops;
  const number = known ? asked : 0;
  const { asks, parts } = stops[number];
  const answer = known && asks ? (fields.get("answer") ?? "") : "";
  const part = answer
    ? parts - 1
    : Math.max(0, Array.from({ length: parts }, (_, at) => String(at + 1)).indexOf(fields.get("part") ?? ""));
  complaintLine.replaceChildren(
    known ? "" : `This address names no step of these ${stops.length}, so here is the first.`,
  );
  complaintLine.normalize();
  ownPlayer.show(exported.lesson, { number, part, answer }, null);
}

const exerciseAt = exported.scenes.map(({ pictures }) =>
  Number(pictures.find(({ kind }) => kind === "page")?.payload ?? 0),
);
if (exerciseAt.some(Boolean)) new HomeworkPage(ownPlayer, exported.lesson, Object.values(exported.tasks), exerciseAt);
offerMeanings();
addEventListener("hashchange", showPlace);
addEventListener("keydown", (event) => followClicker(event, ownPlayer), true);
showPlace();
