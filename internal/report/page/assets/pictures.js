// The pictures. None needs its colours: rows are named, cells hold numbers, and lines differ in form.

// The pictures stand beside others that have a row for each fault that was found.
const pictureHeight = Math.max(250, 64 + 22 * Object.values(data.faults).filter((f) => f.count).length);
const tailShare = () => `${Number((100 * data.tail.share).toFixed(2))}%`;

const replies = (set, count, title, fault) => ({ sets: [set], count, unit: "replies", title, fault });
const scoreRange = (bin) => t("cases.range", { from: String(bin.from), to: String(bin.to) });

function histogram() {
  const { bins, median } = data.scores;
  const { cut } = data.tail;
  const note = t("histogram.note", { n: data.scores.replies, median: median.toFixed(3) });
  return panel(t("histogram.title"), note, chart(note, pictureHeight, (width) => {
    const [left, right, top, bottom] = [38, width - 10, 24, pictureHeight - 36];
    const tallest = Math.max(...bins.map((bin) => bin.count));
    // On a straight scale the peak would flatten the tail, which is the point of the picture.
    const [x, y] = [scale(bins[0].from, 1, left, right), (count) => scale(0, Math.sqrt(tallest), bottom, top)(Math.sqrt(count))];
    const ticks = [0, ...new Set([1 / 16, 1 / 4, 1].map((part) => Math.ceil(roundDown(part * roundDown(tallest)))))];
    const leftward = x(cut) > width / 2;
    return [
      svg("rect", { x: left, y: top, width: Math.max(0, x(cut) - left), height: bottom - top, class: "tail-area" }),
      yAxis(ticks, y, left, right, shortNumbers.format),
      bins.map((bin, i) => {
        const height = Math.max(1.5, bottom - y(bin.count));
        const upTo = (end, className) => end > bin.from
          && svg("rect", { x: x(bin.from) + 0.5, y: bottom - height, width: Math.max(1, x(end) - x(bin.from) - 1), height, class: className });
        return bin.count > 0 && pressable(replies(`score/${i}`, bin.count, () => scoreRange(bin)), {},
          svg("rect", { x: x(bin.from), y: top, width: x(bin.to) - x(bin.from), height: bottom - top, class: "target" }), upTo(bin.to, "column"), upTo(Math.min(bin.to, cut), "in-tail"));
      }),
      rule(x(cut), top - 18, x(cut), bottom, "cut"),
      label(x(cut) + (leftward ? -6 : 6), top - 8, t("histogram.cut", { share: tailShare(), cut: cut.toFixed(3) }), leftward ? "end" : "start", "strong"),
      xAxis(ticksOf(bins[0].from, 1, 5), x, bottom), label((left + right) / 2, pictureHeight - 2, t("axis.score")),
    ];
  }));
}

function tailPicture() {
  const { bins } = data.tail;
  const countIn = (bin, type) => (type === "low-score" ? bin.count - sum(Object.values(bin.faults ?? {})) : (bin.faults?.[type] ?? 0));
  const types = [...data.fault_kinds.map((kind) => kind.name), "low-score"].filter((type) => bins.some((bin) => countIn(bin, type)));
  const laneHeight = (pictureHeight - 40) / types.length;
  const note = [t("tail.note", { n: data.tail.count }), data.tail.ties > data.tail.ties_kept && t("tail.ties", { n: data.tail.ties, kept: data.tail.ties_kept })].filter(Boolean).join(" ");
  const section = panel(t("tail.title", { share: tailShare() }), note, chart(note, pictureHeight, (width) => {
    const [left, right, bottom] = [lang === "zh" ? 128 : 160, width - 14, pictureHeight - 36];
    // A tail of one or two bins keeps bars of the usual width.
    const to = bins.at(-1).to;
    const from = Math.min(bins[0].from, to - 20 * (bins[0].to - bins[0].from));
    const x = scale(from, to, left, right);
    const tallest = Math.max(...bins.flatMap((bin) => types.map((type) => countIn(bin, type))));
    const lanes = types.map((type, row) => {
      const [top, base] = [4 + row * laneHeight, 4 + (row + 1) * laneHeight];
      const total = sum(bins.map((bin) => countIn(bin, type)));
      const [title, fault] = [() => listed([t("select.tail", { share: tailShare() }), typeTitle(type)]), type === "low-score" ? "" : type];
      const bar = (bin, i) => {
        const [count, wide] = [countIn(bin, type), x(bin.to) - x(bin.from)];
        const tall = Math.max(3, (Math.min(96, laneHeight - 5) * count) / tallest);
        return count > 0 && pressable(replies(`tail/${type}/${i}`, count, () => listed([title(), scoreRange(bin)]), fault), { class: "bin", "data-lane": type },
          svg("rect", { x: x(bin.from), y: top, width: wide, height: laneHeight, class: "target" }),
          svg("rect", { x: x(bin.from) + 0.5, y: base - tall, width: wide - 1, height: tall, rx: 1, class: typeClass(type) }));
      };
      return [
        rule(0, base, right, base),
        pressable(replies(`tail/${type}`, total, title, fault), { tabindex: 0, class: "lane", "data-type": type },
          svg("rect", { x: 0, y: top, width: left - 4, height: laneHeight, class: "target" }),
          label(0, base - 7, typeTitle(type), "start", "link"), label(left - 10, base - 7, shortNumbers.format(total), "end")),
        bins.map(bar),
      ];
    });
    return [lanes, xAxis(ticksOf(from, to, (right - left) / 70), x, bottom), label((left + right) / 2, pictureHeight - 2, t("axis.score"))];
  }));
  section.id = "tail";
  return section;
}

