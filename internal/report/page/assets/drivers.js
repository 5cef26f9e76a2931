// Why the run differs from its baseline: the first screen's sentence, and the table of drivers.

// woven is t for values that are nodes.
const woven = (key, values) => data.words[lang][key].split(/\{(\w+)\}/).map((piece, i) => (i % 2 ? values[piece] : piece));

// points rounds a half to even, as the terminal's summary does.
const points = (change, sign = "never") => {
  const digits = sign === "never" && Math.abs(change) >= 0.0995 ? 0 : 1;
  return (100 * change).toLocaleString("en-US", { minimumFractionDigits: digits, maximumFractionDigits: digits, roundingMode: "halfEven", signDisplay: sign }).replace("-", "−");
};
const signedPoints = (change) => points(change, "exceptZero");

const byTraffic = (d) => d.cause.endsWith("-traffic");
const driverTitle = (d) => t(["topic", "tool"].includes(d.by) ? `cause.${d.by}` : "cause.meta", { key: d.by, name: d.name });
const driverGroup = (d) => ({ sets: [d.set], title: () => driverTitle(d) });

// wentWrong is the dialogs of a driver that count against its metric.
const wentWrong = (d) => within(driverGroup(d), rateSelection(d.metric, d.now, d.metric === "any_fault_rate" ? "hit" : "miss"));

function causeOf(d) {
  const name = el("strong", {}, logged(driverTitle(d)));
  const now = d.now.cases > 0 && casesLink(within(driverGroup(d), rateSelection(d.metric, d.now)), basis(d.now));
  if (byTraffic(d)) return woven(`cause.${d.cause}`, { name, before: spell("share", d.traffic_before), now: spell("share", d.traffic_now) });
  return woven("cause.rate", { name, before: basis(d.before), now });
}

function whySentence({ metric, change, drivers: places }) {
  if (!metric) return t("cause.nothing");
  const kind = data.fault_kinds.find((k) => k.metric === metric);
  const [before, now] = [data.baseline, data].map((side) => spell(kind ? "share" : unitOf(metric), kind ? side.faults[kind.name] : side.metrics[metric]));
  const values = { metric: kind ? typeTitle(kind.name) : metricTitle(metric), before, now, points: points(change) };
  if (!data.why.explained) return t("cause.went", values);
  const moved = t(change > 0 ? "cause.rose" : "cause.fell", values);
  const drivers = places.map((i) => data.drivers[i]);
  if (!drivers.length) return [moved, t("cause.none")];
  return data.why.adds_up
    ? [moved, drivers.map((d, i) => woven(i ? "cause.next" : "cause.first", { points: points(d.effect), cause: causeOf(d) }))]
    : [t("cause.went", values), drivers.map((d) => woven("cause.apart", { points: signedPoints(d.effect), cause: causeOf(d) }))];
}

function whyLine() {
  const why = data.why;
  if (!why) return false;
  const baseline = el("strong", {}, logged(why.baseline));
  const wrong = why.drivers.length > 0 && data.drivers[why.drivers[0]].harms && wentWrong(data.drivers[why.drivers[0]]);
  return el("p", { id: "why" },
    woven(why.baseline_runs > 1 ? "cause.against_several" : "cause.against", { baseline, n: number(why.baseline_runs) }), whySentence(why), t("stop"),
    wrong?.count > 0 && [" ", el("a", { href: "#cases", ...opens(wrong) }, t("cause.read", { n: wrong.count }))]);
}

function driversPanel() {
  if (!data.drivers.length) return false;
  const headers = ["column.metric", "drivers.change", "drivers.points", "drivers.by_rate", "drivers.by_traffic"].map((key) => t(key));
  const rows = data.drivers.map((d) => labelledRow(headers,
    [logged(driverTitle(d)), " ", el("span", { class: `change ${d.harms ? "worse" : "better"}` }, t(`drivers.${d.cause}`)), quotedRequest(d)],
    metricTitle(d.metric),
    [`${spell("share", d.before)} → ${spell("share", d.now)}`,
      el("small", {}, measured(d.before) ? basis(d.before) : "–", " → ", measured(d.now) ? basisLinks(d.metric, d.now, driverGroup(d)) : "–")],
    [el("strong", {}, signedPoints(d.effect)), d.share != null && el("small", {}, t("drivers.share", { share: `${Math.round(100 * d.share)}%` }))],
    signedPoints(d.from_rate),
    [signedPoints(d.from_traffic), el("small", {}, `${spell("share", d.traffic_before)} → ${spell("share", d.traffic_now)}`)]));
  return panel(t("drivers.title"), t("drivers.note"), table("figures cohorts drivers", [t("drivers.where"), ...headers], rows));
}
