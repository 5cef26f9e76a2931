// The list of cases: filters, search, keys and links.

const pageSize = 20;
const noFilter = { text: "", type: "", severity: "", level: "", status: "", range: null };
let filter = { ...noFilter };
let matching = [];
let current = null;

const fold = (text) => text.normalize("NFKC").toLowerCase();
const searchTexts = new Map();

// searchText leaves out system prompts, which would match in every dialog.
function searchText(dialog) {
  if (!searchTexts.has(dialog)) {
    const said = dialog.messages.filter((m) => m.role !== "system").flatMap((m) => [m.text, ...(m.tool_calls ?? []).flatMap((call) => [call.name, call.arguments])]);
    searchTexts.set(dialog, fold([dialog.id, ...Object.entries(dialog.meta).flat(), ...said].join("\n")));
  }
  return searchTexts.get(dialog);
}

function matches(c, words) {
  const { type, severity, level, status, range } = filter;
  const inRange = ({ score }) => score != null && score >= range.from && (score < range.to || (range.last && score === range.to));
  const own = () => fold([typeOf(c), typeTitle(typeOf(c)), c.explanation, c.claim.before, c.claim.marked, marks.get(c).note].join("\n"));
  // A short word would turn up in some hash by chance.
  const namesHash = (word) => word.length >= 8 && [data.dialogs[c.dialog].key, ...c.findings.map((f) => f.id)].some((hash) => hash.startsWith(word));
  return (!type || typeOf(c) === type || (type === "risk" && isRisk(c)))
    && (!severity || (c.severity ?? "none") === severity)
    && (!level || c.anger === Number(level))
    && (!status || (marks.get(c).verdict || "open") === status)
    && (!range || [c, ...c.findings].some(inRange))
    && words.every((word) => searchText(data.dialogs[c.dialog]).includes(word) || own().includes(word) || namesHash(word));
}

function applyFilter(change = {}) {
  filter = { ...filter, ...change };
  const words = fold(filter.text).split(/\s+/).filter(Boolean);
  matching = data.cases.filter((c) => matches(c, words));
  current = null;
  for (const control of document.querySelectorAll("[data-filter]")) {
    if (control.value !== filter[control.dataset.filter]) control.value = filter[control.dataset.filter];
  }
  const isFiltered = Object.values(filter).some(Boolean);
  refill(byId("matching"),
    isFiltered ? t("cases.matching", { part: matching.length, whole: data.cases.length }) : t("cases.count", { n: matching.length }),
    filter.range && el("span", { class: "chip" }, t("cases.range", { from: String(filter.range.from), to: String(filter.range.to) })),
    isFiltered && el("button", { type: "button", id: "clear", class: "plain", onclick: () => applyFilter(noFilter) }, t("cases.clear")));
  refill(byId("list"));
  byId("no-match").hidden = matching.length > 0;
  showUpTo(pageSize);
}

