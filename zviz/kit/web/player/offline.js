// A lesson on a page of its own, with the place in the address: #v=1&step=3&part=2&answer=shown
// The fields of state_link.js follow, once the picture has been moved.
import { followClicker } from "./clicker.js";
import { LONGEST_BOARD_LINK } from "../board/space_link.js";
import { refusalIn } from "../common/refusal.js";
import { element } from "../common/dom.js";
import { offerMeanings } from "../common/meanings.js";
import { HomeworkPage } from "../worksheet/homework.js";
import { Player } from "./player.js";
import { fieldsOfState, stateInFields } from "./state_link.js";

const PLACE_VERSION = 1;
/**
 * @type {{lesson: import("./player.js").Outline, scenes: import("./player.js").Scene[], frames: Record<string, string>,
 * tasks: Record<string, import("../worksheet/answers.js").Task>, plotly: string}}
 */
const exported = JSON.parse(document.getElementById("snapshot")?.textContent ?? "");
const complaintLine = element("p", { class: "zv-lost", role: "alert" });
document.body.append(complaintLine);
let placeOnShow = "";

const ownPlayer = new Player(/** @type {HTMLElement} */ (document.querySelector("main")), {
  scene: (number) => exported.scenes[number],
  frames: (key) => exported.frames[key],
  plotly: () => {
    // Only now, as it takes a second to start.
    const source = document.querySelector("script[type='text/plain']#plotly");
    source?.replaceWith(element("script", {}, source.textContent));
    return exported.plotly && new URL(exported.plotly, location.href).href;
  },
  moved: () => {
    complaintLine.replaceChildren();
    // Back goes from place to place, and not through every drag.
    const isThere = placeOnShow === fragmentOfPlace(ownPlayer.place);
    placeOnShow = fragmentOfPlace(ownPlayer.place);
    if (location.hash !== wholeFragment())
      location[isThere ? "replace" : "assign"](location.href.split("#")[0] + wholeFragment());
  },
});
ownPlayer.tools.append(
  element("small", {}, /** @type {HTMLTemplateElement} */ (document.getElementById("credit")).content),
);

/** @param {import("./player.js").Place} place */
function fragmentOfPlace({ number, part, answer }) {
  return `#v=${PLACE_VERSION}&step=${number + 1}${answer ? `&answer=${answer}` : part ? `&part=${part + 1}` : ""}`;
}

function wholeFragment() {
  const state = String(new URLSearchParams(fieldsOfState(ownPlayer.stepPicture, ownPlayer.state)));
  return fragmentOfPlace(ownPlayer.place) + (state && `&${state}`);
}

function showPlace() {
  const { stops } = exported.lesson;
  if (ownPlayer.lesson && location.hash === wholeFragment()) return;
  const fields = new URLSearchParams(location.hash.slice(1, LONGEST_BOARD_LINK));
  const step = fields.get("step") ?? "1";
  const named = stops.findIndex(({ name }) => name === step.toLowerCase().replace(/[^a-z0-9]/g, ""));
  const asked = named < 0 ? Number(step) - 1 : named;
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
  const picture = exported.scenes[number].pictures.at(answer ? -1 : 0);
  let state = {};
  try {
    if (known) state = stateInFields(picture, fields);
  } catch (error) {
    complaintLine.replaceChildren(`${refusalIn(error)} So the picture is as the lesson has it.`);
  }
  complaintLine.normalize();
  placeOnShow = fragmentOfPlace({ number, part, answer });
  ownPlayer.show(
    exported.lesson,
    { number, part, answer },
    picture && Object.keys(state).length ? { ...picture, state } : null,
  );
}

const exerciseAt = exported.scenes.map(({ pictures }) =>
  Number(pictures.find(({ kind }) => kind === "page")?.payload ?? 0),
);
if (exerciseAt.some(Boolean)) new HomeworkPage(ownPlayer, exported.lesson, Object.values(exported.tasks), exerciseAt);
offerMeanings();
addEventListener("hashchange", showPlace);
addEventListener("keydown", (event) => followClicker(event, ownPlayer), true);
showPlace();
