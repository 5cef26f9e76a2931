// The fix list, and the breakdowns by meta key.

function fixesSection() {
  const [header, ...rows] = data.fixes.tables[lang];
  const [scenario, fault, trigger, scope, reproduce, fix, priority] = header.keys();
  const cell = (row, column, ...more) => el("td", { "data-label": header[column] }, logged(row[column]), more);
  const body = rows.map((row, i) => {
    const { example, name, dialogs } = data.fixes.about[i];
    const own = { ...faultSelection(name, dialogs), sets: [`fix/${i}`] };
    return el("tr", {},
      el("td", { class: "priority", "data-label": header[priority] }, row[priority]),
      el("th", { scope: "row" }, typeTitle(name), el("small", {}, header[scenario], t("colon"), logged(row[scenario]))),
      cell(row, trigger), cell(row, scope, el("div", {}, casesLink(own, counted(own)))), cell(row, fix),
      el("td", { class: "note", "data-label": header[reproduce] }, logged(row[reproduce]), " ",
        caseLink(example, t("fixes.example"))));
  });
  const headers = [priority, fault, trigger, scope, fix, reproduce].map((column) => header[column]);
  return el("section", { id: "fixes" }, el("h2", {}, t("nav.fixes")),
    rows.length === 0 ? empty(t(measured(data.metrics.any_fault_rate) ? "fixes.none" : "verdict.unchecked")) : [
      el("p", { class: "note" }, t("fixes.note"), rows.length < data.fixes.total && ` ${t("fixes.partial", { part: rows.length, whole: data.fixes.total })}`),
      el("div", { class: "panel" }, table("fixes", headers, body))]);
}

function breakdownsSection() {
  const metrics = data.headline.filter((metric) => measured(data.metrics[metric]));
  const row = (key, { name, set, none, dialogs, metrics: measures }) => {
    const group = { sets: [set], title: () => (none ? t("breakdowns.none", { key }) : `${key} = ${name}`) };
    return el("tr", {}, el("th", { scope: "row" }, none ? el("em", {}, logged(group.title())) : logged(name)),
      el("td", { "data-label": t("column.dialogs") }, casesLink({ ...group, count: dialogs, unit: "dialogs" }, number(dialogs))), metrics.map((metric) => {
        const [unit, measure] = [unitOf(metric), measures[metric]];
        return el("td", { "data-label": metricTitle(metric), title: measured(measure) && described(unit, measure) }, spell(unit, measure), measure.count != null && el("small", {}, basisLinks(metric, measure, group)));
      }));
  };
  return data.breakdowns.length > 0 && el("section", { id: "breakdowns" }, el("h2", {}, t("breakdowns.title")), data.breakdowns.map((b, i) =>
    el("details", { class: "panel", open: i === 0 || b.asked },
      el("summary", {}, logged(b.key), b.groups.length < b.total && el("span", { class: "note" }, " ", t("breakdowns.partial", { part: b.groups.length, whole: b.total }))),
      table("figures cohorts", [logged(b.key), t("column.dialogs"), ...metrics.map(metricTitle)], b.groups.map((group) => row(b.key, group))))));
}
