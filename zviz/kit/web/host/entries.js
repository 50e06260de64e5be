// One entry in the browser's history for each thing that a visitor does.

/**
 * When Python goes to another page, Streamlit first writes that page's query under the old route,
 * and then the new route. Back would stop between the two, so the second takes the first's place.
 */
export function keepSwitchesInOneEntry() {
  let wroteQuery = false; // since the visitor last acted
  addEventListener("popstate", () => (wroteQuery = false));
  addEventListener("click", ({ detail }) => (wroteQuery &&= detail > 1), true); // a double click is one act
  history.pushState = (state, unused, address) => {
    const { pathname, search } = new URL(address ?? "", location.href);
    const samePage = pathname === location.pathname;
    const secondHalf = wroteQuery && !samePage && search === location.search;
    wroteQuery = samePage;
    // A long lesson stays after the #, until the store says that it is no longer on show.
    const carried = location.hash.startsWith("#v=") ? location.hash : "";
    History.prototype[secondHalf ? "replaceState" : "pushState"].call(
      history,
      state,
      unused,
      pathname + search + carried,
    );
  };
}
