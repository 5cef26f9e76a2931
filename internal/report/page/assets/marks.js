// Review marks. They are stored by case id, so they last when the report is built again.

const verdicts = ["real", "false_alarm", "unsure"];
const marks = new Map();
let unexported = false;

function loadMarks() {
  for (const c of data.cases) {
    const stored = storage.get(`mark.${c.id}`);
    // A mark in the browser gives way when --review brings one that it was not made over.
    const isCurrent = stored && (stored.over === givenMark(c) || !(c.verdict || c.note));
    const mark = isCurrent ? stored : c;
    marks.set(c, { verdict: verdicts.includes(mark.verdict) ? mark.verdict : "", note: String(mark.note ?? "") });
  }
}

const givenMark = (c) => `${c.verdict ?? ""} ${c.note ?? ""}`;

function setMark(c, change) {
  marks.set(c, { ...marks.get(c), ...change });
  storage.set(`mark.${c.id}`, { ...marks.get(c), over: givenMark(c) });
  if (!storage.works && !unexported) announce(t("review.unsaved"));
  unexported = true;
}

const markedCases = () => data.cases.filter((c) => marks.get(c).verdict || marks.get(c).note);
const reviewedCount = () => data.cases.filter((c) => marks.get(c).verdict).length;

// precisionOf counts incidents: those marked here, and those that --review marked and the page does not hold.
function precisionOf(type) {
  const given = data.review?.precision[type];
  const tally = { real: given?.count ?? 0, decided: given?.cases ?? 0, unsure: 0 };
  const add = (verdict, times) => {
    if (verdict === "real") tally.real += times;
    if (verdict === "real" || verdict === "false_alarm") tally.decided += times;
  };
  for (const c of data.cases.filter((c) => typeOf(c) === type)) {
    if (given) add(c.verdict, -1);
    add(marks.get(c).verdict, 1);
    if (marks.get(c).verdict === "unsure") tally.unsure++;
  }
  return tally;
}

// reviewFile is the shape that internal/report/review reads.
function reviewFile() {
  const cases = markedCases();
  const dialogs = new Map(cases.map((c) => data.dialogs[c.dialog]).filter((d) => !d.shortened).map((d) => [d.key, d]));
  return {
    format_version: data.review_version,
    marks: cases.flatMap((c) =>
      (c.findings.length ? c.findings : [{ message: c.message, incident: c.message }]).map((f) => ({
        finding_id: f.id, name: f.id && c.fault, session_key: data.dialogs[c.dialog].key, message: f.message, incident: f.incident,
        verdict: marks.get(c).verdict, note: marks.get(c).note || undefined,
      }))),
    dialogs: [...dialogs.values()].map((d) => ({
      session_key: d.key, session_id: d.id,
      messages: d.messages.map(({ role, text, time, tool_calls, tool_call_id, context }) => ({ role, text, time, tool_calls, tool_call_id, context })),
    })),
  };
}

function exportMarks() {
  const count = markedCases().length;
  if (!count) return announce(t("review.nothing"));
  const name = `review-${data.run.started?.slice(0, 10) ?? "marks"}.json`;
  const url = URL.createObjectURL(new Blob([`${JSON.stringify(reviewFile(), null, 1)}\n`], { type: "application/json" }));
  el("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60000);
  unexported = false;
  announce(t("review.exported", { n: count, name }));
}

addEventListener("beforeunload", (event) => {
  if (unexported && !storage.works) event.preventDefault();
});
