// The list of cases: its filters, its links, and the card that is current.

const pageSize = 20;
let filter = { ...noFilter };
let current = null;
// listing is what fits the filter. With a server, next is where its next answer begins, and waiting what lies past its horizon.
let listing = { items: [], waiting: [], shown: 0, next: null, failure: "", asking: null };

async function applyFilter(change = {}) {
  filter = { ...filter, link: "", ...change };
  listing.asking?.abort();
  listing = { items: data.served ? [] : find(data.dialogs, filter), waiting: [], shown: 0, next: data.served ? 0 : null, failure: "", asking: null };
  current = null;
  openChats.clear();
  drawList();
  await showUpTo(pageSize);
}

async function showUpTo(count) {
  const own = listing;
  if (own.asking) return;
  while (own.items.length < count && own.next != null && !own.failure) {
    own.asking = new AbortController();
    drawStatus();
    try {
      const { dialogs, next, horizon } = await ask(filter, own.next, own.asking.signal);
      const found = find(dialogs, filter);
      const all = own.waiting.length ? [...own.waiting, ...found].sort(byRank) : found;
      const waits = (c) => horizon != null && c.rank > horizon;
      Object.assign(own, { next, items: [...own.items, ...all.filter((c) => !waits(c))], waiting: all.filter(waits) });
    } catch (error) {
      own.failure = error instanceof TypeError ? t("keep.no_server") : error.message;
    }
    own.asking = null;
    if (own !== listing) return;
  }
  own.shown = Math.max(own.shown, Math.min(count, own.items.length));
  drawCards();
}

function drawCards() {
  const list = byId("list");
  list.append(...listing.items.slice(list.children.length, listing.shown).map(newCard));
  for (const c of openChats) toggleChat(c, true);
  if (current) setCurrent(current);
  drawStatus();
}

function drawList() {
  for (const control of document.querySelectorAll("[data-filter]")) {
    if (control.value !== filter[control.dataset.filter]) control.value = filter[control.dataset.filter];
  }
  refill(byId("list"));
  drawCards();
}

function drawStatus() {
  const { items, shown, next, failure, asking } = listing;
  const { selection, ...narrowed } = filter;
  const isNarrowed = Object.values(narrowed).some(Boolean);
  const held = selection?.unit === "dialogs" ? new Set(items.map((c) => c.dialog)).size : items.length;
  let tally = t("cases.count", { n: caseTotal });
  if (isNarrowed) tally = t(next == null ? "cases.found" : "cases.found_so_far", { n: items.length });
  else if (selection) tally = !data.served && held < selection.count && `${t("cases.held", { n: held })} ${t("holds.view")}`;
  refill(byId("matching"), selection && el("strong", { class: "chip" }, logged(selectionName(selection))), tally && el("span", {}, tally),
    (selection || isNarrowed) && el("button", { type: "button", id: "clear", class: "plain", onclick: () => applyFilter(noFilter) }, t("cases.clear")));
  byId("list").setAttribute("aria-busy", String(Boolean(asking)));
  const nothing = selection || isNarrowed ? "cases.no_match" : "cases.none";
  Object.assign(byId("no-match"), { hidden: items.length > 0 && !failure, textContent: failure || t(asking ? "cases.searching" : nothing) });
  Object.assign(byId("more"), {
    hidden: shown === items.length && (next == null || shown === 0),
    textContent: next == null ? t("cases.more", { n: items.length - shown }) : t("cases.more_unknown"),
  });
}

function showCases(wanted) {
  applyFilter({ ...noFilter, ...wanted });
  byId("cases").scrollIntoView();
}

function setCurrent(c) {
  document.querySelector(".case.current")?.classList.remove("current");
  current = c;
  cardOf(c).classList.add("current");
}

// goTo keeps a card's heading in sight: one that does not fit under the bars starts right there.
function goTo(c, block = "center") {
  listing.shown = Math.max(listing.shown, listing.items.indexOf(c) + 1);
  drawCards();
  setCurrent(c);
  cardOf(c).focus({ preventScroll: true });
  cardOf(c).scrollIntoView({ block: openChats.has(c) || cardOf(c).offsetHeight > innerHeight - barsBottom() - 48 ? "start" : block });
}

async function followLink() {
  if (!location.hash.startsWith("#case-")) return;
  const id = location.hash.slice("#case-".length);
  const linked = () => listing.items.find((c) => c.id === id && !c.anchor);
  if (!linked()) await applyFilter(noFilter);
  if (!linked()) await applyFilter({ link: id });
  const c = linked() ?? listing.items[0];
  if (!c) return announce(t("cases.missing"));
  openChats.add(c);
  goTo(c);
}

// caseLink also works a second time, when the address does not change.
const caseLink = (id, ...children) => el("a", { href: `#case-${id}`, onclick: (event) => event.currentTarget.hash === location.hash && setTimeout(followLink) }, children);

function filterBar() {
  const select = (name, options) => el("select", { "data-filter": name, id: `filter-${name}`, "aria-label": t(`filter.${name}`), onchange: (event) => applyFilter({ [name]: event.target.value }) },
    el("option", { value: "" }, t(`filter.${name}`)), options.map(([value, text]) => el("option", { value }, text)));
  const countOf = (type) => (Object.hasOwn(caseCounts, type) ? caseCounts[type] : 0);
  const types = [["risk", t("action.risk"), countOf("missed-risk") + countOf("unanswered-risk")],
    ...[...data.fault_kinds.map(({ name }) => name), "unanswered-risk", "low-score"].map((type) => [type, typeTitle(type), countOf(type)])];
  return el("div", { class: "filters", role: "search", "data-bar": "filters" },
    el("input", { id: "search", type: "search", "data-filter": "text", placeholder: t("filter.text"), "aria-label": t("filter.text"), oninput: (event) => applyFilter({ text: event.target.value }) }),
    select("type", types.filter(([, , count]) => count).map(([type, title, count]) => [type, `${title} (${number(count)})`])),
    select("severity", [...new Set(data.cases.map((c) => c.severity ?? "none"))].map((severity) => [severity, t(`severity.${severity}`)])),
    select("level", data.levels.map(({ level }) => [level, `${level} ${t(`level.${level}`)}`])),
    select("status", ["open", ...verdicts, ...(data.marks.some(byModel) ? ["model"] : [])].map((status) => [status, t(`mark.${status}`)])));
}

function casesSection() {
  const keys = [["j k", "move"], ["o", "open"], ["1 2 3", "mark"], ["n", "note"], ["/", "search"]];
  const more = () => {
    listing.failure = "";
    showUpTo(listing.shown + pageSize);
  };
  return el("section", { id: "cases" }, el("h2", {}, t("nav.cases")),
    el("p", { class: "note" }, t("cases.note"), " ", leftOut()),
    el("div", { class: "workbench" },
      el("div", {}, filterBar(), el("p", { id: "matching", role: "status" }), el("div", { id: "list" }),
        el("p", { id: "no-match", class: "empty" }), el("button", { id: "more", type: "button", onclick: more })),
      el("aside", {},
        panel(t("review.title"), "", el("div", { id: "precision" }), el("p", { class: "note" }, t(data.served ? "review.next_served" : "review.next"))),
        el("dl", { class: "keys" }, keys.map(([pressed, name]) => [el("dt", {}, pressed.split(" ").map((key) => el("kbd", {}, key))), el("dd", {}, t(`key.${name}`))])))));
}