function showUpTo(count) {
  const list = byId("list");
  list.append(...matching.slice(list.children.length, count).map(newCard));
  const rest = matching.length - list.children.length;
  Object.assign(byId("more"), { hidden: rest === 0, textContent: t("cases.more", { n: rest }) });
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

function goTo(c, block = "center") {
  showUpTo(matching.indexOf(c) + 1);
  setCurrent(c);
  cardOf(c).focus({ preventScroll: true });
  cardOf(c).scrollIntoView({ block: cardOf(c).querySelector(".chat") ? "start" : block });
}

function followLink() {
  const c = data.cases.find(({ id }) => `#case-${id}` === location.hash);
  if (!c) return location.hash.startsWith("#case-") && announce(t("cases.missing"));
  if (!matching.includes(c)) applyFilter(noFilter);
  showUpTo(matching.indexOf(c) + 1);
  toggleChat(c, true);
  goTo(c);
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || !data.cases.length) return;
  if (event.target.matches("input, select")) {
    const leaves = event.key === "Escape" || (event.key === "Enter" && event.target.matches("input"));
    if (leaves && (current ?? matching[0])) goTo(current ?? matching[0], "nearest");
    else if (leaves) event.target.blur();
    return;
  }
  const move = (step) => () => matching.length && goTo(matching[Math.max(0, Math.min(matching.length - 1, matching.indexOf(current) + step))]);
  const open = () => { toggleChat(current); goTo(current, "nearest"); };
  const mark = (verdict) => () => markCase(current, verdict);
  const onCard = event.target.matches(".case") && { ArrowDown: move(1), ArrowUp: move(-1), Enter: open };
  const onCurrent = current && { o: open, 1: mark("real"), 2: mark("false_alarm"), 3: mark("unsure"), n: () => cardOf(current).querySelector(".note-field").focus() };
  const action = { j: move(1), k: move(-1), "/": () => byId("search").focus(), ...onCurrent, ...onCard }[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

function filterBar() {
  const select = (name, options) => el("select", { "data-filter": name, id: `filter-${name}`, "aria-label": t(`filter.${name}`), onchange: (event) => applyFilter({ [name]: event.target.value }) },
    el("option", { value: "" }, t(`filter.${name}`)), options.map(([value, text]) => el("option", { value }, text)));
  const counted = (value, title, test) => [value, `${title} (${number(data.cases.filter(test).length)})`];
  const types = [...new Set([...data.fault_kinds.map(({ name }) => name).filter((name) => data.faults[name].count), ...data.cases.map(typeOf)])];
  return el("div", { class: "filters", role: "search" },
    el("input", { id: "search", type: "search", "data-filter": "text", placeholder: t("filter.text"), "aria-label": t("filter.text"), oninput: (event) => applyFilter({ text: event.target.value }) }),
    select("type", [...(data.cases.some(isRisk) ? [counted("risk", t("action.risk"), isRisk)] : []), ...types.map((type) => counted(type, typeTitle(type), (c) => typeOf(c) === type))]),
    select("severity", [...new Set(data.cases.map((c) => c.severity ?? "none"))].map((severity) => [severity, t(`severity.${severity}`)])),
    select("level", data.levels.map(({ level }) => [level, `${level} ${t(`level.${level}`)}`])),
    select("status", ["open", ...verdicts].map((status) => [status, t(`mark.${status}`)])));
}

function showReview() {
  const [done, all] = [reviewedCount(), data.cases.length];
  refill(byId("progress"), el("progress", { max: all, value: done, "aria-hidden": "true" }), t("review.progress", { part: done, whole: all }));
  const rows = [...data.fault_kinds.map(({ name }) => name), "unanswered-risk", "low-score"].map((type) => {
    const { real, decided, unsure } = precisionOf(type);
    return decided + unsure > 0 && el("tr", { "data-type": type }, el("th", { scope: "row" }, typeTitle(type)),
      el("td", {}, el("strong", {}, decided ? `${Math.round((100 * real) / decided)}%` : "–")), el("td", { class: "note" }, `${real}/${decided}`));
  }).filter(Boolean);
  refill(byId("precision"), rows.length ? table("figures", [t("column.check"), t("column.precision"), t("column.real")], rows) : el("p", { class: "note" }, t("review.empty")));
}

function casesSection() {
  const heading = el("h2", {}, t("nav.cases"));
  if (!data.cases.length) return el("section", { id: "cases" }, heading, empty(t("cases.none")));
  const [incidents, held] = [sum(Object.values(data.faults).map((f) => f.incidents)), data.cases.filter((c) => c.kind !== "low-score").length];
  const keys = [["j k", "move"], ["o", "open"], ["1 2 3", "mark"], ["n", "note"], ["/", "search"]];
  return el("section", { id: "cases" }, heading,
    el("p", { class: "note" }, t("cases.note"), held < incidents && ` ${t("cases.partial", { part: held, whole: incidents })}`),
    el("div", { class: "workbench" },
      el("div", {}, filterBar(), el("p", { id: "matching", role: "status" }), el("div", { id: "list" }),
        el("p", { id: "no-match", class: "empty" }, t("cases.no_match")),
        el("button", { id: "more", type: "button", onclick: () => showUpTo(byId("list").children.length + pageSize) })),
      el("aside", {},
        panel(t("review.title"), "", el("div", { id: "precision" }), el("p", { class: "note" }, t("review.next"))),
        el("dl", { class: "keys" }, keys.map(([pressed, name]) => [el("dt", {}, pressed.split(" ").map((key) => el("kbd", {}, key))), el("dd", {}, t(`key.${name}`))])))));
}
