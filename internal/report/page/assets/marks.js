// Review marks, in the shape that internal/report/review reads. A subject is what one press marks:
// an incident, with a target for each of its findings; a reply as a whole; or a fault that was missed in a reply.

const verdicts = ["real", "false_alarm", "unsure"];
const markKey = (target) => target.finding_id ?? `${target.session_key} ${target.message} ${target.name ?? ""}`;
const givenMarks = new Map(data.marks.map((mark) => [markKey(mark), mark]));
let marks = new Map(givenMarks);

const subjectOf = (c) => ({
  id: c.id,
  targets: (c.findings.length ? c.findings : [{ message: c.message, incident: c.message }])
    .map((f) => ({ finding_id: f.id, name: f.id && c.fault, session_key: c.dialog.key, message: f.message, incident: f.incident })),
});
const missedSubject = (dialog, message, name) => ({ id: `${dialog.key}-${message}-${name}`, targets: [{ name, session_key: dialog.key, message, incident: message }] });

const byModel = (mark) => mark?.by === "model";
const marksOn = (subject, from = marks) => subject.targets.map((target) => from.get(markKey(target))).filter(Boolean);

function ownMark(subject, from = marks) {
  const own = marksOn(subject, from).filter((mark) => !byModel(mark));
  return { verdict: own.find((mark) => mark.verdict)?.verdict ?? "", note: own.find((mark) => mark.note)?.note ?? "" };
}

// modelMark stays on show after a person has overruled it.
const modelMark = (subject) => marksOn(subject, givenMarks).find(byModel);
const missedIn = (dialog, message) => data.fault_kinds.map(({ name }) => missedSubject(dialog, message, name)).filter((subject) => marksOn(subject)[0]?.verdict === "real");

// A person's mark replaces a model's, even when it is cleared.
const spread = (targets, { verdict, note, time }) =>
  targets.map((target) => ({ ...target, verdict: verdicts.includes(verdict) ? verdict : "", note: String(note ?? "") || undefined, time }));

// outlasts says whether a mark in the browser stands against those that the page came with.
function outlasts(stored, subject) {
  const given = marksOn(subject, givenMarks).filter((mark) => !byModel(mark));
  if (stored.time && given.every((mark) => mark.time)) return given.every((mark) => new Date(mark.time) < new Date(stored.time));
  // Without times, it gives way to a mark that it was not made over.
  return [stored.over, " "].includes(givenOn(subject));
}

function givenOn(subject) {
  const { verdict, note } = ownMark(subject, givenMarks);
  return `${verdict} ${note}`;
}

// loadMarks lays the browser's marks over those that the page came with. They are stored by case, so they last when the report is built again.
function loadMarks() {
  marks = new Map(givenMarks);
  const held = new Map(data.dialogs.flatMap((dialog) => dialog.cases).map((c) => [c.id, c]));
  const dialogs = new Set(data.dialogs.map((dialog) => dialog.key));
  for (const id of storage.keys("mark.")) {
    const stored = storage.get(`mark.${id}`);
    const subject = held.has(id) ? subjectOf(held.get(id)) : { id, targets: stored?.targets ?? [] };
    const belongs = subject.targets.length > 0 && (dialogs.has(subject.targets[0].session_key) || stored.run === data.run.started);
    if (stored && belongs && outlasts(stored, subject)) for (const mark of spread(subject.targets, stored)) marks.set(markKey(mark), mark);
  }
}

function setMark(subject, change) {
  // A mark is later than the one that it replaces, even if that came from a machine whose clock is ahead.
  const time = new Date(Math.max(Date.now(), ...marksOn(subject).map((mark) => new Date(mark.time ?? 0).getTime() + 1))).toISOString();
  const chosen = { ...ownMark(subject), ...change, time };
  const made = spread(subject.targets, chosen);
  for (const mark of made) marks.set(markKey(mark), mark);
  keeper.put("marks", `mark.${subject.id}`, data.served ? made : { ...chosen, over: givenOn(subject), targets: subject.targets, run: data.run.started });
}

// ownVerdicts has one for each incident that a person has judged: it is real if any of its findings is.
function ownVerdicts() {
  const judged = new Map();
  for (const mark of marks.values()) {
    const incident = `${mark.session_key} ${mark.name} ${mark.incident} ${Boolean(mark.finding_id)}`;
    if (mark.verdict && !byModel(mark) && judged.get(incident)?.verdict !== "real") judged.set(incident, mark);
  }
  return [...judged.values()];
}

// exportMarks saves every mark that the page knows, the cleared ones too, so that the newest export is all that is needed.
function exportMarks() {
  if (!marks.size) return announce(t("review.nothing"));
  const marked = new Set([...marks.values()].map((mark) => mark.session_key));
  const dialogs = new Map([...data.dialogs, ...fetched.values()].filter((d) => marked.has(d.key) && !d.shortened).map((d) => [d.key, d]));
  const name = keeper.download("review", {
    format_version: data.review_version,
    marks: [...marks.values()],
    dialogs: [...dialogs.values()].map((d) => ({
      session_key: d.key, session_id: d.id,
      messages: d.messages.map(({ role, text, time, tool_calls, tool_call_id, context }) => ({ role, text, time, tool_calls, tool_call_id, context })),
    })),
  });
  announce(t("review.exported", { name }));
}
