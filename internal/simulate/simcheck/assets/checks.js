// The checks of simcheck.json, in words and pictures.

const { result } = data;
const checked = ["en", "zh"].filter((code) => result.languages[code]).map((code) => ({ ...result.languages[code], code }));
const languageName = (l) => t(`language.${l.code}`);
const badge = (verdict) => el("span", { class: `badge ${verdict}` }, t(`verdict.${verdict}`));
const signed = (value) => `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(2)}`;
const twoPlaces = (value) => value.toFixed(2);
const ranged = (spellOne, value, low, high) => (value == null ? "–" : [el("strong", {}, spellOne(value)), low != null && el("small", {}, t("range", { low: spellOne(low), high: spellOne(high) }))]);
const figure = (spellOne, measure) => ranged(spellOne, measure?.value, measure?.low, measure?.high);

function stepText(step) {
  if (step.verdict === "pass") return t("step.rises");
  if (step.verdict === "fail") return t(step.rise < 0 ? "step.falls" : "step.small");
  return t(step.rise == null ? "step.few" : "step.unclear");
}

const stepName = (step) => t("step.name", { from: step.from, to: step.to });
const traitName = (trait) => t(`trait.${trait.name}`);
const hasReal = (trait) => trait.real?.cases >= data.min_messages && trait.real.low != null;

function traitSpeller(l, trait) {
  if (trait.name !== "length") return (share) => `${Number((100 * share).toFixed(1))}%`;
  return (length) => t(`length.${l.code}`, { length: String(Number(length.toFixed(1))) });
}

function limitText(l, trait) {
  const spellOne = traitSpeller(l, trait);
  return listed(Object.entries(trait.limit).map(([kind, value]) => t(`limit.${kind}`, { value: spellOne(value) })));
}

// troubles names each check that failed or could not decide.
function troubles(l) {
  const steps = (part, list) => (list ?? []).map((step) => [step.verdict, `${t(part)}${t("list.separator")}${stepName(step)}${t("colon")}${stepText(step)}`]);
  return [
    ...(l.levels ? [[l.levels.rank_correlation.verdict, t("trouble.correlation")]] : []),
    ...steps("levels.title", l.levels?.steps), ...steps("pairs.title", l.counterfactuals?.steps),
    ...(l.counterfactuals && !l.counterfactuals.steps?.length ? [["inconclusive", t("pairs.none")]] : []),
    ...l.realism.filter((trait) => trait.limit).map((trait) => [trait.verdict, t(`trouble.limit_${trait.verdict === "fail" ? "broken" : "unknown"}`, { name: traitName(trait), limit: limitText(l, trait) })]),
  ].filter(([verdict]) => verdict === "fail" || verdict === "inconclusive").map(([verdict, text]) => el("li", {}, badge(verdict), " ", languageName(l), t("colon"), text));
}

function cautions() {
  return [
    result.languages.other && t("caution.other", { n: result.languages.other.dialogs }),
    ...checked.flatMap((l) => [
      l.levels?.unmeasured > 0 && t("caution.unmeasured", { n: l.levels.unmeasured }),
      l.counterfactuals?.unmatched > 0 && t("caution.unmatched", { n: l.counterfactuals.unmatched }),
    ].filter(Boolean).map((text) => `${languageName(l)}${t("colon")}${text}`)),
  ].filter(Boolean).map((text) => el("li", { class: "note" }, text));
}

// A pass is green only if no rate is off, whether or not a limit makes that a failure.
function headline() {
  const off = checked.flatMap((l) => l.realism).filter((trait) => trait.differs);
  const isMixed = off.length > 0 && (result.verdict === "pass" || result.verdict === "advice");
  const listedTroubles = checked.flatMap(troubles);
  return el("section", { id: "verdict" },
    el("h1", { class: isMixed ? "inconclusive" : result.verdict }, isMixed ? t(`headline.${result.verdict}_but`, { n: off.length }) : t(`headline.${result.verdict}`)),
    el("ul", { class: "troubles" }, listedTroubles,
      result.verdict === "inconclusive" && !listedTroubles.length && el("li", {}, t("trouble.nothing")),
      checked.map((l) => [["off_real", true], ["off_thumb", false]].map(([key, real]) => {
        const names = l.realism.filter((trait) => trait.differs && hasReal(trait) === real).map(traitName);
        return names.length > 0 && el("li", {}, languageName(l), t("colon"), t(`trouble.${key}`, { names: listed(names) }));
      })),
      cautions()));
}

