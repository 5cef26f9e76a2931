// Which items fit a filter, and in what order. A server only narrows down the dialogs.

const noFilter = { text: "", type: "", severity: "", level: "", status: "", selection: null, link: "" };
const fold = (text) => text.normalize("NFKC").toLowerCase();

// termsOf splits a search into its words and its "quoted phrases".
const termsOf = (text) => [...fold(text).matchAll(/["“]([^"”]+)["”]?|[^\s"“”]+/g)].map((match) => (match[1] ?? match[0]).replace(/\s+/g, " "));

// searchText leaves out system prompts, which would match in every dialog.
function searchText(dialog) {
  const said = () => dialog.messages.filter((m) => m.role !== "system").flatMap((m) => [m.text, ...(m.tool_calls ?? []).flatMap((call) => [call.name, call.arguments])]);
  return (dialog.searched ??= [dialog.id, ...Object.entries(dialog.meta).flat(), ...said()].map((text) => fold(text).replace(/\s+/g, " ")).join("\n"));
}

function hasTerm(c, term) {
  const own = () => fold([c.fault, c.fault && typeTitle(c.fault), c.explanation, c.claim?.marked, takesMarks(c) ? ownMark(subjectOf(c)).note : ""].join("\n"));
  // A short word would turn up in some hash by chance.
  const namesHash = term.length >= 8 && [c.dialog.key, ...c.findings.map((f) => f.id)].some((hash) => hash.startsWith(term));
  return namesHash || searchText(c.dialog).includes(term) || own().includes(term);
}

// closeness is 0 for a dialog whose id was searched for, 1 for one that has the words as a phrase, and else 2.
function closeness(dialog, text) {
  const phrase = termsOf(text).join(" ");
  return [fold(dialog.id) === fold(text).trim(), searchText(dialog).includes(phrase), true].indexOf(true);
}

function hasStatus(c, status) {
  if (!takesMarks(c)) return false;
  const all = [subjectOf(c), ...(isPlainReply(c) ? missedIn(c.dialog, c.message) : [])].flatMap((subject) => marksOn(subject)).filter((mark) => mark.verdict);
  if (status === "open") return all.every(byModel);
  return all.some((mark) => (status === "model" ? byModel(mark) : mark.verdict === status));
}

function selected(dialog, { sets, fault }) {
  if (!sets.every((name) => Object.hasOwn(dialog.sets, name))) return [];
  const messages = dialog.sets[sets.at(-1)] ?? [];
  if (messages.length) return messages.map((n) => itemAt(dialog, n, fault));
  return fault ? dialog.cases.filter((c) => !c.dismissed && (c.fault === fault || (fault === "missed-risk" && isRisk(c)))) : [dialogItem(dialog)];
}

// candidates go beyond the main list for a search or a verdict, to dismissed cases and to marked replies.
function candidates(dialog, filter, marked) {
  if (filter.link) return [itemWithId(dialog, filter.link)].filter(Boolean);
  if (filter.selection) return selected(dialog, filter.selection);
  if (!filter.text.trim() && ["", "open"].includes(filter.status)) return dialog.cases.filter((c) => c.listed);
  const replies = (marked.get(dialog.key) ?? []).filter((mark) => messageAt(dialog, mark.message)).map((mark) => messageItem(dialog, mark.message));
  return [...new Map([...dialog.cases, ...replies].map((c) => [c.id, c])).values()];
}

function find(dialogs, filter) {
  const { text, type, severity, level, status, selection } = filter;
  const terms = termsOf(text);
  const fits = (c) => (!type || typeOf(c) === type || (type === "risk" && isRisk(c)))
    && (!severity || (c.severity ?? "none") === severity) && (!level || c.anger === Number(level))
    && (!status || hasStatus(c, status)) && terms.every((term) => hasTerm(c, term));
  const marked = Map.groupBy([...marks.values()].filter((mark) => !mark.finding_id && (mark.verdict || mark.note)), (mark) => mark.session_key);
  const items = dialogs.flatMap((dialog) => {
    const own = candidates(dialog, filter, marked).filter(fits);
    return own.length || selection || !terms.length ? own : [dialogItem(dialog)].filter(fits);
  });
  const near = new Map(terms.length ? dialogs.map((dialog) => [dialog, closeness(dialog, text)]) : []);
  const score = (c) => (selection?.unit === "replies" ? c.score : 0);
  return items.sort((a, b) => (near.get(a.dialog) ?? 0) - (near.get(b.dialog) ?? 0) || score(a) - score(b) || byRank(a, b));
}

// fetched has the dialogs that the server has sent, for an export.
const fetched = new Map();

// ask gets the next dialogs in which something may fit. Cases ranked past the horizon wait for a later answer.
async function ask(filter, from, signal) {
  const query = new URLSearchParams({ from, text: filter.link ? filter.link.split("-")[0] : filter.text.trim() });
  for (const term of termsOf(query.get("text"))) query.append("term", term);
  for (const name of filter.selection?.sets ?? []) query.append("set", name);
  if (filter.selection?.fault) query.set("fault", filter.selection.fault);
  for (const name of ["type", "severity", "level", "status"]) query.set(name, filter[name]);
  const response = await fetch(`dialogs?${query}`, { signal });
  if (!response.ok) throw new Error((await response.text()).trim());
  const answer = await response.json();
  for (const dialog of adopt(answer.dialogs)) fetched.set(dialog.key, dialog);
  return answer;
}
