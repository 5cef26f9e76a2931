// Dialogs, and what a card can show of one: a case, one finding of a case, any message, or the dialog itself.

function adopt(dialogs, texts) {
  for (const dialog of dialogs) {
    dialog.messages ??= [];
    for (const message of dialog.messages) message.text = message.shared == null ? (message.text ?? "") : texts[message.shared];
    for (const c of dialog.cases) c.dialog = dialog;
  }
  return dialogs;
}

const byRank = (a, b) => a.rank - b.rank;
data.cases = adopt(data.dialogs, data.texts).flatMap((dialog) => dialog.cases).filter((c) => c.listed).sort(byRank);

// caseCounts is of the main list, by type.
const caseCounts = data.served?.case_counts ?? {};
if (!data.served) for (const c of data.cases) caseCounts[typeOf(c)] = (Object.hasOwn(caseCounts, typeOf(c)) ? caseCounts[typeOf(c)] : 0) + 1;
const caseTotal = sum(Object.values(caseCounts));

const isRisk = (c) => c.kind === "unanswered-risk" || c.fault === "missed-risk";
const messageAt = (dialog, n) => (dialog.shortened ? dialog.messages.find((message) => message.n === n) : dialog.messages[n]);

function plainQuote(message) {
  const call = !message.text && message.tool_calls?.[0];
  const text = call ? call.arguments : message.text || (message.error ?? "");
  return { message: message.n, role: message.role, tool: call?.name, before: text.length > 600 ? `${Array.from(text.slice(0, 600)).slice(0, -1).join("")}…` : text, marked: "", after: "" };
}

// turnBefore gives the burst of the user's messages that a message answers, or is part of.
function turnBefore(dialog, n) {
  const burst = [];
  for (let message; (message = messageAt(dialog, n)) && (message.role === "user" || !burst.length); n--) {
    if (message.role === "user") burst.unshift(message);
  }
  return burst;
}

function angerBefore(dialog, n) {
  const levels = turnBefore(dialog, n).map((message) => message.anger).filter((level) => level != null);
  return levels.length ? Math.max(...levels) : null;
}

// messageItem has the id of the case that the same message would be in the tail, so the two share their mark.
function messageItem(dialog, n) {
  const message = messageAt(dialog, n);
  const asked = message.role !== "user" && turnBefore(dialog, n).at(-1);
  return dialog.cases.find((c) => c.id === `${dialog.key}-${n}`) ?? {
    id: `${dialog.key}-${n}`, dialog, kind: message.role === "bot" ? "reply" : "message", rank: dialog.cases[0]?.rank ?? Number.MAX_SAFE_INTEGER,
    message: n, score: message.score, anger: angerBefore(dialog, n), findings: [], evidence: [], claim: plainQuote(message), asked: asked ? plainQuote(asked) : null,
  };
}

// itemAt shows a message by its finding of one fault or, if none is named, by its most harmful one.
function itemAt(dialog, n, fault) {
  for (const c of dialog.cases) {
    const finding = !c.dismissed && (!fault || c.fault === fault) && c.findings.find((f) => f.message === n);
    if (finding) return finding.face ? { ...c, ...finding.face, anger: angerBefore(dialog, n), anchor: `${c.id}.${n}` } : c;
  }
  return messageItem(dialog, n);
}

// dialogItem quotes how a dialog began and how it ended.
function dialogItem(dialog) {
  const spoken = dialog.messages.filter((message) => message.text && message.role !== "system" && message.role !== "tool");
  const [opening, last] = [spoken.find((message) => message.role === "user") ?? spoken[0], spoken.at(-1) ?? dialog.messages.at(-1)];
  return {
    id: dialog.key, dialog, kind: "dialog", rank: dialog.cases.find((c) => !c.dismissed)?.rank ?? Number.MAX_SAFE_INTEGER, findings: [], evidence: [],
    claim: last && plainQuote(last), asked: opening && opening !== last ? plainQuote(opening) : null,
  };
}

// itemWithId finds what a link names: a dialog, a message, a case, or any finding of one.
function itemWithId(dialog, id) {
  const [key, n] = id.split("-");
  if (key !== dialog.key) return dialog.cases.find((c) => c.findings.some((f) => f.id === id));
  return n === undefined ? dialogItem(dialog) : messageAt(dialog, Number(n)) && messageItem(dialog, Number(n));
}

// leftOut says how much of the run a file holds.
function leftOut() {
  if (data.served || !data.counts.dialogs) return "";
  const shortened = data.dialogs.filter((dialog) => dialog.shortened).length;
  const isWhole = data.dialogs.length === data.counts.dialogs && !shortened;
  return [
    isWhole ? t("holds.all") : t("holds.part", { part: data.dialogs.length, whole: data.counts.dialogs, cases: caseTotal, all: sum(Object.values(data.case_counts)) }),
    shortened > 0 && t("holds.shortened", { n: shortened }), !isWhole && t("holds.view"),
    data.marks_left_out > 0 && t("holds.marks", { n: data.marks_left_out }),
  ].filter(Boolean).join(" ");
}