function gridPicture() {
  const { grid } = data.scores;
  const step = data.grid_step;
  return panel(t("grid.title"), t("grid.note"), chart(t("grid.title"), pictureHeight, (width) => {
    const [left, right, top, bottom] = [46, width - 12, 10, pictureHeight - 36];
    const lowest = Math.min(0, ...grid.map((cell) => cell.coherence));
    const [x, y] = [scale(lowest, 1, left, right), scale(0, 1, bottom, top)];
    const most = Math.max(...grid.map((cell) => cell.count));
    const widest = Math.min(x(step) - x(0), y(0) - y(step)) * 0.8;
    return [
      yAxis(ticksOf(0, 1, 5), y, left, right), xAxis(ticksOf(lowest, 1, 5), x, bottom),
      // Small dots come last, so that no large one covers them.
      grid.toSorted((a, b) => b.count - a.count).map((cell) => pressable(
        replies(`grid/${Math.round(cell.coherence / step)}/${Math.round(cell.consistency / step)}`, cell.count,
          () => t("grid.cell", { coherence: cell.coherence.toFixed(2), consistency: cell.consistency.toFixed(2) })), {},
        svg("circle", { cx: x(cell.coherence + step / 2), cy: y(cell.consistency + step / 2), r: 2 + (widest - 2) * Math.sqrt(cell.count / most), class: "dot" }))),
      label((left + right) / 2, pictureHeight - 2, t("axis.coherence")),
      svg("g", { transform: `translate(10 ${(top + bottom) / 2}) rotate(-90)` }, label(0, 0, t("axis.consistency"))),
    ];
  }));
}

