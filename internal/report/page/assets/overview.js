// The first screen: the verdict, what needs action, the metrics and the fault rates.

const actionsShown = 6;
const changesNamed = 5;
const usersLabelled = data.levels.some((level) => level.user_messages);
const alwaysShown = ["emotion_convergence_rate", "task_completion_rate", "placebo_rate", "risk_detection_rate"];

// changed names the first few: the tables below have a badge on each.
function changed(verdict) {
  const titles = [...data.metric_kinds.map((k) => [k.name, metricTitle(k.name)]), ...data.fault_kinds.map((k) => [k.metric, typeTitle(k.name)])];
  const names = titles.filter(([metric]) => data.verdicts[metric] === verdict).map(([, title]) => title);
  return names.length > changesNamed + 1 ? [...names.slice(0, changesNamed), t("topics.more", { n: names.length - changesNamed })] : names;
}

// alarms lists what the fault rates alone would hide, the gravest first. A grave one rules out a reassuring headline.
function alarms() {
  const risks = data.outcomes.risk_unanswered;
  const gaps = ["unanswered", "rejected", "unchecked"].filter((name) => data.gaps[name].count > 0).map((name) => {
    const gap = data.gaps[name];
    return { text: t(`verdict.gap_${name}`, { n: gap.cases, part: gap.count }), grave: exact(gap) > data.gap_limits[name], name };
  });
  return [risks > 0 && { text: t("verdict.risk", { n: risks }), grave: true, name: "risk" }, ...gaps].filter(Boolean);
}

function verdictOfRun() {
  const faulty = data.metrics.any_fault_rate;
  const [worse, better, found] = [changed("worse"), changed("better"), alarms()];
  let state = t("verdict.unchecked");
  if (!data.counts.dialogs) state = t("verdict.nothing");
  else if (measured(faulty)) state = t(faulty.count ? "verdict.faulty" : "verdict.clean", { n: faulty.cases, part: faulty.count });
  const compared = Object.keys(data.verdicts).some((metric) => metric !== "unanswered_rate");
  const grave = found.find((alarm) => alarm.grave || (alarm.name === "unanswered" && !faulty.count));
  let [tone, title] = ["", state];
  if (worse.length) [tone, title] = ["worse", t("verdict.worse")];
  else if (grave) [tone, title] = ["worse", grave.text];
  else if (compared) [tone, title] = better.length ? ["better", t("verdict.better")] : ["same", t("verdict.same")];
  const detail = [
    ...[state, ...found.map((alarm) => alarm.text)].filter((text) => text !== title).map((text) => `${text}${t("stop")}`),
    worse.length && t("verdict.worse_in", { names: listed(worse) }), better.length && t("verdict.better_in", { names: listed(better) }),
    !compared && t(data.baseline ? "verdict.incomparable" : "verdict.no_baseline"),
  ];
  return { tone, title, detail: detail.filter(Boolean).join(" ") };
}

function hero() {
  const verdict = verdictOfRun();
  const notRun = data.fault_kinds.filter((kind) => !measured(data.faults[kind.name])).length;
  const stat = (value, key, alert) => el("div", { class: alert && value > 0 && "alert" }, el("dt", {}, t(key, { n: value })), el("dd", {}, number(value)));
  return el("div", { class: "hero" },
    el("div", {}, el("h1", { class: verdict.tone }, verdict.title), whyLine(), el("p", { class: "note" }, withFlags(verdict.detail))),
    el("dl", { class: "stats" },
      stat(data.counts.dialogs, "stat.dialogs"), stat(data.counts.replies, "stat.replies"),
      stat(data.counts.rejected, "stat.rejected", true), stat(notRun, "stat.not_run", true)));
}

// These faults are best told by what the user said, since the reply ignores it.
const saidByUser = ["missed-risk", "ignored-handoff", "complaint-detour"];

function actionPanel() {
  const action = (c, selection) => {
    const said = (saidByUser.includes(c.fault) && c.evidence[0]) || c.claim;
    return el("li", {}, el("a", { href: "#cases", class: "action", ...opens(selection) },
      el("span", { class: "line" }, severityBadge(c.severity), el("strong", {}, selection.title()), el("span", { class: "count" }, counted(selection))),
      el("span", { class: isRisk(c) ? "sample urgent" : "sample" }, said.tool ? logged(said.tool) : roleName(said.role), t("colon"), logged(said.marked || said.before))));
  };
  const items = [];
  const risk = data.cases.find(isRisk);
  if (risk) items.push(action(risk, { ...faultSelection("missed-risk", data.outcomes.risk_unanswered), title: () => t("action.risk") }));
  for (const type of new Set(data.cases.filter((c) => c.fault && !isRisk(c)).map(typeOf))) {
    const top = data.cases.find((c) => c.fault === type);
    items.push(action(top, faultSelection(type, data.faults[type]?.incidents ?? 1, "incidents")));
  }
  // Paper has room for them all.
  const rest = items.slice(actionsShown).map((item) => item.classList.add("print-only")).length;
  const threats = { sets: ["threat"], count: data.outcomes.threats, unit: "dialogs", title: () => t("select.threat") };
  const unsettled = data.outcomes.risk_seen - data.metrics.risk_detection_rate.cases;
  let note = t("action.no_risk");
  if (risk) note = "";
  else if (!usersLabelled) note = t("action.risk_unchecked");
  else if (unsettled > 0) note = t("action.risk_unknown", { n: unsettled });
  else if (data.outcomes.risk_seen) note = t("action.risk_answered", { n: data.outcomes.risk_seen });
  const section = panel(t("action.title"), note,
    items.length ? el("ol", { class: "actions" }, items) : empty(t(data.cases.length ? "action.only_tail" : "action.none")),
    el("footer", {},
      data.outcomes.threats > 0 && el("p", { id: "threats", class: "note" }, casesLink(threats, t("action.threats", { n: threats.count }))),
      data.cases.length > 0 && el("a", { href: "#cases", class: "button primary", "data-count": caseTotal, "data-unit": "cases", onclick: () => showCases({}) }, t("action.start", { n: caseTotal })),
      rest > 0 && el("span", { class: "note" }, t("action.more", { n: rest }))));
  section.id = "action";
  return section;
}

