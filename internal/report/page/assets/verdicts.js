// The controls that mark a case or a reply, and the panel that adds the marks up.

// judges maps each group of controls to its item, and to the function that shows the item's marks in it.
const judges = new WeakMap();
const takesMarks = (c) => c.kind !== "dialog" && c.kind !== "message";
const isPlainReply = (c) => c.kind === "reply" || c.kind === "low-score";
const verdictName = (c, verdict) => t(c.kind === "reply" ? `mark.reply.${verdict}` : `mark.${verdict}`);

function markCase(c, chosen) {
  const subject = subjectOf(c);
  const verdict = ownMark(subject).verdict === chosen ? "" : chosen;
  // A reply that is fine, or in doubt, has no missed fault.
  if (isPlainReply(c) && verdict && verdict !== "real") for (const missed of missedIn(c.dialog, c.message)) setMark(missed, { verdict: "" });
  setMark(subject, { verdict });
  showMarks();
}

function markMissed(c, name, verdict) {
  const whole = subjectOf(c);
  if (verdict && marksOn(whole).some((mark) => mark.verdict && mark.verdict !== "real")) setMark(whole, { verdict: "" });
  setMark(missedSubject(c.dialog, c.message, name), { verdict });
  showMarks();
}

const opinion = (mark, verdict) => el("p", { class: "opinion" },
  el("span", { class: "chip model" }, t("mark.by_model"), mark.model && [" ", logged(mark.model)]), " ", el("strong", {}, verdict), mark.reason && [t("colon"), logged(mark.reason)]);

function missedControl(c) {
  const found = messageAt(c.dialog, c.message)?.faults ?? [];
  const choose = (event) => {
    markMissed(c, event.target.value, "real");
    event.target.value = "";
  };
  return el("select", { class: "missed", "aria-label": t("card.missed"), onchange: choose }, el("option", { value: "" }, t("card.missed")),
    data.fault_kinds.filter((kind) => !kind.on_user && !found.includes(kind.name)).map(({ name }) => el("option", { value: name }, typeTitle(name))));
}

// judge holds an item's controls. A reply that has a finding gets its verdict there, and here only what was missed.
function judge(c, ...more) {
  const subject = subjectOf(c);
  const takesVerdict = c.kind !== "reply" || !c.dialog.cases.some((other) => !other.dismissed && other.findings.some((f) => f.message === c.message));
  const buttons = takesVerdict ? verdicts.map((verdict) => el("button", { type: "button", "data-verdict": verdict, onclick: () => markCase(c, verdict) }, verdictName(c, verdict))) : [];
  const note = el("input", {
    class: "note-field", type: "text", maxlength: 2000, placeholder: t("card.note"), "aria-label": t("card.note"),
    oninput: (event) => setMark(subject, { note: event.target.value }),
  });
  const said = el("div", { class: "said" });
  const node = el("div", { class: "judge" }, said,
    takesVerdict && el("div", { class: "verdicts", role: "group", "aria-label": t("card.verdict") }, buttons), isPlainReply(c) && missedControl(c), note, more);
  const show = () => {
    const [own, model] = [ownMark(subject), modelMark(subject)];
    node.dataset.verdict = own.verdict;
    for (const button of buttons) button.setAttribute("aria-pressed", String(button.dataset.verdict === own.verdict));
    if (note.value !== own.note) note.value = own.note;
    refill(said, model?.verdict && opinion(model, verdictName(c, model.verdict)), isPlainReply(c) && missedIn(c.dialog, c.message).map((missed) => {
      const [mark] = marksOn(missed);
      const title = t("mark.missed", { name: typeTitle(mark.name) });
      const line = byModel(mark) ? opinion(mark, title) : el("p", {}, el("span", { class: "chip fault" }, title));
      const action = (verdict, key) => el("button", { type: "button", class: "plain", onclick: () => markMissed(c, mark.name, verdict) }, t(key));
      return fill(line, { "data-missed": mark.name }, [byModel(mark) && action("real", "mark.confirm"), action("", "mark.remove")]);
    }));
  };
  judges.set(node, { item: c, takesVerdict, show });
  show();
  return node;
}

function showMarks() {
  for (const node of document.querySelectorAll(".judge")) judges.get(node).show();
  if (!byId("precision")) return;
  const judged = ownVerdicts();
  const done = data.cases.filter((c) => ownMark(subjectOf(c)).verdict).length;
  refill(byId("progress"), data.served ? t("review.saved", { n: judged.length })
    : [el("progress", { max: caseTotal, value: done, "aria-hidden": "true" }), t("review.progress", { part: done, whole: caseTotal })]);
  const kinds = new Map([...data.dialogs, ...fetched.values()].flatMap((d) => d.cases).map((c) => [c.id, c.kind]));
  const byType = Map.groupBy(judged, (mark) => (mark.finding_id ? mark.name : !mark.name && kinds.get(`${mark.session_key}-${mark.message}`)));
  const rows = [...data.fault_kinds.map(({ name }) => name), "unanswered-risk", "low-score"].filter((type) => byType.has(type)).map((type) => {
    const [real, decided] = [["real"], ["real", "false_alarm"]].map((wanted) => byType.get(type).filter((mark) => wanted.includes(mark.verdict)).length);
    return el("tr", { "data-type": type }, el("th", { scope: "row" }, typeTitle(type)),
      el("td", {}, el("strong", {}, decided ? `${Math.round((100 * real) / decided)}%` : "–")), el("td", { class: "note" }, `${real}/${decided}`));
  });
  refill(byId("precision"), rows.length ? table("figures", [t("column.check"), t("column.precision"), t("column.real")], rows) : el("p", { class: "note" }, t("review.empty")));
}