function levelsPicture() {
  const { levels } = data;
  if (!levels.some((level) => measured(level.faulty))) return panel(t("levels.title"), "", empty(t("levels.none")));
  const answers = (set, level, count, title, fault) =>
    ({ sets: [set], count, fault, unit: faultKind(fault)?.on_user ? "messages" : "answers", title: () => listed([title(), t("chat.anger", { level, name: t(`level.${level}`) })]) });
  const row = (title, measures, type) => el("tr", { class: !type && "total", "data-fault": type }, el("th", { scope: "row" }, title()), measures.map((measure, level) => {
    if (!measured(measure)) return el("td", { class: "note" }, "–");
    const share = exact(measure);
    const text = share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`;
    return el("td", { title: described("share", measure), class: !share && "note", style: { backgroundColor: `color-mix(in srgb, var(--heat) ${55 * Math.sqrt(share)}%, transparent)` } },
      casesLink(answers(type ? `level/${level}/${type}` : `level/${level}`, level, measure.count, title, type), share ? text : "0"));
  }));
  return panel(t("levels.title"), t("levels.note"), table("heat",
    [t("column.level"), ...levels.map(({ level }) => el("span", { title: t(`level.${level}`) }, String(level)))],
    [row(() => t("levels.any"), levels.map((level) => level.faulty)),
      data.fault_kinds.filter(({ name }) => data.faults[name].count).map(({ name }) => row(() => typeTitle(name), levels.map((level) => level.faults[name]), name)),
      el("tr", { class: "note" }, el("th", { scope: "row" }, t("levels.answers")), levels.map(({ level, answers: count }) =>
        el("td", {}, casesLink(answers(`answers/${level}`, level, count, () => t("levels.answers")), shortNumbers.format(count)))))]));
}

function turnsPicture() {
  // The last few dialogs to go on would make a mean jump about.
  const isSteady = (turn, name) => measured(turn[name]) && turn[name].cases >= Math.min(3, data.anger_by_turn[0][name].cases);
  const turns = data.anger_by_turn.filter((turn) => isSteady(turn, "all") || isSteady(turn, "angry"));
  if (!turns.length) return panel(t("turns.title"), "", empty(t("turns.none")));
  return panel(t("turns.title"), t("turns.note"), chart(t("turns.title"), pictureHeight, (width) => {
    const [left, right, top, bottom] = [22, width - 12, 28, pictureHeight - 36];
    const last = Math.max(2, turns.at(-1).turn);
    const [x, y] = [scale(1, last, left + 8, right), scale(0, 5, bottom, top)];
    const series = (name, place) => {
      const points = turns.filter((turn) => isSteady(turn, name));
      const marker = (cx, cy, ...children) => (name === "all" ? svg("circle", { cx, cy, r: 2.5 }, children) : svg("rect", { x: cx - 3, y: cy - 3, width: 6, height: 6 }, children));
      const keyAt = left + (place * (right - left)) / 2;
      return points.length > 0 && svg("g", { class: `series ${name}` },
        path(points.map((turn) => [x(turn.turn), y(turn[name].value)])),
        points.map((turn) => marker(x(turn.turn), y(turn[name].value), tip(`${t("axis.turn")} ${turn.turn}: ${described("turns", turn[name])}`))),
        path([[keyAt, 8], [keyAt + 24, 8]]), marker(keyAt + 12, 8), label(keyAt + 30, 12, t(`turns.${name}`, { n: turns[0][name].cases }), "start"));
    };
    return [yAxis([0, 1, 2, 3, 4, 5], y, left, right), xAxis(ticksOf(1, last, 6, true), x, bottom), series("all", 0), series("angry", 1), label((left + right) / 2, pictureHeight - 2, t("axis.turn"))];
  }));
}

function trendOf(metric) {
  const [unit, runs, height] = [unitOf(metric), data.trend, 130];
  const points = runs.map((run, place) => ({ run, place, measure: run.metrics[metric] })).filter((point) => measured(point.measure));
  if (!points.length) return null;
  return el("figure", {}, el("figcaption", {}, metricTitle(metric), el("strong", {}, spell(unit, runs.at(-1).metrics[metric]))), chart(metricTitle(metric), height, (width) => {
    const [left, right, top, bottom] = [40, width - 8, 8, height - 22];
    const low = Math.min(...points.map(({ measure }) => measure.low ?? measure.value));
    const high = Math.max(low + 0.02, ...points.map(({ measure }) => measure.high ?? measure.value));
    const [x, y] = [scale(0, runs.length - 1, left + 10, right), scale(low, high, bottom, top)];
    const short = (name) => (name.length > 12 ? `…${name.slice(-11)}` : name);
    return [
      yAxis(ticksOf(low, high, 4), y, left, right, (v) => (unit === "share" ? `${Number((100 * v).toFixed(2))}%` : v)),
      svg("g", { class: "series" }, path(points.map(({ place, measure }) => [x(place), y(measure.value)])), points.map(({ run, place, measure }) => [
        measure.low != null && rule(x(place), y(measure.low), x(place), y(measure.high), "whisker"),
        svg("circle", { cx: x(place), cy: y(measure.value), r: 3.5, class: run.baseline && "hollow" }, tip(`${run.name}: ${described(unit, measure)}`))])),
      label(left, height - 4, short(runs[0].name), "start"), label(right + 8, height - 4, short(runs.at(-1).name), "end"),
    ];
  }));
}

function picturesSection() {
  const scored = data.scores.replies > 0;
  return el("section", { id: "pictures" }, el("h2", {}, t("nav.pictures")),
    scored ? el("div", { class: "pair" }, histogram(), tailPicture()) : empty(t("histogram.none")),
    el("div", { class: "columns even" }, scored && gridPicture(), levelsPicture(), turnsPicture()),
    data.trend.length > 1 && panel(t("trend.title", { n: data.trend.length }), t(data.baseline ? "trend.note_baseline" : "trend.note"), el("div", { class: "trend" }, data.headline.map(trendOf))));
}