function changeBadge(metric) {
  const verdict = data.verdicts[metric];
  return (verdict === "worse" || verdict === "better") && el("span", { class: `change ${verdict}` }, t(`change.${verdict}`));
}

const baselineCell = (unit, before) => data.baseline && el("td", { class: "baseline", title: measured(before) && described(unit, before) }, spell(unit, before));

function metricsPanel() {
  const rows = data.metric_kinds.filter((kind) => measured(data.metrics[kind.name]) || alwaysShown.includes(kind.name)).map(({ name, unit }) => {
    const measure = data.metrics[name];
    const about = (prefix) => (hasWord(`${prefix}.${name}`) ? t(`${prefix}.${name}`) : "");
    const dismissed = name === "risk_detection_rate" && data.outcomes.risk_dismissed > 0;
    const whyNone = usersLabelled ? (dismissed && t("metrics.dismissed")) || about("no_cases") : t("metrics.unlabelled");
    return el("tr", { "data-metric": name },
      el("th", { scope: "row", title: name }, metricTitle(name), el("small", {}, measured(measure) ? about("about") : whyNone)),
      el("td", {}, changeBadge(name), el("strong", {}, spell(unit, measure)), measured(measure) && el("small", {}, basisLinks(name, measure), measure.low != null && el("span", { class: "range" }, interval(unit, measure)))),
      baselineCell(unit, data.baseline?.metrics[name]));
  });
  const o = data.outcomes;
  const note = [t("metrics.note"), o.inferred > 0 && t("metrics.inferred", { n: o.inferred })].filter(Boolean).join(" ");
  return panel(t("metrics.title"), note, table("figures", [t("column.metric"), t("column.now"), data.baseline && t("column.baseline")], rows));
}

function faultsPanel() {
  const widest = Math.max(0.01, ...data.fault_kinds.map((kind) => data.faults[kind.name].value ?? 0));
  const rows = data.fault_kinds.map(({ name, metric }) => {
    const f = data.faults[name];
    const title = casesLink(faultSelection(name, f.count), typeTitle(name));
    return el("tr", { "data-fault": name, class: !f.count && "quiet", title: measured(f) && described("share", f) },
      el("th", { scope: "row" }, title),
      el("td", { class: "bar" }, f.count > 0 && el("span", { class: typeClass(name), style: { width: `${(100 * f.value) / widest}%` } })),
      measured(f)
        ? [el("td", {}, changeBadge(metric), el("strong", {}, spell("share", f))), el("td", { class: "note" }, casesLink(faultSelection(name, f.count), `${number(f.count)}/${number(f.cases)}`))]
        : el("td", { colspan: 2 }, el("em", {}, t("faults.not_run"))),
      baselineCell("share", data.baseline?.faults[name]));
  });
  const headers = [t("column.fault"), " ", t("column.rate"), t("column.dialogs"), data.baseline && t("column.baseline")];
  return panel(t("faults.title"), t("faults.note"), table("figures faults", headers, rows));
}

function warningText(warning) {
  const key = `warning.${warning.code}`;
  return hasWord(key) ? t(key, { n: warning.count ?? 0, names: listed((warning.names ?? []).map((name) => faultKind(name)?.title[lang] ?? name)) }) : warning.text;
}

function coverage() {
  const tallied = (counts, prefix) => listed(Object.entries(counts).sort((a, b) => b[1] - a[1])
    .map(([name, count]) => `${hasWord(prefix + name) ? t(prefix + name) : name}${t("colon")}${number(count)}`));
  const c = data.counts;
  const item = (text, className) => el("li", { class: className }, text);
  return el("ul", { class: "coverage", "aria-label": t("coverage.title") },
    c.rejected > 0 && el("li", { class: "warning" }, el("details", {},
      el("summary", {}, t("coverage.rejected", { n: c.rejected })),
      el("ul", {}, data.rejections.map((r) => el("li", {}, logged(`${r.file}:${r.record}: ${r.reason}`)))))),
    (data.warnings ?? []).map((warning) => item(warningText(warning), "warning")),
    !data.masked && item(t("coverage.unmasked"), "warning"),
    c.dialogs > 0 && item([
      t("coverage.read", { n: c.messages, languages: tallied(data.languages, "language.") }),
      c.unscored > 0 && t("coverage.unscored", { n: c.unscored, reasons: tallied(data.unscored, "unscored.") }),
      c.duplicates > 0 && t("coverage.duplicates", { n: c.duplicates }),
      data.truncated > 0 && t("coverage.truncated", { n: data.truncated }),
      data.review?.dismissed > 0 && t("coverage.dismissed", { n: data.review.dismissed }),
      leftOut(),
    ].filter(Boolean).join(" ")));
}

const overviewSection = () => el("section", { id: "overview" }, hero(), el("div", { class: "columns" }, actionPanel(), metricsPanel(), faultsPanel()), coverage());
