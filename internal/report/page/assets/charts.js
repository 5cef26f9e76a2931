// What the pictures share. Each is drawn at its real width, so its text stays legible on a phone.

const drawings = new WeakMap();
const widths = new ResizeObserver((entries) => {
  // Drawing changes the height, which an observer may not do in its own turn.
  requestAnimationFrame(() => entries.forEach(({ target }) => redraw(target)));
});

function redraw(holder) {
  const drawing = drawings.get(holder);
  const width = Math.floor(holder.clientWidth);
  if (!width || width === drawing.width) return;
  drawing.width = width;
  holder.replaceChildren(svg("svg", { viewBox: `0 0 ${width} ${drawing.height}`, role: "group", "aria-label": drawing.label }, drawing.draw(width)));
}

function chart(label, height, draw) {
  const holder = el("div", { class: "chart", style: { height: `${height}px` } });
  drawings.set(holder, { label, height, draw });
  widths.observe(holder);
  return holder;
}

const scale = (from, to, start, end) => (value) => start + ((value - from) / (to - from || 1)) * (end - start);

// ticksOf gives about count round values between two ends.
function ticksOf(from, to, count, whole = false) {
  const rough = Math.max((to - from) / count, whole ? 1 : 1e-4);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough * 0.999);
  const ticks = [];
  for (let i = Math.ceil(from / step - 1e-9); i * step <= to + 1e-9; i++) ticks.push(Number((i * step).toFixed(6)));
  return ticks;
}

// roundDown keeps a value's first digit.
function roundDown(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return Math.floor(value / power) * power;
}

const label = (x, y, text, anchor = "middle", className = null) => svg("text", { x, y, "text-anchor": anchor, class: className }, String(text));
const rule = (x1, y1, x2, y2, className = "grid") => svg("line", { x1, y1, x2, y2, class: className });
const tip = (text) => svg("title", {}, text);
const shortNumbers = new Intl.NumberFormat("en-US", { notation: "compact" });

const yAxis = (ticks, y, left, right, spellTick = String) => ticks.map((v) => [rule(left, y(v), right, y(v)), label(left - 6, y(v) + 4, spellTick(v), "end")]);
const xAxis = (ticks, x, bottom) => ticks.map((v) => [rule(x(v), bottom, x(v), bottom + 4, "axis"), label(x(v), bottom + 16, v)]);
const path = (points, className) => svg("polyline", { points: points.join(" "), class: className });

// pressable is a part of a picture that opens a selection.
function pressable(selection, attributes, ...children) {
  const onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    event.stopPropagation();
    showCases({ selection });
  };
  return svg("g", { role: "button", "aria-label": selectionName(selection), ...opens(selection), onkeydown, ...attributes }, tip(selectionName(selection)), children);
}