function meansPicture(means) {
  const [x, y] = [(level) => 56 + 48 * level, (anger) => 190 - 36 * anger];
  return svg("svg", { viewBox: "0 0 320 232", role: "img", "aria-label": t("levels.means") },
    means.map((mean, level) => [
      svg("line", { x1: 40, x2: 315, y1: y(level), y2: y(level) }), svg("text", { x: 30, y: y(level) + 4 }, String(level)), svg("text", { x: x(level), y: 208 }, String(level)),
      mean.value != null && svg("circle", { class: "mean", cx: x(level), cy: y(mean.value), r: 3 }),
      mean.low != null && svg("line", { class: "mean", x1: x(level), x2: x(level), y1: y(mean.low), y2: y(mean.high) })]),
    svg("text", { x: 175, y: 226 }, t("column.target")), svg("text", { transform: "translate(12 100) rotate(-90)" }, t("levels.means")));
}

const stepsTable = (steps) => table("figures", [t("column.levels"), t("column.rise"), t("column.verdict")], steps.map((step) => el("tr", {},
  el("th", { scope: "row" }, stepName(step), el("small", {}, stepText(step), step.paired && step.rise != null && t("step.paired", { part: step.paired.rose, whole: step.paired.groups }))),
  el("td", {}, ranged(signed, step.rise, step.low, step.high)), el("td", {}, badge(step.verdict)))));

const confusionTable = (rows, means) => table("figures", [t("column.target"), ...rows.map((_, level) => String(level))], rows.map((counts, target) => means[target].cases > 0 && el("tr", {},
  el("th", { scope: "row" }, String(target)), counts.map((count, level) => el("td", { class: level === target ? "intended" : "note" }, count ? `${Math.round((100 * count) / sum(counts))}%` : "–")))));

function levelPanels({ levels, counterfactuals: pairs }) {
  const wanted = (key, value) => (value == null ? "" : ` ${t(key, { value: String(value) })}`);
  const rise = t("levels.rise_note") + wanted("levels.min_step", result.min_step);
  const correlation = levels?.rank_correlation;
  return [
    levels ? [
      panel(t("levels.title"), t("levels.note"), meansPicture(levels.means),
        el("p", {}, badge(correlation.verdict), " ", t("levels.correlation", { value: measured(correlation) ? twoPlaces(correlation.value) : "–" }), wanted("levels.min_correlation", result.min_correlation))),
      panel(t("levels.steps"), rise, stepsTable(levels.steps)),
      panel(t("confusion.title"), t("confusion.note"), confusionTable(levels.confusion, levels.means)),
      panel(t("confusion.scorer"), t("confusion.scorer_note"), confusionTable(levels.scorer_confusion, levels.means)),
    ] : panel(t("levels.title"), t("levels.none")),
    pairs && panel(t("pairs.title"), t("pairs.note", { n: pairs.groups }), pairs.steps?.length ? stepsTable(pairs.steps) : empty(t("pairs.none"))),
  ];
}

function realismPanel(l) {
  const rows = l.realism.map((trait) => {
    const spellOne = traitSpeller(l, trait);
    const [least, most] = data.rules_of_thumb[trait.name];
    const cell = (column, ...content) => el("td", { "data-label": t(column) }, content);
    return el("tr", { "data-trait": trait.name },
      el("th", { scope: "row" }, el("strong", {}, traitName(trait)), el("small", {}, t(`about.${trait.name}`), " ", el("code", {}, trait.name))),
      cell("column.simulated", figure(spellOne, trait.simulated)),
      cell("column.expected", hasReal(trait) ? [figure(spellOne, trait.real), el("small", {}, t("realism.real"))]
        : [t("range", { low: spellOne(least), high: spellOne(most) }), el("small", {}, t("realism.thumb"))]),
      el("td", { class: "advice" },
        trait.differs ? el("span", { class: "badge inconclusive" }, t(`realism.${trait.differs}`)) : el("span", { class: "note" }, t(trait.simulated.cases < data.min_messages ? "realism.few" : "realism.alike")),
        trait.limit && [" ", badge(trait.verdict), " ", limitText(l, trait)],
        trait.differs && el("small", {}, t("realism.prompt"), hasWord(`${trait.differs}.${trait.name}`) ? t(`${trait.differs}.${trait.name}`) : trait.suggestion)));
  });
  const classifier = l.style_classifier;
  const auc = (value) => (value == null ? "–" : twoPlaces(value));
  return panel(t("realism.title"), t("realism.note"), table("realism", [t("column.rate"), t("column.simulated"), t("column.expected"), t("column.verdict")], rows),
    classifier && el("p", { class: "note" }, t("realism.classifier", { auc: auc(classifier.auc), real: auc(classifier.real_against_real_auc) })));
}

const languageSection = (l) => el("section", { id: l.code }, el("h2", {}, languageName(l), " ", el("span", { class: "note" }, t("dialogs", { n: l.dialogs }))),
  realismPanel(l), el("div", { class: "panels" }, levelPanels(l)));
